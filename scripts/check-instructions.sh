#!/usr/bin/env bash
# Catches vector code that has stopped being inlined, which gives right answers several times
# slower. It counts instructions rather than time, so the machine's load does not matter. Each
# ceiling is about 1.5 times the count of a good build. Needs valgrind and a CPU with AVX2.
#
# usage: scripts/check-instructions.sh GRIDLANE
set -euo pipefail

gridlane=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cp "$(dirname "$0")"/../datasets/*.txt "$work"
cd "$work"
head -n 64 hard.txt >few.txt
status=0

# usage: check CEILING_IN_MILLIONS ARGUMENT...
check() {
  local ceiling=$1 millions
  shift
  millions=$(valgrind --tool=callgrind --callgrind-out-file=/dev/null "$gridlane" "$@" -q -j 1 2>&1 >/dev/null |
    awk '/Collected :/ { printf "%d", $NF / 1e6 }')
  printf '%4d of at most %3d million instructions: %s\n' "$millions" "$ceiling" "$*"
  if [ "$millions" -gt "$ceiling" ] || [ "$millions" -eq 0 ]; then status=1; fi
}

check 27 solve --backend avx2 easy.txt
check 48 solve --backend avx2 hard.txt
check 68 solve --backend portable hard.txt
check 26 validate --backend avx2 --minimal few.txt
check 29 count --backend avx2 --limit 10000 "$(printf '.%.0s' {1..81})"
check 145 rate --backend avx2 --depth few.txt
check 195 generate --backend avx2 -n 500 --seed 1
check 71 canon hard.txt
exit $status
