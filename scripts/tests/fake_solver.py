#!/usr/bin/env python3
"""Plays gridlane, or with `peer HABIT TIME` first a peer, on the three puzzles that it knows."""

import json
import sys
from pathlib import Path

GRID = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
OTHER_GRID = GRID.translate(str.maketrans("12", "21"))
UNIQUE = "." + GRID[1:]
MULTIPLE = GRID.replace("1", ".").replace("2", ".")
UNSOLVABLE = "11" + "." * 79

ANSWERS = {
    "solve": {UNIQUE: GRID, MULTIPLE: GRID, UNSOLVABLE: "unsolvable"},
    "unique": {UNIQUE: GRID, MULTIPLE: "multiple", UNSOLVABLE: "unsolvable"},
}
HABITS = {
    "plain": {},
    "different": {"solve": {MULTIPLE: OTHER_GRID}, "unique": {UNIQUE: "unique"}},
    "changes-clues": {"solve": {UNIQUE: OTHER_GRID}},
    "breaks-rules": {"solve": {MULTIPLE: MULTIPLE.replace(".", "1")}},
    "gives-up": {"solve": {UNIQUE: "unsolvable"}},
    "misses-solutions": {"unique": {MULTIPLE: "unique"}},
}


def gridlane(command, *options):
    puzzles = Path(options[-1]).read_text().split()
    mode = "unique" if "--unique" in options else "solve"
    if command == "shuffle":
        print(*puzzles * int(options[options.index("--copies") + 1]), sep="\n")
    elif command == "bench":
        time = (500 if "portable" in options else 100) * (2 if mode == "unique" else 1)
        print(json.dumps([{"ns_per_puzzle": time}]))
    else:
        print(*(ANSWERS[mode][puzzle] for puzzle in puzzles), sep="\n")
        sys.exit(1)


def peer(habit, time, mode, puzzles, output):
    print(time)
    if habit != "writes-nothing":
        answers = ANSWERS[mode] | HABITS[habit].get(mode, {})
        Path(output).write_text("\n".join(map(answers.get, Path(puzzles).read_text().split())))


if __name__ == "__main__":
    if sys.argv[1] == "peer":
        peer(*sys.argv[2:])
    else:
        gridlane(*sys.argv[1:])
