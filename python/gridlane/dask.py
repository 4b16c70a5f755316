"""Solves, validates and deduplicates tables that are too large for one machine.

Each function takes a Dask DataFrame, or the path of a Parquet file or of a folder of them, with
the puzzles as strings in `column`. It returns a lazy DataFrame. A task runs on one thread, since
Dask runs one for each core, and it has no state, so Dask repeats it if its worker dies.

Needs the extra: `pip install gridlane[dask]`.
"""

import os
from typing import Any

try:
    import dask.dataframe as dd
    import numpy as np
    import pandas as pd
    from dask.dataframe.dispatch import make_meta
except ImportError as error:
    raise ImportError("gridlane.dask needs Dask: pip install 'gridlane[dask]'") from error

import gridlane
from gridlane import _native
from gridlane._batch import batch_of, empty_rows

__all__ = ["dedup", "solve", "validate"]

_Table = dd.DataFrame | str | os.PathLike[str]

# The columns that `dedup` works with.
_KEY, _PARTITION, _ROW = "_gridlane_key", "_gridlane_partition", "_gridlane_row"

_TEXT = pd.StringDtype("pyarrow")


def solve(
    table: _Table, column: str = "puzzle", *, unique: bool = False, into: str = "solution"
) -> dd.DataFrame:
    """Adds the columns `into` and `verdict`. A puzzle without an answer has a missing solution.

    Args:
        unique: Check that there is no second solution; if there is, the verdict is `multiple`.
        into: The name for the solutions' column. One of that name is replaced.
    """
    return _map(_open(table, column), _solved, column, unique, into)


def validate(
    table: _Table,
    column: str = "puzzle",
    *,
    solutions: str | None = None,
    minimal: bool = False,
    explain: bool = False,
) -> dd.DataFrame:
    """Adds the column `verdict`, as `gridlane.validate` gives it.

    Args:
        solutions: The column of the stored solutions, if they are to be checked.
    """
    frame = _open(table, column, solutions)
    return _map(frame, _validated, column, solutions, minimal, explain)


def dedup(table: _Table, column: str = "puzzle", *, exact: bool = False) -> dd.DataFrame:
    """The rows whose puzzle is the first of its kind up to symmetry, and all invalid ones.

    They keep their index, but not their order.

    Args:
        exact: Compare the cells as they stand.
    """
    keyed = _map(_open(table, column), _keyed, column, exact)
    return _map(keyed.shuffle(on=_KEY), _firsts)


def _open(table: _Table, *columns: str | None) -> dd.DataFrame:
    frame = dd.read_parquet(os.fspath(table)) if isinstance(table, str | os.PathLike) else table
    if not isinstance(frame, dd.DataFrame):
        raise TypeError(f"table must be a Dask DataFrame or a path, not {type(table).__name__}")
    for column in (column for column in columns if column is not None):
        if column not in frame.columns:
            raise ValueError(f"there is no column {column!r}; there are {list(frame.columns)}")
        if pd.api.types.is_numeric_dtype(frame.dtypes[column]):
            raise TypeError(f"column {column!r} must hold strings, not {frame.dtypes[column]}")
    return frame


def _map(frame: dd.DataFrame, job: Any, *options: object) -> dd.DataFrame:
    """The job runs on no rows first, so that Dask need not guess the result's columns."""
    meta = job(make_meta(frame), *options)
    mapped: dd.DataFrame = frame.map_partitions(job, *options, meta=meta)
    return mapped


def _solved(part: pd.DataFrame, column: str, unique: bool, into: str) -> pd.DataFrame:
    puzzles = part[column].to_list()
    grids, verdicts = gridlane.solve(puzzles, unique=unique, return_verdicts=True, threads=1)
    solutions = [None if grid == verdict else grid for grid, verdict in zip(grids, verdicts)]
    return _with_texts(part, {into: solutions, "verdict": verdicts})


def _validated(
    part: pd.DataFrame, column: str, solutions: str | None, minimal: bool, explain: bool
) -> pd.DataFrame:
    puzzles = part[column].to_list()
    stored = None if solutions is None else part[solutions].to_list()
    verdicts = gridlane.validate(puzzles, stored, minimal=minimal, explain=explain, threads=1)
    return _with_texts(part, {"verdict": verdicts})


def _keyed(
    part: pd.DataFrame, column: str, exact: bool, partition_info: dict[str, Any] | None = None
) -> pd.DataFrame:
    """Adds each row's place and key. An invalid puzzle's key is its place, which no other has."""
    number = partition_info["number"] if partition_info else 0
    rows = empty_rows(len(part))
    (_native.copy if exact else _native.canonical)(batch_of(part[column]).items, rows, 1)
    keys = _native.texts(rows)
    for row in np.flatnonzero(rows[:, 0] == gridlane.INVALID):
        keys[row] = f"{number}:{row}"
    places = {_PARTITION: np.full(len(part), number), _ROW: np.arange(len(part))}
    return _with_texts(part, {_KEY: keys}).assign(**places)


def _firsts(part: pd.DataFrame) -> pd.DataFrame:
    firsts = part.sort_values([_PARTITION, _ROW]).drop_duplicates(_KEY)
    return firsts.drop(columns=[_KEY, _PARTITION, _ROW])


def _with_texts(part: pd.DataFrame, columns: dict[str, list[Any]]) -> pd.DataFrame:
    return part.assign(**{name: pd.array(texts, dtype=_TEXT) for name, texts in columns.items()})
