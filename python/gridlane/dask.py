"""Solves, validates and deduplicates tables that are too large for one machine.

Each function takes a Dask DataFrame, or the path of a Parquet file or of a folder of them, with
the puzzles as strings or lists of integers in `column`. It returns a lazy DataFrame. A task runs on
one thread, since Dask runs one for each core, and it has no state, so Dask repeats it if its worker
dies. With `offset=1`, lists hold each value plus one.

Needs the extra: `pip install gridlane[dask]`.
"""

import os
from typing import Any

try:
    import dask.dataframe as dd
    import numpy as np
    import pandas as pd
    import pyarrow as pa
    from dask.dataframe.dispatch import make_meta
except ImportError as error:
    raise ImportError("gridlane.dask needs Dask: pip install 'gridlane[dask]'") from error

import gridlane
from gridlane import _native
from gridlane._batch import batch_of, empty_rows

__all__ = ["dedup", "solve", "validate"]

_Table = dd.DataFrame | str | os.PathLike[str]

# The temporary columns that `dedup` adds.
_KEY, _PARTITION, _ROW = "_gridlane_key", "_gridlane_partition", "_gridlane_row"

_TEXT = pd.StringDtype("pyarrow")


def solve(
    table: _Table,
    column: str = "puzzle",
    *,
    unique: bool = False,
    into: str = "solution",
    offset: int = 0,
) -> dd.DataFrame:
    """Adds the columns `into` and `verdict`. A puzzle without an answer has a missing solution.

    Args:
        unique: Check that there is no second solution; if there is, the verdict is `multiple`.
        into: The name for the solutions' column. An existing column of that name is replaced.
    """
    return _map(_open(table, column), _solved, column, unique, into, offset)


def validate(
    table: _Table,
    column: str = "puzzle",
    *,
    solutions: str | None = None,
    minimal: bool = False,
    explain: bool = False,
    offset: int = 0,
) -> dd.DataFrame:
    """Adds the column `verdict`, as `gridlane.validate` gives it.

    Args:
        solutions: The column of the stored solutions, if they are to be checked.
    """
    frame = _open(table, column, solutions)
    return _map(frame, _validated, column, solutions, minimal, explain, offset)


def dedup(
    table: _Table, column: str = "puzzle", *, exact: bool = False, offset: int = 0
) -> dd.DataFrame:
    """Drops each row whose puzzle is a copy or a shuffle of an earlier one. Invalid rows stay.

    The rows keep their index, but not their order.

    Args:
        exact: Count only identical copies, not shuffles.
    """
    keyed = _map(_open(table, column), _keyed, column, exact, offset)
    # Dask's default method sends types by name, and pandas can't parse the names of nested ones.
    kinds = [dtype.pyarrow_dtype for dtype in keyed.dtypes if isinstance(dtype, pd.ArrowDtype)]
    method = "tasks" if any(map(pa.types.is_nested, kinds)) else None
    return _map(keyed.shuffle(on=_KEY, shuffle_method=method), _firsts)


def _open(table: _Table, *columns: str | None) -> dd.DataFrame:
    frame = table
    if isinstance(table, str | os.PathLike):
        frame = dd.read_parquet(os.fspath(table), arrow_to_pandas={"types_mapper": _nested_type})
    if not isinstance(frame, dd.DataFrame):
        raise TypeError(f"table must be a Dask DataFrame or a path, not {type(table).__name__}")
    for column in (column for column in columns if column is not None):
        if column not in frame.columns:
            raise ValueError(f"there is no column {column!r}; there are {list(frame.columns)}")
        if pd.api.types.is_numeric_dtype(frame.dtypes[column]):
            found = frame.dtypes[column]
            raise TypeError(f"column {column!r} must hold strings or lists, not {found}")
    return frame


def _nested_type(kind: Any) -> pd.ArrowDtype | None:
    """Keeps lists in Arrow. As objects they would lose their type, and Dask couldn't write them."""
    return pd.ArrowDtype(kind) if pa.types.is_nested(kind) else None


def _map(frame: dd.DataFrame, job: Any, *options: object) -> dd.DataFrame:
    """Maps `job` over the partitions.

    It first runs on an empty table, so that Dask need not guess the result's columns.
    """
    meta = job(make_meta(frame), *options)
    mapped: dd.DataFrame = frame.map_partitions(job, *options, meta=meta)
    return mapped


def _solved(part: pd.DataFrame, column: str, unique: bool, into: str, offset: int) -> pd.DataFrame:
    grids, verdicts = gridlane.solve(
        part[column], unique=unique, return_verdicts=True, offset=offset, threads=1
    )
    verdicts = verdicts.astype(_TEXT)
    if part[column].dtype != object and pd.api.types.is_string_dtype(grids.dtype):
        grids = grids.astype(_TEXT)
    rows = np.where(verdicts.isin(["solved", "unique"]), np.arange(len(part)), -1)
    solutions = pd.Series(grids.array.take(rows, allow_fill=True), part.index, grids.dtype)
    return part.assign(**{into: solutions, "verdict": verdicts})


def _validated(
    part: pd.DataFrame,
    column: str,
    solutions: str | None,
    minimal: bool,
    explain: bool,
    offset: int,
) -> pd.DataFrame:
    stored = None if solutions is None else part[solutions]
    verdicts = gridlane.validate(
        part[column], stored, minimal=minimal, explain=explain, offset=offset, threads=1
    )
    return part.assign(verdict=verdicts.astype(_TEXT))


def _keyed(
    part: pd.DataFrame,
    column: str,
    exact: bool,
    offset: int,
    partition_info: dict[str, Any] | None = None,
) -> pd.DataFrame:
    """Adds each row's position, and a key that its duplicates share.

    An invalid puzzle gets its position as its key, so that such rows spread over the workers.
    """
    number = partition_info["number"] if partition_info else 0
    rows = empty_rows(len(part))
    (_native.copy if exact else _native.canonical)(batch_of(part[column], offset), rows, 1)
    invalid = np.flatnonzero(rows[:, 0] == gridlane.INVALID).tolist()
    keys = pd.array(_native.texts(rows, [(row, f"{number}:{row}") for row in invalid]), _TEXT)
    places = {_PARTITION: np.full(len(part), number), _ROW: np.arange(len(part))}
    return part.assign(**{_KEY: keys}).assign(**places)


def _firsts(part: pd.DataFrame) -> pd.DataFrame:
    """Keeps the earliest row of each key, and drops the columns that `_keyed` added."""
    ordered = part.sort_values([_PARTITION, _ROW])
    is_duplicate = gridlane.duplicated(ordered[_KEY], exact=True, threads=1).to_numpy()
    firsts: pd.DataFrame = ordered[~is_duplicate]
    return firsts.drop(columns=[_KEY, _PARTITION, _ROW])
