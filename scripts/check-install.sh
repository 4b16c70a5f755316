#!/usr/bin/env bash
# Installs gridlane in each of the four ways that a user may, outside the checkout, and has each
# installation solve a file. It tests the last commit, not uncommitted changes.
#
# Needs cargo, git, and python3 with its venv module.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)

# The builds share their dependencies, and keep them for the next run. They stay apart from the
# checkout's own, since cargo would take one copy of gridlane for the other.
target=${CARGO_TARGET_DIR:-$root/target}/install
CARGO_TARGET_DIR=$(mkdir -p "$target" && cd "$target" && pwd)
export CARGO_TARGET_DIR

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# This checks what is packed, not how fast it runs, and optimising takes most of a build. So it is
# turned off for gridlane, and for all that goes into a wheel. Cargo finds these settings from every
# folder below this one, where pip is told to build too.
mkdir .cargo
{
    printf '%s\n' '[profile.release.package.gridlane]' 'opt-level = 0' '[profile.wheel]' 'opt-level = 0'
    sed -n '/^\[profile.wheel.package]/,/^$/{s/"s"/0/;p;}' "$root/Cargo.toml"
} >.cargo/config.toml
export TMPDIR=$work

echo 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79 >puzzles.txt
echo 534678912672195348198342567859761423426853791713924856961537284287419635345286179 >expected.txt

# A repository whose default branch is the last commit, even if that is a detached one.
git init --quiet --initial-branch main source
git -C source pull --quiet --update-shallow "$root" HEAD
url=file://$work/source

# cargo_install NAME ARGUMENT...
cargo_install() {
    cargo install --quiet --locked --config .cargo/config.toml --root "$1" "${@:2}"
    "$1/bin/gridlane" solve --quiet puzzles.txt | diff - expected.txt
    echo "ok: $1"
}

# pip_install NAME REQUIREMENT
pip_install() {
    python3 -m venv "$1"
    "$1/bin/pip" install --quiet --disable-pip-version-check "$2"
    "$1/bin/python" -I -c \
        'import gridlane; print(*gridlane.solve(gridlane.read("puzzles.txt", text=True)))' |
        diff - expected.txt
    "$1/bin/gridlane" solve --quiet puzzles.txt | diff - expected.txt
    find "$1" -path '*/gridlane-*.dist-info/*' -name THIRD-PARTY-NOTICES.txt \
        -exec cat {} + | diff -q - source/python/THIRD-PARTY-NOTICES.txt
    echo "ok: $1"
}

# A folder of its own, where no older package lies.
cargo package --quiet --locked --no-verify --manifest-path source/Cargo.toml --target-dir packed
mkdir unpacked
# With the archive's own dates (no -m), cargo would reuse an earlier run's build.
tar -xzmf packed/package/gridlane-*.crate -C unpacked --strip-components 1
cargo_install cargo-package --path unpacked

cargo_install cargo-git --git "$url" gridlane

python3 -m venv builder
builder/bin/pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir wheels ./source
pip_install pip-wheel wheels/gridlane-*-abi3-*.whl

pip_install pip-git "git+$url"
