#!/usr/bin/env bash
# Makes the generated data sets again. The same seeds give the same bytes in every release.
#
# usage: scripts/make-datasets.sh [GRIDLANE]    (default: build it with cargo)
set -euo pipefail

root=$(dirname "$0")/..
if [ $# -gt 0 ]; then
  gridlane=("$1")
else
  gridlane=(cargo run --release --quiet --manifest-path "$root/Cargo.toml" --)
fi

"${gridlane[@]}" generate -n 5000 --seed 1 --clues 36-40 -o "$root/datasets/easy.txt"
"${gridlane[@]}" generate -n 8000 --seed 2 -o "$root/datasets/minimal.txt"
"${gridlane[@]}" generate -n 4000 --seed 3 --rating '>4.4' -o "$root/datasets/hard.txt"
