"""How hard puzzles are, and why. The functions' exact types are in __init__.pyi."""

import sys
from typing import Any, TypedDict

import numpy as np

from gridlane import _native
from gridlane._arguments import thread_limit
from gridlane._batch import Batch, batch_of
from gridlane._expressions import takes_expressions
from gridlane._sources import rating_range


class Step(TypedDict):
    """One deduction.

    Attributes:
        technique: Its name, such as `Naked pair`.
        rating: Its rating on Sudoku Explainer's scale.
        placed: The digits that it writes, each as `[row, column, digit]`, counted from 1.
        removed: The candidates that it rules out, except those that a placed digit rules out.
        text: The step in words.
    """

    technique: str
    rating: float
    placed: list[list[int]]
    removed: list[list[int]]
    text: str


@takes_expressions("rating", "pearl", "diamond")
def rate(
    puzzles: Any,
    *,
    full: bool = False,
    return_pearl_diamond: bool = False,
    keep: float | str | tuple[float, float] | None = None,
    depth: bool = False,
    guesses: bool = False,
    offset: int = 0,
    threads: int | None = None,
) -> Any:
    """Each puzzle's rating on Sudoku Explainer's scale, 1.0 to 4.4, or infinity if it is harder.

    A puzzle without exactly one solution gets NaN, or in Polars null.

    Args:
        full: Use the whole scale, on which 20.0 means that no technique works. The hardest
            puzzles may take a second each.
        return_pearl_diamond: As `full`, and return `(ratings, pearls, diamonds)`. The pearl is the
            hardest step up to the first digit placed, and the diamond is the first step.
        keep: A range of ratings, written as for `generate`. Return instead whether each full
            rating is in it, which is quicker than rating.
        depth: Give the trial-and-error depth instead: an integer from 0, with -1 in place of NaN.
        guesses: Give the guesses in the engine's search tree instead, with -1 in place of NaN.
            They may change between releases.
    """
    full = bool(full or return_pearl_diamond)
    if bool(depth) + bool(guesses) + (full or keep is not None) > 1:
        raise ValueError("depth and guesses go with no other measure")
    if keep is not None and return_pearl_diamond:
        raise ValueError("keep gives no ratings, so it does not go with return_pearl_diamond")
    batch, limit = batch_of(puzzles, offset), thread_limit(threads)
    if keep is not None:
        kept = np.zeros(len(batch), dtype=np.bool_)
        _native.rate_within(batch, rating_range(keep), kept, limit)
        return batch.values(kept)
    if depth or guesses:
        counts = np.full(len(batch), -1, dtype=np.int64)
        (_native.depth if depth else _native.guesses)(batch, counts, limit)
        return batch.values(counts)
    if full:
        all_three = _rate_fully(batch, limit)
        return all_three if return_pearl_diamond else all_three[0]
    ratings = np.full(len(batch), np.nan, dtype=np.float64)
    _native.rate(batch, ratings, limit)
    return batch.values(ratings)


def _rate_fully(batch: Batch, threads: int | None) -> tuple[Any, ...]:
    rows = np.full((len(batch), 3), np.nan, dtype=np.float64)
    _native.rate_fully(batch, rows, threads)
    return tuple(batch.values(column) for column in rows.T.copy())


def _paths_as_series(paths: list[Any]) -> Any:
    polars = sys.modules["polars"]
    cells = polars.List(polars.List(polars.Int64))
    types = (polars.String, polars.Float64, cells, cells, polars.String)
    step = polars.Struct(dict(zip(Step.__annotations__, types)))
    return polars.Series(paths, dtype=polars.List(step))


@takes_expressions(to_column=_paths_as_series)
def steps(puzzles: Any, *, offset: int = 0, threads: int | None = None) -> Any:
    """Each puzzle's solving path by all techniques: a list of `Step` dictionaries.

    Many puzzles give a list of paths, whatever their container. A puzzle without exactly one
    solution gets `None`. The steps fill every blank, unless the puzzle rates 20.0.
    """
    batch = batch_of(puzzles, offset)
    paths = _native.steps(batch, thread_limit(threads))
    return paths[0] if batch.is_single else paths
