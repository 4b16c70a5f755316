"""A seed gives what it gives on the command line."""

import subprocess

import pytest
from samples import PUZZLE, ROOT, SHORT, SOLUTION, TWOFOLD

import gridlane


def command_line(arguments, lines=()):
    command = ["cargo", "run", "--quiet", "--bin", "gridlane", "--", *arguments.split()]
    text = "".join(f"{line}\n" for line in lines)
    done = subprocess.run(
        command, cwd=ROOT, input=text, stdout=subprocess.PIPE, text=True, check=False
    )
    return done.stdout.splitlines()


def test_shuffle_matches():
    puzzles = [PUZZLE, SHORT, TWOFOLD, SOLUTION] * 50
    expected = command_line("shuffle -q --seed 8 --copies 3", puzzles)
    assert gridlane.shuffle(puzzles, seed=8, copies=3) == expected


@pytest.mark.parametrize(
    ("flags", "options"),
    [("", {}), ("--symmetry mirror --clues 26-27", {"symmetry": "mirror", "clues": (26, 27)})],
)
def test_generate_matches(flags, options):
    expected = command_line(f"generate -q -n 100 --seed 9 {flags}")
    assert gridlane.generate(100, seed=9, text=True, **options) == expected
