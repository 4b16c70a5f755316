"""Solves, validates, counts and scores puzzles. The functions' exact types are in __init__.pyi."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridlane import _native
from gridlane._arguments import thread_limit, whole
from gridlane._batch import batch_beside, batch_of, empty_rows
from gridlane._expressions import takes_expressions


@dataclass(frozen=True)
class Score:
    """The total score of a batch of answers.

    Attributes:
        answers: The number of answers, including unreadable ones.
        exact: How many answers are a valid completion of their puzzle. Any completion counts.
        blanks: Blank cells in the puzzles.
        right_blanks: The blank cells that the answers fill in correctly.
        exact_accuracy: The share of the answers that are exact.
        cell_accuracy: The share of the blank cells that are right.
    """

    answers: int
    exact: int
    blanks: int
    right_blanks: int
    exact_accuracy: float
    cell_accuracy: float


class Scores(NamedTuple):
    """The score of each answer: NumPy arrays, or NumPy scalars for a single puzzle.

    Attributes:
        exact: Whether the answer is a valid completion of its puzzle. Any completion counts.
        blanks: Blank cells in the puzzle; 0 if that is unreadable.
        right_blanks: The blank cells that the answer fills in correctly.
    """

    exact: NDArray[np.bool_]
    blanks: NDArray[np.int64]
    right_blanks: NDArray[np.int64]

    @property
    def cell_accuracy(self) -> NDArray[np.float64]:
        """The share of each puzzle's blank cells that are right; `exact` where none is blank."""
        is_full = self.blanks == 0
        shares: NDArray[np.float64] = (self.right_blanks + (self.exact & is_full)) / (
            self.blanks + is_full
        )
        return shares


@takes_expressions("solution", "verdict")
def solve(
    puzzles: Any,
    *,
    unique: bool = False,
    return_verdicts: bool = False,
    offset: int = 0,
    threads: int | None = None,
) -> Any:
    """Each puzzle's solution.

    A puzzle without one gets its verdict in text, and a grid of zeros in an array.

    Args:
        unique: Check that there is no second solution; if there is, the verdict is `multiple`.
        return_verdicts: Return `(solutions, verdicts)`. A verdict is `solved`, `unique`,
            `multiple`, `unsolvable` or `invalid`.
    """
    batch = batch_of(puzzles, offset)
    rows = empty_rows(len(batch))
    faults = _native.solve(batch, rows, bool(unique), thread_limit(threads))
    solutions = batch.grids(rows, faults)
    if return_verdicts:
        return solutions, batch.verdicts("unique" if unique else "solved", faults)
    return solutions


@takes_expressions()
def validate(
    puzzles: Any,
    solutions: Any = None,
    *,
    minimal: bool = False,
    explain: bool = False,
    offset: int = 0,
    threads: int | None = None,
) -> Any:
    """Each puzzle's verdict: `unique` if it is valid, else `multiple`, `unsolvable` or `invalid`.

    Args:
        solutions: A grid for each puzzle. One that does not complete it gives `wrong-answer`.
        minimal: A puzzle that has a spare clue gives `not-minimal`.
        explain: Follow each fault with its cause, as in `invalid: 80 cells, expected 81`.
    """
    batch = batch_of(puzzles, offset)
    stored = None if solutions is None else batch_beside(batch, solutions, "solutions")
    limit = thread_limit(threads)
    faults = _native.validate(batch, stored, bool(minimal), bool(explain), limit)
    return batch.verdicts("unique", faults)


@takes_expressions()
def count(
    puzzles: Any, *, limit: int = 1_000_000, offset: int = 0, threads: int | None = None
) -> Any:
    """Each puzzle's number of solutions, or `limit` if it has at least that many.

    An invalid puzzle gets -1.
    """
    batch = batch_of(puzzles, offset)
    counts = np.full(len(batch), -1, dtype=np.int64)
    _native.count(batch, counts, whole("limit", limit, 1, 2**63 - 1), thread_limit(threads))
    return batch.values(counts)


def score(puzzles: Any, answers: Any, *, offset: int = 0, threads: int | None = None) -> Score:
    """Scores a model's answers, one for each puzzle, and returns the total.

    In a text, the last full grid is the answer. Any valid completion is exact. Another answer is
    compared cell by cell with the puzzle's first solution, and an unreadable one scores nothing.
    """
    batch = batch_of(puzzles, offset)
    given = batch_beside(batch, answers, "answers")
    return Score(*_native.score(batch, given, thread_limit(threads)))


@takes_expressions(*Scores._fields)
def score_each(puzzles: Any, answers: Any, *, offset: int = 0, threads: int | None = None) -> Any:
    """As `score`, with a result for each puzzle: `Scores(exact, blanks, right_blanks)`.

    Raises:
        ValueError: A puzzle has another size than 9x9; `gridlane.grids.score_each` takes those.
    """
    batch = batch_of(puzzles, offset)
    given = batch_beside(batch, answers, "answers")
    counts = np.zeros((len(batch), 3), dtype=np.int64)
    _native.score_each(batch, given, counts, thread_limit(threads))
    exact, blanks, right_blanks = counts[0] if batch.is_single else counts.T.copy()
    return Scores(exact > 0, blanks, right_blanks)
