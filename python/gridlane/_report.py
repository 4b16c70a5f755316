"""The figures of `gridlane report`. The function's exact types are in __init__.pyi."""

import json
import os
import sys
from collections.abc import Mapping
from typing import Any, Literal

from gridlane import _native
from gridlane._arguments import offset_of, thread_limit, whole
from gridlane._batch import batch_of


def report(
    *parts: Any,
    by: str | int | None = None,
    sample: int | Literal["all"] = _native.DEFAULT_SAMPLE,
    column: str | int | None = None,
    solution_column: str | int | None = None,
    encoding: str | None = None,
    offset: int = 0,
    threads: int | None = None,
) -> dict[str, Any]:
    """Reports a collection's faults, duplicates, leaks and difficulty.

    The dictionary is the one that `gridlane report --json` prints. A leak is a puzzle that occurs
    in more than one part, such as a training set and a test set.

    Args:
        parts: Each is the path of a file or folder, or many puzzles in a list, a column or an
            array. A dictionary gives several parts with their names.
        by: Make a part of each value in this column of the files instead.
        sample: How many puzzles of each part to rate, or `"all"`.
        column: The puzzles' column in the files, as for `read`.
        solution_column: The stored solutions' column, as for `read`.
        encoding: The files' encoding, as for `read`.

    Raises:
        OSError: A file can't be opened or unpacked.
        ValueError: A file holds something other than puzzles, or there are more than 64 parts.
    """
    named: list[tuple[str, Any]] = []
    for part in parts:
        if isinstance(part, Mapping):
            named += [(str(name), value) for name, value in part.items()]
        else:
            named.append((os.fsdecode(part) if _is_path(part) else f"part {len(named) + 1}", part))
    if not named:
        raise TypeError("report needs a file, a folder or some puzzles")
    settings: dict[str, object] = {
        "by": None if by is None else str(by),
        "sample": sys.maxsize if sample == "all" else whole("sample", sample, 0),
        "column": None if column is None else str(column),
        "solution_column": None if solution_column is None else str(solution_column),
        "encoding": encoding,
        "offset": offset_of(offset),
    }
    sources = [(name, part if _is_path(part) else batch_of(part, offset)) for name, part in named]
    figures: dict[str, Any] = json.loads(_native.report(sources, settings, thread_limit(threads)))
    return figures


def _is_path(part: Any) -> bool:
    return isinstance(part, str | os.PathLike)
