"""Other sizes, the X and windoku variants, and pencilmarks.

Every function takes one string, a sequence of strings, or an integer array of shape (N, cells) or
(N, side, side) with 0 for a blank. Except in `score_each`, all puzzles of a call must have one
size, which is the size of most of the first few. Grids come back as an array for an array, and
otherwise as text. A puzzle without an answer gets its verdict in text, and a grid of zeros in an
array.

All take these keywords:

- `box`: the shape of the boxes, such as `"3x2"`; by default they are no higher than wide.
- `variant`: `"classic"`, `"x"` or `"windoku"`.
- `symbols`: `"1-G"`, `"0-F"` or `"A-P"`, where 16x16 texts leave that in doubt.
- `max_steps`: the budget of a search, past which its verdict is `gave-up`.
- `threads`: the most threads to use.
"""

import math
import os
import warnings
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridlane import _native
from gridlane._arguments import seed_or_random, thread_limit, whole
from gridlane._solving import Scores
from gridlane._sources import ReadWarning, _request, read_request

__all__ = ["count", "generate", "minimize", "read", "score_each", "shuffle", "solve", "validate"]

# The symbol of each value. The last one, `@`, stands for any number that no grid can hold.
_SYMBOLS = np.frombuffer(b".123456789ABCDEFGHIJKLMNOP@", dtype=np.uint8)
_VALUES = np.zeros(256, dtype=np.uint8)
_VALUES[_SYMBOLS] = np.arange(len(_SYMBOLS))
_BOXES = {16: "2x2", 36: "2x3", 64: "2x4", 81: "3x3", 144: "3x4", 256: "4x4", 625: "5x5"}


def solve(puzzles: Any, *, unique: bool = False, **settings: Any) -> Any:
    """Each puzzle's solution. With `unique`, one that has several gets `multiple`."""
    batch = _Batch(puzzles, **settings)
    return batch.grids(batch.native.solve(bool(unique)))


def count(puzzles: Any, *, limit: int = 1_000_000, **settings: Any) -> Any:
    """Each puzzle's number of solutions up to `limit`; -1 if it is invalid, -2 for `gave-up`."""
    batch = _Batch(puzzles, **settings)
    counts = batch.native.count(whole("limit", limit, 1, 2**63 - 1))
    return batch.values(counts) if batch.array is None else np.array(counts, dtype=np.int64)


def validate(
    puzzles: Any,
    solutions: Any = None,
    *,
    minimal: bool = False,
    explain: bool = False,
    **settings: Any,
) -> Any:
    """Each puzzle's verdict, as `gridlane.validate` gives it."""
    batch = _Batch(puzzles, **settings)
    stored = None if solutions is None else batch.beside(solutions, "solutions")
    found = batch.native.validate(stored, bool(minimal))
    return batch.values([f"{word}: {why}" if explain and why else word for word, why in found])


def score_each(puzzles: Any, answers: Any, **settings: Any) -> Scores:
    """Scores each answer, as `gridlane.score_each` does. Strings may differ in size."""
    batch = _Batch(puzzles, **settings)
    scored = batch.native.score_each(batch.beside(answers, "answers"))
    counts = np.array(scored, dtype=np.int64).reshape(-1, 3)
    exact, blanks, right_blanks = counts[0] if batch.is_single else counts.T.copy()
    return Scores(exact > 0, blanks, right_blanks)


def minimize(puzzles: Any, *, seed: int | None = None, **settings: Any) -> Any:
    """Removes clues from each puzzle until it is minimal. Pencilmarks are left as they are."""
    batch = _Batch(puzzles, **settings)
    return batch.grids(batch.native.minimize(seed_or_random(seed)))


def shuffle(grids: Any, *, seed: int | None = None, copies: int = 1, **settings: Any) -> Any:
    """Makes `copies` random equivalents of each grid, next to each other.

    Puzzles and their solutions still match if both are shuffled with the same seed.
    """
    batch = _Batch(grids, **settings)
    batch.is_single &= copies == 1
    return batch.grids(batch.native.shuffle(seed_or_random(seed), whole("copies", copies, 1)))


