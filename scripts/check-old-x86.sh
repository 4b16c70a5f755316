#!/usr/bin/env bash
# Runs the binary on an emulated x86 CPU that has nothing beyond SSE3. Needs qemu-user.
#
# usage: scripts/check-old-x86.sh GRIDLANE
set -euo pipefail

gridlane=$1
puzzles=$(dirname "$0")/../datasets/hard.txt
emulated=(qemu-x86_64 -cpu qemu64 "$gridlane")

for command in "solve --unique" canon "shuffle --seed 1" rate; do
  read -ra words <<<"$command"
  native=$("$gridlane" "${words[@]}" -q "$puzzles" | cksum)
  old=$("${emulated[@]}" "${words[@]}" -q "$puzzles" | cksum)
  [ "$native" = "$old" ] || { echo "$command differs without AVX2" >&2; exit 1; }
done

refusal=$("${emulated[@]}" solve --backend avx2 "$puzzles" 2>&1 >/dev/null) || true
[[ $refusal == *"it has portable"* ]] || { echo "avx2 was not refused: $refusal" >&2; exit 1; }
echo "Without AVX2 the output is the same, and that back end is refused."
