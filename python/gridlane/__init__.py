"""A batch Sudoku solver that works on hundreds of puzzles at once.

Every function takes one string, a sequence of strings, a column of pandas, Polars or pyarrow, a
Polars expression, or an integer array of shape (N, 81), (N, 9, 9), (81,) or (9, 9). It returns its
results in the same type of container. In arrays a blank is 0; with `offset=1` it is 1, and the
digits are 2 to 10. A bad puzzle raises no exception: it gets a placeholder as its result, and
`validate` tells what is wrong with it.

The speed comes from the batch, so pass many puzzles in one call. Each call releases the GIL, runs
on all cores or on at most `threads`, and stops on Ctrl-C.

`gridlane.grids` handles other sizes, variants and pencilmarks.
"""

from gridlane._collecting import minimal_puzzles, minimize, neighbours
from gridlane._labels import label
from gridlane._native import INVALID, VERSION
from gridlane._rating import Step, rate, steps
from gridlane._report import report
from gridlane._solving import Score, Scores, count, score, score_each, solve, validate
from gridlane._sources import ReadWarning, generate, read
from gridlane._symmetry import canonical, duplicated, shuffle

__version__ = VERSION
del VERSION

__all__ = [
    "INVALID",
    "ReadWarning",
    "Score",
    "Scores",
    "Step",
    "canonical",
    "count",
    "duplicated",
    "generate",
    "label",
    "minimal_puzzles",
    "minimize",
    "neighbours",
    "rate",
    "read",
    "report",
    "score",
    "score_each",
    "shuffle",
    "solve",
    "steps",
    "validate",
]
