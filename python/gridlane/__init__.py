"""A batch Sudoku solver that works on hundreds of puzzles at once.

Every function takes one string, a sequence of strings, a pandas or Polars column, or an integer
array of shape (N, 81), (N, 9, 9), (81,) or (9, 9) with 0 for a blank, and answers in kind. A bad
puzzle raises nothing: it gets a stand-in for an answer, and `validate` tells what is wrong with it.

The speed comes from the batch, so pass many puzzles in one call. Each call releases the GIL, runs
on all cores or on at most `threads`, and stops on Ctrl-C.
"""

from gridlane._native import INVALID, VERSION
from gridlane._solving import Score, count, rate, score, solve, validate
from gridlane._sources import ReadWarning, generate, read
from gridlane._symmetry import canonical, shuffle

__version__ = VERSION
del VERSION

__all__ = [
    "INVALID",
    "ReadWarning",
    "Score",
    "canonical",
    "count",
    "generate",
    "rate",
    "read",
    "score",
    "shuffle",
    "solve",
    "validate",
]
