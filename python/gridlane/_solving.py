"""The functions that search. Their exact types are in __init__.pyi."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from gridlane import _native
from gridlane._arguments import thread_limit, whole
from gridlane._batch import batch_beside, batch_of, empty_rows


@dataclass(frozen=True)
class Score:
    """How good some answers are.

    Attributes:
        answers: Answers scored, unreadable ones too.
        exact: Those that are a valid completion of their puzzle, whichever one.
        blanks: Blank cells in the puzzles.
        right_blanks: Those that the answers have right.
        exact_accuracy: The share of the answers that are exact.
        cell_accuracy: The share of the blank cells that are right.
    """

    answers: int
    exact: int
    blanks: int
    right_blanks: int
    exact_accuracy: float
    cell_accuracy: float


def solve(
    puzzles: Any, *, unique: bool = False, return_verdicts: bool = False, threads: int | None = None
) -> Any:
    """Each puzzle's solution.

    A puzzle without one gets its verdict in text, and a grid of zeros in an array.

    Args:
        unique: Check that there is no second solution; if there is, the verdict is `multiple`.
        return_verdicts: Return `(solutions, verdicts)`. A verdict is `solved`, `unique`,
            `multiple`, `unsolvable` or `invalid`.
    """
    batch = batch_of(puzzles)
    rows = empty_rows(len(batch))
    faults = _native.solve(batch.items, rows, bool(unique), thread_limit(threads))
    solutions = batch.grids(rows, faults)
    if return_verdicts:
        return solutions, batch.verdicts("unique" if unique else "solved", faults)
    return solutions


def validate(
    puzzles: Any,
    solutions: Any = None,
    *,
    minimal: bool = False,
    explain: bool = False,
    threads: int | None = None,
) -> Any:
    """Each puzzle's verdict: `unique` if it is sound, else `multiple`, `unsolvable` or `invalid`.

    Args:
        solutions: A grid for each puzzle. One that does not complete it gives `wrong-answer`.
        minimal: A puzzle that has a spare clue gives `not-minimal`.
        explain: Follow each fault with its cause, as in `invalid: 80 cells, expected 81`.
    """
    batch = batch_of(puzzles)
    stored = None if solutions is None else batch_beside(batch, solutions, "solutions").items
    limit = thread_limit(threads)
    faults = _native.validate(batch.items, stored, bool(minimal), bool(explain), limit)
    return batch.verdicts("unique", faults)


def count(puzzles: Any, *, limit: int = 1_000_000, threads: int | None = None) -> Any:
    """Each puzzle's number of solutions, or `limit` if it has at least that many.

    An invalid puzzle gets -1.
    """
    batch = batch_of(puzzles)
    counts = np.full(len(batch), -1, dtype=np.int64)
    _native.count(batch.items, counts, whole("limit", limit, 1, 2**63 - 1), thread_limit(threads))
    return batch.values(counts)


def rate(puzzles: Any, *, depth: bool = False, threads: int | None = None) -> Any:
    """Each puzzle's rating on Sudoku Explainer's scale, 1.0 to 4.4, or infinity if it is harder.

    A puzzle without exactly one solution gets NaN.

    Args:
        depth: Give the trial-and-error depth instead: an integer from 0, with -1 in place of NaN.
    """
    batch = batch_of(puzzles)
    if depth:
        depths = np.full(len(batch), -1, dtype=np.int64)
        _native.depth(batch.items, depths, thread_limit(threads))
        return batch.values(depths)
    ratings = np.full(len(batch), np.nan, dtype=np.float64)
    _native.rate(batch.items, ratings, thread_limit(threads))
    return batch.values(ratings)


def score(puzzles: Any, answers: Any, *, threads: int | None = None) -> Score:
    """Scores a model's answers, a grid for each puzzle.

    Any valid completion is exact. Another answer is compared with the puzzle's first solution,
    and an unreadable one scores nothing.
    """
    batch = batch_of(puzzles)
    given = batch_beside(batch, answers, "answers")
    return Score(*_native.score(batch.items, given.items, thread_limit(threads)))
