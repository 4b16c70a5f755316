"""Prints the licence notices of the crates that are compiled into the Python wheel.

    python scripts/notices.py > python/THIRD-PARTY-NOTICES.txt

It names no versions, so the text changes only if the crates or their notices do.
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]

TARGETS = ["x86_64-unknown-linux-gnu", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"]

NOTICE = re.compile(r"licen[cs]e|copying|copyright|notice|unlicense", re.IGNORECASE)

HEADING = """\
gridlane's native module contains the Rust standard library (MIT OR Apache-2.0,
copyright The Rust Project Contributors) and the crates below. Where a crate
offers a choice of licences that includes MIT, it is used under that one.
"""


def main() -> None:
    crates_by_text = defaultdict(set)
    for package in linked_packages():
        for text in notices(package):
            crates_by_text[text].add(f"{package['name']} ({package['license']})")
    sections = sorted((sorted(crates), text) for text, crates in crates_by_text.items())
    rule = "=" * 79
    parts = ["\n".join([rule, *crates, rule, "", text, ""]) for crates, text in sections]
    sys.stdout.buffer.write("\n".join([HEADING, *parts]).encode())


def cargo(*arguments: str) -> bytes:
    command = ["cargo", *arguments, "--locked", "--quiet"]
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout


def linked_packages() -> list[dict[str, Any]]:
    """Those from a registry, without the macros and build tools that only run at compile time."""
    targets = [f"--target={target}" for target in TARGETS]
    tree = cargo("tree", "-pgridlane-python", "-enormal,no-proc-macro", "--prefix=none", *targets)
    linked = set(re.findall(r"^(\S+) v(\S+)", tree.decode(), re.MULTILINE))
    platforms = [f"--filter-platform={target}" for target in TARGETS]
    packages = json.loads(cargo("metadata", "--format-version=1", *platforms))["packages"]
    return [
        crate
        for crate in packages
        if crate["source"] and (crate["name"], crate["version"]) in linked
    ]


def notices(package: dict[str, Any]) -> list[str]:
    """The texts in a crate's folder, and in those of any C library that it bundles."""
    folder, licence = Path(package["manifest_path"]).parent, package["license"]
    files = [file for file in folder.iterdir() if file.is_file() and NOTICE.match(file.name)]
    if " AND " not in licence and any("MIT" in file.name.upper() for file in files):
        files = [
            file for file in files if not re.search("APACHE|UNLICENSE|ZLIB", file.name.upper())
        ]
    if package["links"]:
        files += folder.glob("*/LICENSE")
    if not files:
        authors = ", ".join(author.split(" <")[0] for author in package["authors"])
        source = f"By {authors}: {package['repository']}"
        return [
            f"{source}\nIt has no licence file. Its licence's terms stand elsewhere on this page."
        ]
    texts = (file.read_text(encoding="utf-8").strip("\n").splitlines() for file in files)
    return ["\n".join(line.rstrip() for line in lines) for lines in texts]


if __name__ == "__main__":
    main()
