"""Puzzles made from other puzzles. The functions' exact types are in __init__.pyi."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from gridlane import _native
from gridlane._arguments import seed_or_random, thread_limit, whole
from gridlane._batch import Batch, batch_of, empty_rows
from gridlane._expressions import takes_expressions

_MOST_AT_ONCE = 4096


@takes_expressions(by_row=False)
def minimize(
    puzzles: Any, *, seed: int | None = None, offset: int = 0, threads: int | None = None
) -> Any:
    """A minimal puzzle within each: it has the same solution, and needs every clue.

    A puzzle without exactly one solution gets its verdict in text, and zeros in an array.

    Args:
        seed: From 0 to 2**64 - 1; random by default. Which clues go follows from the seed and the
            puzzle's position, as on the command line.
    """
    batch = batch_of(puzzles, offset)
    rows = empty_rows(len(batch))
    faults = _native.minimize(batch, rows, seed_or_random(seed), thread_limit(threads))
    return batch.grids(rows, faults)


def minimal_puzzles(puzzle: Any, *, offset: int = 0) -> Iterator[Any]:
    """Every minimal puzzle within one puzzle, once each, found as they are asked for.

    A puzzle with 40 clues may hold millions.

    Raises:
        ValueError: The puzzle has not exactly one solution; or, during the iteration, 100 million
            tests in a row have found no further minimal puzzle.
    """
    source = _single(puzzle, offset)
    return _each(_native.minimal_puzzles(source), source)


def neighbours(puzzle: Any, *, remove: int = 1, add: int = 1, offset: int = 0) -> Iterator[Any]:
    """Every other puzzle with one solution that removing and then adding clues makes of one.

    They come once each, and are found as they are asked for. An emptied cell may take a clue again.

    Raises:
        ValueError: The puzzle is invalid, or has over a billion changes to test.
    """
    source = _single(puzzle, offset)
    listing = _native.neighbours(source, whole("remove", remove, 0), whole("add", add, 0))
    return _each(listing, source)


def _single(puzzle: Any, offset: int) -> Batch:
    batch = batch_of(puzzle, offset, "puzzle")
    if not batch.is_single:
        raise TypeError("puzzle must be one string, or one array of shape (81,) or (9, 9)")
    return batch


def _each(listing: _native.Listing, source: Batch) -> Iterator[Any]:
    """Takes few at first, since the caller may want only those."""
    many, rows = replace(source, is_single=False), empty_rows(1)
    while count := listing.take(rows):
        yield from many.grids(rows[:count])
        rows = empty_rows(min(4 * count, _MOST_AT_ONCE))
