#!/usr/bin/env bash
# With the oldest supported Rust: checks the whole crate, and runs the tests of the vector code on
# aarch64 under emulation. Needs qemu-user and gcc-aarch64-linux-gnu. The toolchain comes from
# conda-forge if micromamba is installed, and otherwise from rustup.
set -euo pipefail
cd "$(dirname "$0")/.."

version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
target=aarch64-unknown-linux-gnu
export CARGO_TARGET_DIR=$PWD/target/rust-$version

if command -v micromamba >/dev/null; then
  toolchain=${XDG_CACHE_HOME:-$HOME/.cache}/gridlane/rust-$version
  [ -d "$toolchain/lib/rustlib/$target" ] ||
    micromamba create -q -y -p "$toolchain" -c conda-forge "rust=$version" "rust-std-$target=$version"
  cargo=(env RUSTC="$toolchain/bin/rustc" "$toolchain/bin/cargo")
else
  rustup toolchain install "$version" --profile minimal --target "$target"
  cargo=(rustup run "$version" cargo)
fi

export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
"${cargo[@]}" check --locked
"${cargo[@]}" test --locked --lib --no-default-features --target "$target" -- lanes:: backend:: masks:: symmetry::
