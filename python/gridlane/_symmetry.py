"""Shuffles puzzles and finds equivalent ones. The functions' exact types are in __init__.pyi."""

from dataclasses import replace
from typing import Any

import numpy as np

from gridlane import _native
from gridlane._arguments import seed_or_random, thread_limit, whole
from gridlane._batch import Batch, batch_beside, batch_of, empty_rows
from gridlane._expressions import takes_expressions


@takes_expressions()
def canonical(puzzles: Any, *, offset: int = 0, threads: int | None = None) -> Any:
    """Each puzzle's canonical (minlex) form: of all its shuffles, the one that sorts first.

    Two puzzles have the same form exactly when one is a shuffle of the other. An invalid puzzle
    gets the word `invalid` in text, and a grid of `INVALID` in an array.
    """
    batch = batch_of(puzzles, offset)
    rows = empty_rows(len(batch))
    _native.canonical(batch, rows, thread_limit(threads))
    return batch.grids(rows)


@takes_expressions(by_row=False)
def duplicated(
    puzzles: Any,
    *,
    against: Any = None,
    exact: bool = False,
    by_solution: bool = False,
    offset: int = 0,
    threads: int | None = None,
) -> Any:
    """Whether each puzzle is a copy or a shuffle of an earlier one. An invalid one never is.

    Args:
        against: Other puzzles, such as a test set, that count as earlier.
        exact: Count only identical copies, not shuffles.
        by_solution: Compare solutions instead of clues. A puzzle without exactly one solution
            is then never a duplicate.
    """
    batch = batch_of(puzzles, offset)
    others = None if against is None else batch_of(against, offset, "against")
    marks = np.zeros(len(batch), dtype=np.bool_)
    _native.duplicated(batch, others, marks, bool(exact), bool(by_solution), thread_limit(threads))
    return batch.values(marks)


@takes_expressions("puzzle", "solution", by_row=False)
def shuffle(
    puzzles: Any,
    solutions: Any = None,
    *,
    seed: int | None = None,
    copies: int | None = None,
    offset: int = 0,
    threads: int | None = None,
) -> Any:
    """Makes an equivalent of each puzzle: relabels digits, reorders lines, and may transpose.

    An invalid grid gets the word `invalid` in text, and a grid of `INVALID` in an array.

    Args:
        solutions: A grid for each puzzle, to shuffle in the same way. The result is then
            `(puzzles, solutions)`.
        seed: From 0 to 2**64 - 1; random by default. The seed and the position in the result
            decide each shuffle, as on the command line.
        copies: Make this many shuffles of each puzzle, next to each other. One puzzle then gives
            a batch, too.
    """
    batch = batch_of(puzzles, offset)
    options = (seed_or_random(seed), copies, thread_limit(threads))
    if solutions is None:
        return _shuffled(batch, *options)
    stored = batch_beside(batch, solutions, "solutions")
    return _shuffled(batch, *options), _shuffled(stored, *options)


def _shuffled(batch: Batch, seed: int, copies: int | None, threads: int | None) -> Any:
    each = 1 if copies is None else whole("copies", copies, 1)
    rows = empty_rows(len(batch) * each)
    _native.shuffle(batch, rows, seed, each, threads)
    return replace(batch, is_single=batch.is_single and copies is None).grids(rows, copies=each)
