"""Reads puzzles from files, and generates them. The functions' exact types are in __init__.pyi."""

import math
import numbers
import os
import warnings
from collections.abc import Callable
from typing import Any

from gridlane import _native
from gridlane._arguments import offset_of, seed_or_random, thread_limit, whole
from gridlane._batch import Rows, add_offset, empty_rows


class ReadWarning(UserWarning):
    """A file had damaged records or other oddities. The message names their lines."""


def read(
    path: str | os.PathLike[str],
    *,
    column: str | int | None = None,
    solution_column: str | int | None = None,
    encoding: str | None = None,
    text: bool = False,
    return_solutions: bool = False,
    offset: int = 0,
) -> Any:
    """The puzzles of a file or folder, in any format, as a uint8 array of shape (N, 81).

    A damaged record keeps its place, as a grid of `INVALID`, and a `ReadWarning` names its line.

    Args:
        column: The puzzles' column, by name or by number from 1, if there are several.
        solution_column: The stored solutions' column, likewise; `"none"` ignores them.
        encoding: The encoding of a text without a byte order mark, such as `"utf-16le"`.
        text: Return a list of strings instead, with the word `invalid` for a damaged record.
        return_solutions: Return `(puzzles, solutions)`, with the solutions stored in the file.
            One that is missing is invalid.
        offset: With 1, each value is stored plus one, both in the result and in the file's arrays.

    Raises:
        OSError: The file can't be opened or unpacked.
        ValueError: It holds something other than puzzles.
    """
    pair, offset = bool(return_solutions), offset_of(offset)
    request = read_request(path, column, solution_column, encoding, pair)
    puzzles, solutions, messages = _native.read(request, offset)
    if messages:
        warnings.warn("\n".join(messages), ReadWarning, stacklevel=2)
    return _result(puzzles.reshape(-1, 81), solutions.reshape(-1, 81), text, pair, offset)


def read_request(
    path: str | os.PathLike[str],
    column: str | int | None,
    solution_column: str | int | None,
    encoding: str | None,
    keep_solutions: bool,
) -> dict[str, object]:
    """The arguments of a read, as the native module takes them."""
    return {
        "path": os.fsdecode(path),
        "column": None if column is None else str(column),
        "solution_column": None if solution_column is None else str(solution_column),
        "encoding": encoding,
        "keep_solutions": keep_solutions,
    }


def generate(
    n: int,
    *,
    seed: int | None = None,
    symmetry: str = "none",
    clues: int | str | tuple[int, int] | None = None,
    rating: float | str | tuple[float, float] | None = None,
    patience: int = _native.DEFAULT_PATIENCE,
    text: bool = False,
    return_solutions: bool = False,
    offset: int = 0,
    threads: int | None = None,
) -> Any:
    """`n` new puzzles with one solution and no spare clue, as a uint8 array of shape (n, 81).

    Args:
        seed: From 0 to 2**64 - 1; random by default. A seed gives the same puzzles as on the
            command line.
        symmetry: The pattern of the clues: `none`, `rotate180`, `rotate90`, `mirror`, `flip` or
            `diagonal`.
        clues: Their number, `(fewest, most)` or `"22-25"`. The puzzles may then have spare clues.
        rating: A value of `rate` or `(lowest, highest)`; or as on the command line, such as
            `"3.0-4.4"` or `">4.4"`.
        patience: Give up after this many attempts in a row have missed the request.
        text: Return a list of strings instead.
        return_solutions: Return `(puzzles, solutions)`.

    Raises:
        ValueError: The request can't be met, or patience ran out.
    """
    request = _request(seed, symmetry, clues, rating, patience)
    offset = offset_of(offset)
    puzzles, solutions = empty_rows(whole("n", n, 0)), empty_rows(n)
    _native.generate(request, puzzles, solutions, thread_limit(threads))
    return _result(puzzles, solutions, text, return_solutions, offset)


def _request(
    seed: int | None, symmetry: str, clues: Any, rating: Any, patience: int | None
) -> dict[str, object]:
    if not isinstance(symmetry, str):
        raise TypeError(f"symmetry must be a string, not {type(symmetry).__name__}")
    return {
        "seed": seed_or_random(seed),
        "symmetry": symmetry,
        "clues": None if clues is None else _range_text(clues, _clues_text),
        "rating": None if rating is None else rating_range(rating),
        "patience": None if patience is None else whole("patience", patience, 1),
    }


def rating_range(span: Any) -> str:
    return _range_text(span, _rating_text)


def _range_text(span: Any, spell: Callable[[Any], str]) -> str:
    """Writes a value or a pair as the command line takes a range: `(22, 25)` becomes `22..25`."""
    ends = span if isinstance(span, tuple) else (span,)
    if isinstance(span, tuple) and len(span) != 2:
        raise ValueError(f"a range is a pair (lowest, highest), not {span}")
    return "..".join(end if isinstance(end, str) else spell(end) for end in ends)


def _clues_text(clues: int) -> str:
    return str(whole("clues", clues, 0))


def _rating_text(rating: float) -> str:
    if not isinstance(rating, numbers.Real):
        raise TypeError(f"rating must be a number or a string, not {type(rating).__name__}")
    return ">4.4" if rating == math.inf else f"{float(rating):g}"


def _result(puzzles: Rows, solutions: Rows, text: bool, return_solutions: bool, offset: int) -> Any:
    def form(rows: Rows) -> Rows | list[str]:
        return _native.texts(rows, ()) if text else add_offset(rows, offset)

    return (form(puzzles), form(solutions)) if return_solutions else form(puzzles)
