"""The columns of `gridlane convert --add`. The function's exact types are in __init__.pyi."""

import sys
from collections.abc import Sequence
from typing import Any

from gridlane import _native
from gridlane._arguments import thread_limit
from gridlane._batch import batch_of
from gridlane._expressions import takes_expressions


def _as_struct(columns: dict[str, list[Any]]) -> Any:
    polars = sys.modules["polars"]
    numbers = {"clues": polars.Int64, "steps": polars.Int64, "rating": polars.Float64}
    schema = {name: numbers.get(name, polars.String) for name in columns}
    return polars.DataFrame(columns, schema=schema).to_struct()


@takes_expressions(to_column=_as_struct)
def label(
    puzzles: Any, columns: str | Sequence[str], *, offset: int = 0, threads: int | None = None
) -> Any:
    """Computes several facts about each puzzle, as a dictionary with a list for each column.

    Only the requested facts are computed, and each puzzle is solved once. Grids are strings, and a
    fact that does not apply is `None`. A single puzzle gives one value for each column.

    Args:
        columns: Some of `solution`, `verdict`, `clues`, `rating`, `technique`, `techniques`,
            `steps`, `canonical` and `symmetry`, as a list or with commas between them.
    """
    names = columns.split(",") if isinstance(columns, str) else list(columns)
    batch = batch_of(puzzles, offset)
    lists = _native.label(batch, names, thread_limit(threads))
    return {name: values[0] if batch.is_single else values for name, values in zip(names, lists)}
