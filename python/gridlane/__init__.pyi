# The type of each result, for each type of input. The docstrings are with the code.

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, Protocol, TypeAlias, TypeVar, overload, type_check_only

import numpy as np
from numpy.typing import NDArray

from gridlane._native import INVALID
from gridlane._rating import Step
from gridlane._solving import Score, Scores
from gridlane._sources import ReadWarning

__version__: str

__all__ = [
    "INVALID",
    "ReadWarning",
    "Score",
    "Scores",
    "Step",
    "canonical",
    "count",
    "duplicated",
    "generate",
    "label",
    "minimal_puzzles",
    "minimize",
    "neighbours",
    "rate",
    "read",
    "report",
    "score",
    "score_each",
    "shuffle",
    "solve",
    "steps",
    "validate",
]

@type_check_only
class _Column(Protocol):
    """A pandas or Polars series."""

    def to_list(self) -> list[Any]: ...

@type_check_only
class _Expression(Protocol):
    """A Polars expression."""

    def over(self, *args: Any, **options: Any) -> Any: ...

@type_check_only
class _Array(Protocol):
    def __array__(self) -> NDArray[Any]: ...

_Texts: TypeAlias = list[str] | list[str | None] | tuple[str | None, ...]
_Grids: TypeAlias = str | _Column | _Array | Iterable[str | None] | Sequence[Any]
_Source: TypeAlias = _Grids | _Expression
_Rows: TypeAlias = NDArray[np.uint8]
_Path: TypeAlias = str | os.PathLike[str]

# The containers whose results have the same type as the input.
_Same = TypeVar("_Same", bound=list[Any] | NDArray[Any] | _Column)
_Other = TypeVar("_Other", bound=list[Any] | NDArray[Any] | _Column)

