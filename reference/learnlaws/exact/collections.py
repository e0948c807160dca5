"""Collections as people pass them: lists, iterators, numpy arrays and pandas objects.

Each is read as the plain list or dict that it stands for, or is refused with the reason.
"""

import reprlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar, cast

from learnlaws.exact.finite import Symbolic, each, size
from learnlaws.exact.numbers import Number, NumberLike, non_negative

S = TypeVar("S")
T = TypeVar("T")

MAX_ITERATED = 10**7


def listed(values: Iterable[T], name: str) -> Sequence[T]:
    """The values, in a list that can be read twice. Those of a data frame are its rows."""
    if isinstance(values, (list, tuple, Symbolic)):
        return cast("Sequence[T]", values)
    if isinstance(values, Mapping):
        raise ValueError(f"{name} must be a sequence, not a mapping, whose keys would be read")
    given: Any = values
    if hasattr(given, "columns") and hasattr(given, "items"):
        columns = [listed(column, name) for _, column in given.items()]
        return [cast(T, list(row)) for row in zip(*columns, strict=True)]
    if hasattr(given, "to_numpy") and getattr(getattr(given, "dtype", None), "kind", "") == "f":
        given = given.to_numpy()  # pandas would widen a float32 0.2 to 0.20000000298
    try:
        items = iter(given)
    except TypeError:
        raise ValueError(f"{name} must be a sequence, not {reprlib.repr(values)}") from None
    if items is not given:
        return list(items)
    found = list(islice(items, MAX_ITERATED + 1))  # An iterator may be endless.
    if len(found) > MAX_ITERATED:
        raise ValueError(f"{name}: an iterator may give at most {MAX_ITERATED:,} values")
    return found


def members(values: Iterable[T], name: str) -> Sequence[T]:
    """`listed`, for a set of choices, which may be the keys of a mapping."""
    return listed(values.keys() if isinstance(values, Mapping) else values, name)


def in_order(values: Iterable[T], name: str) -> Sequence[T]:
    """`listed`, for values that are matched with others by their position."""
    if isinstance(values, (set, frozenset)):
        raise ValueError(f"{name} must be a sequence, not a set, which has no order")
    return listed(values, name)


def vector(values: Iterable[T], name: str) -> Sequence[T]:
    """`in_order`, for numbers: the string "10" is not the numbers 1 and 0."""
    if isinstance(values, (str, bytes)):
        raise ValueError(f"{name} must be a sequence of numbers, not {reprlib.repr(values)}")
    return in_order(values, name)


def pairs_in(sample: Iterable[tuple[S, T]], name: str = "the sample") -> Sequence[tuple[S, T]]:
    """The pairs (x, y) of a sample that is not empty."""
    pairs = each(_pair, listed(sample, name))
    if size(pairs) == 0:
        raise ValueError(f"{name} is empty")
    return pairs


def mapped(given: Mapping[S, T], name: str) -> Mapping[S, T]:
    """A mapping, or a series whose index has no repeats."""
    if isinstance(given, (Mapping, Symbolic)):
        return given
    result: dict[S, T] = {}
    for key, value in _items(given, name):
        if key in result:
            raise ValueError(f"{name} has two values for {key!r}")
        result[key] = value
    return result


def masses_in(given: Mapping[S, NumberLike], what: str = "mass") -> dict[S, Number]:
    """Exact masses, none negative. Those that a series gives for one key are added up."""
    masses: dict[S, Number] = {}
    for key, value in _items(given, f"the {what}es"):
        try:
            mass = non_negative(value, what)
        except ValueError:  # The key is worded only now: its repr can be long.
            mass = non_negative(value, f"the {what} of {key!r}")
        masses[key] = masses[key] + mass if key in masses else mass
    return masses


def as_key(value: object) -> object:
    """The value with its lists and arrays as tuples, which are compared whole and can be keys."""
    if isinstance(value, list | tuple) or is_array(value):
        return tuple(map(as_key, listed(cast(Iterable[object], value), "a value")))
    return value


def is_array(value: object) -> bool:
    """An array, a series or a data frame, with at least one dimension."""
    return bool(getattr(value, "ndim", 0))


def _pair(example: tuple[S, T]) -> tuple[S, T]:
    if type(example) is not tuple and not isinstance(example, str | Mapping | set | frozenset):
        example = tuple(listed(example, "an example (x, y)"))  # type: ignore[assignment]
    if type(example) is not tuple or len(example) != 2:
        raise ValueError(
            f"an example must be a pair (x, y), not {reprlib.repr(example)}; "
            "zip(X, y) makes a sample of two arrays"
        )
    return example


def _items(given: Mapping[S, T], name: str) -> Iterable[tuple[S, T]]:
    if isinstance(given, Mapping):
        return given.items()
    if getattr(given, "ndim", None) != 1 or not hasattr(given, "keys"):
        raise ValueError(f"{name} must be a mapping, not a {type(given).__name__}")
    return zip(given.keys(), listed(given, name), strict=True)
