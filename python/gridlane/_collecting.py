"""Makes puzzles from other puzzles. The functions' exact types are in __init__.pyi."""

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
    """Removes clues from each puzzle until it needs all the rest to keep its one solution.

    A puzzle without exactly one solution gets its verdict in text, and zeros in an array.

    Args:
        seed: From 0 to 2**64 - 1; random by default. The seed and the puzzle's position decide
            which clues are removed, as on the command line.
    """
    batch = batch_of(puzzles, offset)
    rows = empty_rows(len(batch))
    faults = _native.minimize(batch, rows, seed_or_random(seed), thread_limit(threads))
    return batch.grids(rows, faults)


def minimal_puzzles(puzzle: Any, *, offset: int = 0) -> Iterator[Any]:
    """Lazily yields every minimal puzzle that removing clues can make of `puzzle`, once each.

    A puzzle with 40 clues may hold millions.

    Raises:
        ValueError: The puzzle does not have exactly one solution; or, during the iteration, 100
            million tests in a row have found no further minimal puzzle.
    """
    source = _single(puzzle, offset)
    return _each(_native.minimal_puzzles(source), source)


def neighbours(puzzle: Any, *, remove: int = 1, add: int = 1, offset: int = 0) -> Iterator[Any]:
    """Lazily yields the neighbours of `puzzle`, once each.

    A neighbour is another puzzle with one solution that results from removing `remove` clues and
    then adding `add`. An emptied cell may take a clue again.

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
    """Yields the puzzles of `listing`, in the same form as `source`.

    It fetches few at first and more each time, since the caller may want only the first few.
    """
    many, rows = replace(source, is_single=False), empty_rows(1)
    while count := listing.take(rows):
        yield from many.grids(rows[:count])
        rows = empty_rows(min(4 * count, _MOST_AT_ONCE))
