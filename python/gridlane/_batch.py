"""Takes grids out of the caller's container, and puts results into one of the same type."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridlane import _native
from gridlane._arguments import offset_of
from gridlane._columns import Pack, Values, is_missing, unpack_column

Rows = NDArray[np.uint8]
Faults = Sequence[tuple[int, str]]

_KINDS = "a string, a sequence or column of strings, or an integer array"

# These types are iterable but refused: their items are not puzzles, or have no order.
_NO_SEQUENCES = (bytes, bytearray, Mapping, set, frozenset)


@dataclass(slots=True)
class Batch:
    """Grids as the native module takes them, and what is needed to rebuild their container."""

    items: NDArray[np.integer[Any]] | list[Any] | _native.Column
    #: Builds a container like the caller's.
    pack: Pack
    #: The shape of one grid of numbers; `None` for text.
    grid_shape: Sequence[int] | None = None
    #: Whether it was one grid, with no container around it.
    is_single: bool = False
    #: The number that stands for a blank, 0 or 1, in grids of numbers.
    offset: int = 0

    def __len__(self) -> int:
        return len(self.items)

    def values(self, values: Values, copies: int = 1) -> Any:
        """Returns the results in the caller's type of container, or bare for a single grid."""
        if not self.is_single:
            return self.pack(values, copies)
        if isinstance(values, np.ndarray):
            return values.item() if values.ndim == 1 else self.pack(values, copies)[0]
        return values[0]

    def grids(self, rows: Rows, faults: Faults = (), copies: int = 1) -> Any:
        """Returns `rows` as grids of the type that the caller passed.

        In text, the verdict of each of the `faults` replaces its grid.
        """
        if isinstance(self.items, list):
            return self.values(_native.texts(rows, faults), copies)
        if self.grid_shape is not None:
            add_offset(rows, self.offset, faults)
        if isinstance(self.items, _native.Column):
            return self.values(tuple(self.items.grids(rows, faults)), copies)
        numbers = rows.astype(self.items.dtype, copy=False)
        return self.values(numbers.reshape(-1, *self.grid_shape or ()), copies)

    def verdicts(self, usual: str, faults: Faults) -> Any:
        """Returns a verdict for each grid: the word `usual`, unless it is among the `faults`."""
        if isinstance(self.items, _native.Column):
            return self.values(tuple(self.items.words(usual, faults)))
        words = [usual] * len(self)
        for index, word in faults:
            words[index] = word
        return self.values(words)


def batch_of(grids: Any, offset: int = 0, name: str = "puzzles") -> Batch:
    """Makes a `Batch` of the argument called `name`, or raises an error that names it."""
    batch = _unpacked(grids, name)
    batch.offset = offset_of(offset)
    return batch


def batch_beside(puzzles: Batch, grids: Any, name: str) -> Batch:
    """As `batch_of`, for an argument that has a grid for each puzzle."""
    batch = batch_of(grids, puzzles.offset, name)
    if len(batch) != len(puzzles):
        raise ValueError(f"puzzles and {name} differ in length: {len(puzzles)} and {len(batch)}")
    return batch


def empty_rows(count: int) -> Rows:
    return np.zeros((count, 81), dtype=np.uint8)


def add_offset(rows: Rows, offset: int, faults: Faults = ()) -> Rows:
    """Adds `offset` to `rows` in place, except to the placeholders for bad grids."""
    if offset:
        rows += offset
        rows[rows[:, 0] > _native.INVALID] = _native.INVALID
        rows[[index for index, _ in faults]] = 0
    return rows


def _unpacked(grids: Any, name: str) -> Batch:
    if isinstance(grids, str):
        return Batch([grids], _as_list, is_single=True)
    if column := unpack_column(grids):
        items, pack = column
        if isinstance(items, list):
            return Batch(_texts(items, name), pack)
        return Batch(items, pack, items.grid_shape())
    if hasattr(grids, "__array__"):
        return _of_array(np.asarray(grids), name)
    if isinstance(grids, Iterable) and not isinstance(grids, _NO_SEQUENCES):
        return _of_list(list(grids), name)
    raise TypeError(f"{name} must be {_KINDS}, not {type(grids).__name__}")


def _of_list(items: list[Any], name: str) -> Batch:
    if _is_text(items):
        return Batch(items, _as_list)
    try:
        array = np.asarray(items)
    except ValueError:
        array = None
    # NumPy 1.23 does not refuse rows of different lengths, but keeps them as objects.
    if array is None or array.dtype == object and isinstance(array.flat[0], list | np.ndarray):
        raise ValueError(f"{name} must all have the same shape, (81,) or (9, 9)")
    return replace(_of_numbers(array, name), pack=_as_list)


def _of_array(array: NDArray[Any], name: str) -> Batch:
    if array.ndim == 1 and array.dtype.kind in "OTU":
        return Batch(_texts(array.tolist(), name), _as_array)
    return _of_numbers(array, name)


def _of_numbers(array: NDArray[Any], name: str) -> Batch:
    if array.dtype.kind not in "iu":
        found = f"{array.dtype} values of shape {array.shape}"
        raise TypeError(f"{name} must be {_KINDS}, not {found}")
    is_single = array.shape in ((81,), (9, 9))
    grid_shape = array.shape if is_single else array.shape[1:]
    if grid_shape not in ((81,), (9, 9)):
        shapes = "(N, 81), (N, 9, 9), (81,) or (9, 9)"
        raise ValueError(f"{name} must have the shape {shapes}, not {array.shape}")
    plain = np.require(array, array.dtype.newbyteorder("="), ["C_CONTIGUOUS", "ALIGNED"])
    return Batch(plain.reshape(-1, 81), _as_array, grid_shape, is_single)


def _texts(items: list[Any], name: str) -> list[Any]:
    if not _is_text(items):
        found = next(type(item).__name__ for item in items if not is_missing(item))
        lists = "a table's column may also hold lists of integers"
        raise TypeError(f"a column of {name} must hold strings, not {found}; {lists}")
    return items


def _is_text(items: list[Any]) -> bool:
    """Whether `items` are texts: at least one is a string, or all are missing.

    Any other item among strings counts as an invalid puzzle.
    """
    return any(isinstance(item, str) for item in items) or all(map(is_missing, items))


def _as_list(values: Values, _copies: int) -> Any:
    return values.tolist() if isinstance(values, np.ndarray) else values


def _as_array(values: Values, _copies: int) -> Any:
    return values if isinstance(values, np.ndarray) else np.fromiter(values, object, len(values))
