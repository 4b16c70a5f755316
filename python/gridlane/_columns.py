"""Reads the items of a pandas, Polars or pyarrow column, and builds result columns like it.

None of the three is required. Nor is one imported just to check a type: if a library is not loaded,
the argument cannot be one of its columns.
"""

import math
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gridlane._native import Column, Exported

#: Numbers, strings, or the chunks of an Arrow column.
Values: TypeAlias = NDArray[Any] | list[str] | tuple[Exported, ...]

#: Builds a container like the caller's from some values and the number of values for each grid.
Pack: TypeAlias = Callable[[Values, int], Any]


def unpack_column(column: Any) -> tuple[Column | list[Any], Pack] | None:
    """Returns the items of `column`, and a function that builds a column like it.

    Returns `None` if the argument is not a column. Arrow's memory is read in place.
    """
    if is_instance(column, "pandas", "Series"):
        return _items(_arrow_of_pandas(column), column.to_list), partial(_as_pandas, column)
    if is_instance(column, "polars", "Series"):
        arrow = None if column.dtype == sys.modules["polars"].Object else column
        return _items(arrow, column.to_list), partial(_as_polars, column)
    pyarrow = sys.modules.get("pyarrow")
    if not pyarrow or not isinstance(column, pyarrow.Array | pyarrow.ChunkedArray):
        return None
    if pyarrow.types.is_integer(column.type):
        return None  # It holds the cells of one grid, and is read like any other array.
    if isinstance(column, pyarrow.Array):
        return _items(pyarrow.chunked_array([column]), column.to_pylist), _as_arrow_array
    return _items(column, column.to_pylist), _as_chunked_array


def is_instance(value: object, module: str, name: str) -> bool:
    """As `isinstance` for the class `module.name`, but without importing the module."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def is_missing(item: object) -> bool:
    if isinstance(item, float):
        return math.isnan(item)
    return item is None or item is getattr(sys.modules.get("pandas"), "NA", None)


def _items(arrow: Any, as_objects: Callable[[], list[Any]]) -> Column | list[Any]:
    column = Column.of(arrow) if hasattr(arrow, "__arrow_c_stream__") else None
    return as_objects() if column is None else column


def _arrow_of_pandas(series: Any) -> Any:
    """Returns a pandas series as an Arrow column, or `None` if it must be read as objects."""
    if isinstance(series.array, sys.modules["pandas"].arrays.ArrowExtensionArray):
        return series.array.__arrow_array__()
    # `read_parquet` gives a column of lists as objects: an array or a list for each row.
    objects = series.to_numpy() if series.dtype == object else ()
    first = next((row for row in objects if not is_missing(row)), None)
    if not isinstance(first, list | np.ndarray) or not find_spec("pyarrow"):
        return None
    pyarrow = import_module("pyarrow")
    rows = [list(row) if getattr(row, "ndim", 1) == 2 else row for row in objects]
    try:
        return pyarrow.chunked_array(pyarrow.array(rows, from_pandas=True))
    except (pyarrow.ArrowException, OverflowError):
        return None


def _as_pandas(original: Any, values: Values, copies: int) -> Any:
    pandas = sys.modules["pandas"]
    index = original.index if copies == 1 else original.index.repeat(copies)
    series = partial(pandas.Series, index=index, name=original.name, copy=False)
    is_text = isinstance(original.dtype, pandas.StringDtype)
    if isinstance(values, np.ndarray):
        return series(values)
    if isinstance(values, list):
        return series(values, dtype=original.dtype if is_text else object)
    chunked = _as_chunked_array(values)
    if original.dtype == object:
        return series(chunked.to_numpy(), dtype=object)
    dtype = original.dtype if is_text else pandas.ArrowDtype(chunked.type)
    return series(dtype.__from_arrow__(chunked))


def _as_polars(original: Any, values: Values, _copies: int) -> Any:
    polars = sys.modules["polars"]
    if isinstance(values, tuple):
        return polars.concat([polars.Series(chunk) for chunk in values], rechunk=False).alias(
            original.name
        )
    if isinstance(values, list):
        return polars.Series(original.name, values, polars.String)
    return polars.Series(original.name, values, nan_to_null=True)


def _as_chunked_array(values: Values, _copies: int = 1) -> Any:
    pyarrow = sys.modules["pyarrow"]
    if isinstance(values, tuple):
        return pyarrow.chunked_array([pyarrow.array(chunk) for chunk in values])
    kind = pyarrow.string() if isinstance(values, list) else None
    return pyarrow.chunked_array(pyarrow.array(values, kind))


def _as_arrow_array(values: Values, _copies: int) -> Any:
    chunked = _as_chunked_array(values)
    return chunked.chunk(0) if chunked.num_chunks == 1 else chunked.combine_chunks()
