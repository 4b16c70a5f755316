#!/usr/bin/env bash
# Has MiniSat solve the output of `gridlane cnf`, and compares its model with `gridlane solve`.
#
# usage: scripts/check-cnf.sh GRIDLANE
set -euo pipefail

gridlane=$1
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

by_minisat() {
  "$gridlane" cnf -q "$1" -o "$work/cnf"
  # MiniSat exits with 10 or 20, for satisfiable or not.
  minisat "$work/cnf" "$work/model" >/dev/null 2>&1 || true
  awk '/^UNSAT/ { print "unsolvable" }
       NR == 2 { for (i = 1; i <= NF; i++) if ($i > 0) printf "%d", ($i - 1) % 9 + 1 }' "$work/model"
}

unsolvable=12345678.........9...............................................................
for puzzle in $(head -n 20 "$(dirname "$0")/../datasets/hard.txt") $unsolvable; do
  ours=$("$gridlane" solve -q "$puzzle" 2>/dev/null) || true
  theirs=$(by_minisat "$puzzle")
  [ "$theirs" = "$ours" ] || { echo "$puzzle: MiniSat gives $theirs, not $ours" >&2; exit 1; }
done
echo "MiniSat agrees on 21 puzzles."
