"""The functions that turn each grid into another. Their exact types are in __init__.pyi."""

from dataclasses import replace
from typing import Any

from gridlane import _native
from gridlane._arguments import seed_or_random, thread_limit, whole
from gridlane._batch import Batch, batch_beside, batch_of, empty_rows


def canonical(puzzles: Any, *, threads: int | None = None) -> Any:
    """Each puzzle's minlex form, which it shares with its shuffles and with no other puzzle.

    An invalid puzzle gets the word `invalid` in text, and a grid of `INVALID` in an array.
    """
    batch = batch_of(puzzles)
    rows = empty_rows(len(batch))
    _native.canonical(batch.items, rows, thread_limit(threads))
    return batch.grids(rows)


def shuffle(
    puzzles: Any,
    solutions: Any = None,
    *,
    seed: int | None = None,
    copies: int | None = None,
    threads: int | None = None,
) -> Any:
    """Disguises each puzzle: relabels its digits, reorders its lines, and may transpose it.

    An invalid grid gets the word `invalid` in text, and a grid of `INVALID` in an array.

    Args:
        solutions: A grid for each puzzle, to disguise in the same way. The result is then
            `(puzzles, solutions)`.
        seed: From 0 to 2**64 - 1; random by default. The disguise follows from the seed and the
            position in the result, as on the command line.
        copies: Make so many disguises of each puzzle, next to each other. One puzzle then gives
            a batch, too.
    """
    batch = batch_of(puzzles)
    options = (seed_or_random(seed), copies, thread_limit(threads))
    if solutions is None:
        return _shuffled(batch, *options)
    stored = batch_beside(batch, solutions, "solutions")
    return _shuffled(batch, *options), _shuffled(stored, *options)


def _shuffled(batch: Batch, seed: int, copies: int | None, threads: int | None) -> Any:
    each = 1 if copies is None else whole("copies", copies, 1)
    rows = empty_rows(len(batch) * each)
    _native.shuffle(batch.items, rows, seed, each, threads)
    return replace(batch, is_single=batch.is_single and copies is None).grids(rows, copies=each)
