"""Decides whether two solvers' answers agree."""

from dataclasses import dataclass, field
from operator import itemgetter

from .results import Mode
from .solvers import Sample

DIGITS = set("123456789")
ROWS = [range(9 * row, 9 * row + 9) for row in range(9)]
COLUMNS = [range(column, 81, 9) for column in range(9)]
BOXES = [
    [27 * band + 3 * stack + 9 * row + column for row in range(3) for column in range(3)]
    for band in range(3)
    for stack in range(3)
]
UNITS = [itemgetter(*cells) for cells in (*ROWS, *COLUMNS, *BOXES)]


class Disagreement(Exception):
    """Two solvers' answers cannot both be right."""


@dataclass
class Judge:
    """Holds every solver's answers against those of the one called `name`."""

    sample: Sample
    mode: Mode
    name: str
    expected: list[str]
    # Solvers repeat their answers in every round, and checking grids takes seconds.
    _accepted: list[list[str]] = field(default_factory=list)

    def check(self, name: str, answers: list[str]) -> None:
        if answers in self._accepted:
            return
        self._check_length(self.name, self.expected)
        self._check_length(name, answers)
        for puzzle, ours, theirs in zip(self.sample.puzzles, self.expected, answers, strict=True):
            if not agree(puzzle, ours, theirs, self.mode):
                raise self._error(f"{puzzle}\n  {self.name}: {ours}\n  {name}: {theirs}")
        self._accepted.append(answers)

    def _check_length(self, name: str, answers: list[str]) -> None:
        puzzles = len(self.sample.puzzles)
        if len(answers) != puzzles:
            raise self._error(f"{name} gave {len(answers)} answers to {puzzles} puzzles")

    def _error(self, detail: str) -> Disagreement:
        return Disagreement(f"answers differ on {self.sample.name} ({self.mode.value}): {detail}")


def agree(puzzle: str, ours: str, theirs: str, mode: Mode) -> bool:
    if ours == theirs:
        return True
    if mode is Mode.UNIQUE:
        return theirs == "unique" and completes(puzzle, ours)
    return completes(puzzle, ours) and completes(puzzle, theirs)


def completes(puzzle: str, grid: str) -> bool:
    return (
        len(grid) == 81
        and all(clue in (".", digit) for clue, digit in zip(puzzle, grid, strict=True))
        and all(set(unit(grid)) == DIGITS for unit in UNITS)
    )