def generate(
    n: int,
    *,
    box: str = "3x3",
    variant: str = "classic",
    seed: int | None = None,
    symmetry: str = "none",
    clues: int | str | tuple[int, int] | None = None,
    patience: int | None = None,
    text: bool = False,
    return_solutions: bool = False,
    threads: int | None = None,
) -> Any:
    """`n` new puzzles, as `gridlane.generate` makes them: an array of shape (n, cells), or text."""
    request = _request(seed, symmetry, clues, None, patience)
    made = _native.generate_grids(request, box, variant, whole("n", n, 0), thread_limit(threads))
    cells = math.prod(map(int, box.lower().split("x"))) ** 2
    puzzles, solutions = (texts if text else _array_of(texts, cells) for texts in made)
    return (puzzles, solutions) if return_solutions else puzzles


def read(
    path: str | os.PathLike[str],
    *,
    box: str | None = None,
    column: str | int | None = None,
    solution_column: str | int | None = None,
    encoding: str | None = None,
    return_solutions: bool = False,
) -> Any:
    """The puzzles of a file as a list of strings, as `gridlane.read(text=True)` gives them."""
    request = read_request(path, column, solution_column, encoding, bool(return_solutions))
    puzzles, solutions, messages = _native.read_grids(request, box)
    if messages:
        warnings.warn("\n".join(messages), ReadWarning, stacklevel=2)
    return (puzzles, solutions) if return_solutions else puzzles


class _Batch:
    """Puzzles as the native module takes them, and what is needed to rebuild their container."""

    def __init__(
        self,
        puzzles: Any,
        *,
        box: str | None = None,
        variant: str = "classic",
        symbols: str | None = None,
        max_steps: int = 100_000_000,
        threads: int | None = None,
    ) -> None:
        texts, self.array = _unpacked(puzzles, "puzzles")
        self.count, self.is_single = len(texts), isinstance(puzzles, str)
        if self.array is not None:
            box, symbols = box or _BOXES[math.prod(self.array.shape[1:])], "1-G"
        settings: dict[str, object] = {
            "box": box,
            "variant": variant,
            "symbols": symbols,
            "max_steps": whole("max_steps", max_steps, 0, 2**64 - 1),
            "threads": thread_limit(threads),
        }
        self.native = _native.AnyGrids(texts, settings)

    def beside(self, grids: Any, name: str) -> list[str]:
        """Returns the texts of the argument called `name`, which must have one for each puzzle."""
        texts, _ = _unpacked(grids, name)
        if len(texts) != self.count:
            raise ValueError(f"puzzles and {name} differ in length: {self.count} and {len(texts)}")
        return texts

    def values(self, values: list[Any]) -> Any:
        return values[0] if self.is_single else values

    def grids(self, texts: list[str]) -> Any:
        if self.array is None:
            return self.values(texts)
        shape = self.array.shape[1:]
        return _array_of(texts, math.prod(shape)).astype(self.array.dtype).reshape(-1, *shape)


def _unpacked(grids: Any, name: str) -> tuple[list[str], NDArray[Any] | None]:
    """The grids as texts, and as an array if they came as numbers."""
    if isinstance(grids, str):
        return [grids], None
    if not isinstance(grids, Iterable) or isinstance(grids, bytes | dict | set):
        raise TypeError(f"{name} must be strings or an integer array, not {type(grids).__name__}")
    if getattr(grids, "ndim", 1) == 1:
        grids = grids.to_pylist() if hasattr(grids, "to_pylist") else list(grids)
        if not grids or any(isinstance(item, str) for item in grids):
            return [item if isinstance(item, str) else "" for item in grids], None
    array = np.asarray(grids)
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must be strings or an integer array, not {array.dtype} values")
    cells = math.prod(array.shape[1:])
    if cells not in _BOXES or array.shape[1:] not in ((cells,), (math.isqrt(cells),) * 2):
        shapes = "(N, cells) or (N, side, side)"
        raise ValueError(f"{name} must have the shape {shapes}, not {array.shape}")
    last = len(_SYMBOLS) - 1
    characters = _SYMBOLS[np.where((array < 0) | (array > last), last, array)]
    text = characters.tobytes().decode()
    return [text[start : start + cells] for start in range(0, len(text), cells)], array


def _array_of(texts: list[str], cells: int) -> NDArray[np.uint8]:
    """Converts texts to rows of numbers. A verdict becomes a row of zeros."""
    joined = "".join(text if len(text) == cells else "." * cells for text in texts)
    return _VALUES[np.frombuffer(joined.encode(), dtype=np.uint8)].reshape(-1, cells)
