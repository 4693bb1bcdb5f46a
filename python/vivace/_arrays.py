"""Checking and converting NumPy's arrays. NumPy is slow to import, so this loads on first use."""

from collections.abc import Iterator, Sequence, Set
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

States: TypeAlias = NDArray[np.uint8]
Points: TypeAlias = NDArray[np.int64]

MOST_CELLS = 1 << 34


def _whole_numbers(values: ArrayLike, what: str) -> NDArray[Any]:
    array = np.asarray(list(values) if isinstance(values, Set | Iterator) else values)
    if array.dtype.kind not in "biuf" or (
        array.dtype.kind == "f" and not np.array_equal(array, np.floor(array))
    ):
        raise TypeError(f"{what} must be whole numbers")
    return array


def _shape_of(area: Sequence[int]) -> tuple[int, int]:
    if area[2] * area[3] > MOST_CELLS:
        raise MemoryError(f"an array of {area[2]} by {area[3]} cells would pass 2^34 bytes")
    return area[3], area[2]


def blank(area: Sequence[int]) -> States:
    return np.zeros(_shape_of(area), np.uint8)


def to_states(values: ArrayLike, shape: tuple[int, ...] | None = None) -> States:
    """Makes a copy, which no other thread can change after the library has checked it."""
    array = _whole_numbers(values, "states")
    if (
        array.dtype not in (np.uint8, np.bool_)
        and array.size
        and not 0 <= array.min() <= array.max() < 256
    ):
        raise ValueError("states run from 0 to 255")
    return np.array(array if shape is None else np.broadcast_to(array, shape), np.uint8, order="C")


def to_points(values: ArrayLike, copy: bool = False) -> Points:
    array = _whole_numbers(values, "coordinates")
    if array.size == 0:
        return np.empty((0, 2), np.int64)
    if array.ndim != 2 or array.shape[1] != 2:
        raise ValueError(
            f"coordinates need a row of x and y for each cell, not shape {array.shape}"
        )
    if array.dtype.kind in "uf" and np.abs(array).max().item() >= 1 << 62:
        raise OverflowError("cells must lie less than 2^62 from the origin")
    return np.require(array.copy() if copy else array, np.int64, ["C", "A"])


def view_points(buffer: Any) -> Points:
    return np.frombuffer(buffer, np.int64).reshape(-1, 2)


def fill(area: Sequence[int], value: Any) -> States:
    """Takes a state, an array, a density, or a dict from states to their weights."""
    shape = _shape_of(area)
    if isinstance(value, float | np.floating):
        if not 0 <= value <= 1:
            raise ValueError(f"a density is from 0 to 1, not {value}")
        value = {0: 1 - value, 1: value}
    if isinstance(value, dict):
        weights = np.array(list(value.values()), float)
        return to_states(np.random.choice(to_states(list(value)), shape, p=weights / weights.sum()))
    is_flat = np.ndim(value) == 1 and np.size(value) == shape[0] * shape[1]
    return to_states(np.reshape(value, shape) if is_flat else value, shape)
