"""Find vectors and tables of numbers in a program's variables, whatever holds them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from learnlaws.course.watching.instrument import WATCHER

LONGEST_VECTOR = 1100
LARGEST_TABLE = 5 * 10**6
FEWEST_ROWS = 3

Vector: TypeAlias = tuple[float, ...]
"""A single number is a vector of length 1."""
Matrix: TypeAlias = NDArray[np.float64]


def vector(value: Any) -> Vector | None:
    """The entries of a number, a list, a row, a column or a series; or of a pair such as (w, b)."""
    if isinstance(value, float | int | np.number):
        return (float(value),) if isinstance(value, Real) and abs(value) < 1e300 else None
    if isinstance(value, list | tuple) and 0 < len(value) <= LONGEST_VECTOR:
        with suppress(Exception):
            return tuple([float(+entry) for entry in value])
        parts = [vector(part) for part in value] if len(value) <= 2 else [None]
        return None if None in parts else tuple(a for part in parts for a in part or ())
    if hasattr(type(value), "__array__"):
        with suppress(Exception):
            if 0 < value.size == max(value.shape, default=1) <= LONGEST_VECTOR:
                return tuple(np.asarray(value, float).ravel().tolist())
    return None


def parts(value: Any) -> Iterator[tuple[str, Any]]:
    """The items of a small collection or of a program's object, each with its source."""
    if isinstance(value, tuple | list | dict) and len(value) <= 12:
        items = value.items() if isinstance(value, dict) else enumerate(value)
        yield from ((f"[{key!r}]", item) for key, item in items)
    elif _is_own_object(value):
        yield from ((f".{name}", item) for name, item in vars(value).items())


def tables(values: Iterable[Any]) -> list[Matrix]:
    """For each number of rows, all the columns of that length in the values, side by side."""
    found: dict[int, list[Matrix]] = defaultdict(list)
    seen: dict[int, object] = {}
    for depth in range(3):
        values = [seen.setdefault(id(value), value) for value in values if id(value) not in seen]
        for matrix in (m for value in values if (m := _matrix(value)) is not None):
            for each in (matrix, matrix.T):
                if len(each) >= max(FEWEST_ROWS, each.shape[1] / 8):
                    found[len(each)].append(each)
        values = [part for value in values for _, part in parts(value)] if depth < 2 else []
    return [np.hstack(blocks) for blocks in found.values()]


def _is_own_object(value: object) -> bool:
    """Whether its class was instrumented, or has no methods that could have been."""
    methods = (getattr(each, "__globals__", None) for each in vars(type(value)).values())
    is_own = any(WATCHER in names for names in methods if isinstance(names, dict))
    return hasattr(value, "__dict__") and (is_own or type(value).__module__ == "__main__")


def _matrix(value: Any) -> Matrix | None:
    """A row for each item of a collection. A column of two words counts as labels 0 and 1."""
    with suppress(
        Exception
    ):  # Anything may be in a variable, and converting it may raise anything.
        if isinstance(value, dict):
            value = list(value.items())
        if hasattr(type(value), "__array__"):
            cells = np.asarray(value)
        elif isinstance(value, list | tuple) and len(value) >= FEWEST_ROWS:
            if len(value) * len(list(_cells(value[0]))) > LARGEST_TABLE:
                return None
            cells = np.array([list(_cells(row)) for row in value], object)
        else:
            return None
        if cells.dtype == object and cells.ndim == 1 and cells.size:
            cells = np.array([list(_cells(row)) for row in cells], object)
        if cells.ndim and 0 < cells.size <= LARGEST_TABLE:
            cells = cells.reshape(len(cells), -1)
            if cells.dtype.kind in "fiub":
                return cells.astype(float)
            return np.column_stack([_numbers(column) for column in cells.T])
    return None


def _cells(row: Any) -> Iterator[object]:
    if isinstance(row, float | int | str):
        yield row
    elif hasattr(type(row), "__array__"):
        array = np.asarray(row)
        yield from _cells(array.tolist()) if array.dtype == object else array.ravel().tolist()
    elif isinstance(row, list | tuple):
        for item in row:
            yield from _cells(item)
    else:
        for _, item in parts(row):
            yield from _cells(item)


def _numbers(column: NDArray[Any]) -> Matrix:
    try:
        return column.astype(float)
    except (TypeError, ValueError):
        return np.unique(column.astype(str), return_inverse=True)[1].astype(float)
