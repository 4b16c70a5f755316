#!/usr/bin/env bash
# Downloads the public benchmark sets, which tdoku collects in its data.zip. Needs curl and unzip.
set -euo pipefail

usage='usage: download-datasets.sh [--from URL-OR-ARCHIVE] [DIR]   (default DIR: datasets/public)'
source=https://github.com/t-dillon/tdoku/raw/af426180dc53aef89b82868e7b3fdfcf42165654/data.zip
directory=$(dirname "$0")/../datasets/public

# Our name for each set, and its name in the archive.
sets=(
    easy:puzzles0_kaggle
    17-clue:puzzles2_17_clue
    top1465:puzzles3_magictour_top1465
    hard:puzzles5_forum_hardest_1905_11+
    hardest:puzzles6_forum_hardest_1106
    several:puzzles7_serg_benchmark
)

fail() {
    echo "download-datasets.sh: $1" >&2
    exit 2
}

while (($#)); do
    case $1 in
    -h | --help) echo "$usage" && exit ;;
    --from) (($# > 1)) || fail "$usage"; source=$2; shift ;;
    -*) fail "$usage" ;;
    *) [[ -z ${named:-} ]] || fail "$usage"; directory=$1 named=yes ;;
    esac
    shift
done

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

archive=$scratch/data.zip
if [[ $source == *://* ]]; then
    curl --fail --location --progress-bar --output "$archive" --url "$source" ||
        fail "cannot download $source"
else
    cp -- "$source" "$archive" || fail "cannot read $source"
fi

# Nothing reaches DIR until every set is unpacked.
for set in "${sets[@]}"; do
    member=data/${set#*:}
    unzip -p "$archive" "$member" >"$scratch/${set%:*}.txt" || fail "cannot unpack $member from $source"
done
mkdir -p "$directory"
mv "$scratch"/*.txt "$directory"
echo "${#sets[@]} sets are in $(cd "$directory" && pwd)"