@overload
def solve(
    puzzles: str,
    *,
    unique: bool = False,
    return_verdicts: Literal[False] = False,
    offset: int = 0,
    threads: int | None = None,
) -> str: ...
@overload
def solve(
    puzzles: _Same,
    *,
    unique: bool = False,
    return_verdicts: Literal[False] = False,
    offset: int = 0,
    threads: int | None = None,
) -> _Same: ...
@overload
def solve(
    puzzles: _Same,
    *,
    unique: bool = False,
    return_verdicts: Literal[True],
    offset: int = 0,
    threads: int | None = None,
) -> tuple[_Same, Any]: ...
@overload
def solve(
    puzzles: _Source,
    *,
    unique: bool = False,
    return_verdicts: bool = False,
    offset: int = 0,
    threads: int | None = None,
) -> Any: ...
@overload
def validate(
    puzzles: str,
    solutions: _Source | None = None,
    *,
    minimal: bool = False,
    explain: bool = False,
    offset: int = 0,
    threads: int | None = None,
) -> str: ...
@overload
def validate(
    puzzles: _Texts,
    solutions: _Source | None = None,
    *,
    minimal: bool = False,
    explain: bool = False,
    offset: int = 0,
    threads: int | None = None,
) -> list[str]: ...
@overload
def validate(
    puzzles: _Source,
    solutions: _Source | None = None,
    *,
    minimal: bool = False,
    explain: bool = False,
    offset: int = 0,
    threads: int | None = None,
) -> Any: ...
@overload
def count(
    puzzles: str, *, limit: int = 1_000_000, offset: int = 0, threads: int | None = None
) -> int: ...
@overload
def count(
    puzzles: _Texts, *, limit: int = 1_000_000, offset: int = 0, threads: int | None = None
) -> list[int]: ...
@overload
def count(
    puzzles: _Source, *, limit: int = 1_000_000, offset: int = 0, threads: int | None = None
) -> Any: ...
@overload
def rate(
    puzzles: str,
    *,
    full: bool = False,
    return_pearl_diamond: Literal[False] = False,
    keep: None = None,
    depth: bool = False,
    guesses: bool = False,
    offset: int = 0,
    threads: int | None = None,
) -> float: ...
@overload
def rate(
    puzzles: _Texts,
    *,
    full: bool = False,
    return_pearl_diamond: Literal[False] = False,
    keep: None = None,
    depth: bool = False,
    guesses: bool = False,
    offset: int = 0,
    threads: int | None = None,
) -> list[float]: ...
@overload
def rate(
    puzzles: _Source,
    *,
    full: bool = False,
    return_pearl_diamond: bool = False,
    keep: float | str | tuple[float, float] | None = None,
    depth: bool = False,
    guesses: bool = False,
    offset: int = 0,
    threads: int | None = None,
) -> Any: ...
@overload
def steps(puzzles: str, *, offset: int = 0, threads: int | None = None) -> list[Step] | None: ...
@overload
def steps(
    puzzles: _Texts, *, offset: int = 0, threads: int | None = None
) -> list[list[Step] | None]: ...
@overload
def steps(puzzles: _Source, *, offset: int = 0, threads: int | None = None) -> Any: ...
def report(
    *parts: _Source | os.PathLike[str] | Mapping[str, _Source | os.PathLike[str]],
    by: str | int | None = None,
    sample: int | Literal["all"] = 2000,
    column: str | int | None = None,
    solution_column: str | int | None = None,
    encoding: str | None = None,
    offset: int = 0,
    threads: int | None = None,
) -> dict[str, Any]: ...
def label(
    puzzles: _Source, columns: str | Sequence[str], *, offset: int = 0, threads: int | None = None
) -> Any: ...
@overload
def minimize(
    puzzles: str, *, seed: int | None = None, offset: int = 0, threads: int | None = None
) -> str: ...
@overload
def minimize(
    puzzles: _Same, *, seed: int | None = None, offset: int = 0, threads: int | None = None
) -> _Same: ...
@overload
def minimize(
    puzzles: _Source, *, seed: int | None = None, offset: int = 0, threads: int | None = None
) -> Any: ...
@overload
def minimal_puzzles(puzzle: str, *, offset: int = 0) -> Iterator[str]: ...
@overload
def minimal_puzzles(
    puzzle: _Array | Sequence[int] | Sequence[Sequence[int]], *, offset: int = 0
) -> Iterator[Any]: ...
@overload
def neighbours(puzzle: str, *, remove: int = 1, add: int = 1, offset: int = 0) -> Iterator[str]: ...
@overload
def neighbours(
    puzzle: _Array | Sequence[int] | Sequence[Sequence[int]],
    *,
    remove: int = 1,
    add: int = 1,
    offset: int = 0,
) -> Iterator[Any]: ...
def score(
    puzzles: _Grids, answers: _Grids, *, offset: int = 0, threads: int | None = None
) -> Score: ...
@overload
def score_each(
    puzzles: _Grids, answers: _Grids, *, offset: int = 0, threads: int | None = None
) -> Scores: ...
@overload
def score_each(
    puzzles: _Expression, answers: _Source, *, offset: int = 0, threads: int | None = None
) -> Any: ...
def duplicated(
    puzzles: _Source,
    *,
    against: _Grids | None = None,
    exact: bool = False,
    by_solution: bool = False,
    offset: int = 0,
    threads: int | None = None,
) -> Any: ...
@overload
def canonical(puzzles: str, *, offset: int = 0, threads: int | None = None) -> str: ...
@overload
def canonical(puzzles: _Same, *, offset: int = 0, threads: int | None = None) -> _Same: ...
@overload
def canonical(puzzles: _Source, *, offset: int = 0, threads: int | None = None) -> Any: ...
@overload
def shuffle(
    puzzles: str,
    solutions: None = None,
    *,
    seed: int | None = None,
    copies: None = None,
    offset: int = 0,
    threads: int | None = None,
) -> str: ...
@overload
def shuffle(
    puzzles: _Same,
    solutions: None = None,
    *,
    seed: int | None = None,
    copies: int | None = None,
    offset: int = 0,
    threads: int | None = None,
) -> _Same: ...
@overload
def shuffle(
    puzzles: _Same,
    solutions: _Other,
    *,
    seed: int | None = None,
    copies: int | None = None,
    offset: int = 0,
    threads: int | None = None,
) -> tuple[_Same, _Other]: ...
@overload
def shuffle(
    puzzles: _Source,
    solutions: _Source | None = None,
    *,
    seed: int | None = None,
    copies: int | None = None,
    offset: int = 0,
    threads: int | None = None,
) -> Any: ...
@overload
def read(
    path: _Path,
    *,
    column: str | int | None = None,
    solution_column: str | int | None = None,
    encoding: str | None = None,
    text: Literal[False] = False,
    return_solutions: Literal[False] = False,
    offset: int = 0,
) -> _Rows: ...
@overload
def read(
    path: _Path,
    *,
    column: str | int | None = None,
    solution_column: str | int | None = None,
    encoding: str | None = None,
    text: Literal[True],
    return_solutions: Literal[False] = False,
    offset: int = 0,
) -> list[str]: ...
@overload
def read(
    path: _Path,
    *,
    column: str | int | None = None,
    solution_column: str | int | None = None,
    encoding: str | None = None,
    text: bool = False,
    return_solutions: bool = False,
    offset: int = 0,
) -> Any: ...
@overload
def generate(
    n: int,
    *,
    seed: int | None = None,
    symmetry: str = "none",
    clues: int | str | tuple[int, int] | None = None,
    rating: float | str | tuple[float, float] | None = None,
    patience: int = ...,
    text: Literal[False] = False,
    return_solutions: Literal[False] = False,
    offset: int = 0,
    threads: int | None = None,
) -> _Rows: ...
@overload
def generate(
    n: int,
    *,
    seed: int | None = None,
    symmetry: str = "none",
    clues: int | str | tuple[int, int] | None = None,
    rating: float | str | tuple[float, float] | None = None,
    patience: int = ...,
    text: bool = False,
    return_solutions: bool = False,
    offset: int = 0,
    threads: int | None = None,
) -> Any: ...
