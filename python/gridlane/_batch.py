"""Takes grids out of the caller's container, and puts answers into one of the same kind."""

import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridlane import _native

Rows = NDArray[np.uint8]
Faults = Iterable[tuple[int, str]]

_KINDS = "a string, a sequence or column of strings, or an integer array"

# Iterable, but their items are no puzzles or have no order.
_NO_SEQUENCES = (bytes, bytearray, Mapping, set, frozenset)


@dataclass(frozen=True)
class Batch:
    """Grids as the native module takes them, and how they came."""

    items: NDArray[np.integer[Any]] | list[Any]
    #: Makes the caller's container from an array, given how many answers each grid has in it.
    pack: Callable[[NDArray[Any], int], Any]
    #: The shape of one grid of numbers.
    grid_shape: tuple[int, ...] = (81,)
    #: Whether it was one grid, with no container around it.
    is_single: bool = False

    def __len__(self) -> int:
        return len(self.items)

    def values(self, values: NDArray[Any], copies: int = 1) -> Any:
        """An answer for each grid, in kind."""
        if self.is_single and values.ndim == 1:
            return values.item()
        packed = self.pack(values, copies)
        return packed[0] if self.is_single else packed

    def grids(self, rows: Rows, faults: Faults = (), copies: int = 1) -> Any:
        """A grid for each grid, in kind. In text, a verdict takes the place of a faulty one."""
        if isinstance(self.items, list):
            texts = np.array(_native.texts(rows), dtype=object)
            return self.values(_overwritten(texts, faults), copies)
        numbers = rows.astype(self.items.dtype, copy=False)
        return self.values(numbers.reshape(-1, *self.grid_shape), copies)

    def verdicts(self, usual: str, faults: Faults) -> Any:
        """The word `usual` for each grid but the faulty ones, in kind."""
        words = np.empty(len(self), dtype=object)
        words.fill(usual)
        return self.values(_overwritten(words, faults))


def batch_of(grids: Any, name: str = "puzzles") -> Batch:
    """Understands the argument called `name`, or says why it can't."""
    if isinstance(grids, str):
        return Batch([grids], _as_list, is_single=True)
    if _is_instance(grids, "pandas", "Series"):
        return Batch(_texts(grids.to_list(), name), lambda *it: _as_pandas(grids, *it))
    if _is_instance(grids, "polars", "Series"):
        return Batch(_texts(grids.to_list(), name), lambda values, _: _as_polars(grids, values))
    if hasattr(grids, "__array__"):
        return _of_array(np.asarray(grids), name)
    if isinstance(grids, Iterable) and not isinstance(grids, _NO_SEQUENCES):
        return _of_list(list(grids), name)
    raise TypeError(f"{name} must be {_KINDS}, not {type(grids).__name__}")


def batch_beside(puzzles: Batch, grids: Any, name: str) -> Batch:
    """As `batch_of`, for an argument that has a grid for each puzzle."""
    batch = batch_of(grids, name)
    if len(batch) != len(puzzles):
        raise ValueError(f"puzzles and {name} differ in length: {len(puzzles)} and {len(batch)}")
    return batch


def empty_rows(count: int) -> Rows:
    return np.zeros((count, 81), dtype=np.uint8)


def _of_list(items: list[Any], name: str) -> Batch:
    if _is_text(items):
        return Batch(items, _as_list)
    try:
        array = np.asarray(items)
    except ValueError:
        raise ValueError(f"{name} must all have the same shape, (81,) or (9, 9)") from None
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
        found = next(type(item).__name__ for item in items if not _is_missing(item))
        raise TypeError(f"a column of {name} must hold strings, not {found}")
    return items


def _is_text(items: list[Any]) -> bool:
    """One string is enough: whatever else is among them is an invalid puzzle."""
    return any(isinstance(item, str) for item in items) or all(map(_is_missing, items))


def _is_missing(item: object) -> bool:
    if isinstance(item, float):
        return bool(np.isnan(item))
    return item is None or item is getattr(sys.modules.get("pandas"), "NA", None)


def _is_instance(value: object, module: str, name: str) -> bool:
    """Imports nothing: a library that is not loaded has no instances."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _overwritten(texts: NDArray[Any], faults: Faults) -> NDArray[Any]:
    for index, text in faults:
        texts[index] = text
    return texts


def _as_list(values: NDArray[Any], _copies: int) -> Any:
    return values.tolist()


def _as_array(values: NDArray[Any], _copies: int) -> Any:
    return values


def _as_pandas(model: Any, values: NDArray[Any], copies: int) -> Any:
    pandas = sys.modules["pandas"]
    index = model.index if copies == 1 else model.index.repeat(copies)
    text_type = model.dtype if isinstance(model.dtype, pandas.StringDtype) else object
    dtype = text_type if values.dtype == object else values.dtype
    return pandas.Series(values, index=index, name=model.name, dtype=dtype)


def _as_polars(model: Any, values: NDArray[Any]) -> Any:
    polars = sys.modules["polars"]
    if values.dtype == object:
        return polars.Series(model.name, values.tolist(), dtype=polars.String)
    return polars.Series(model.name, values)
