"""Reading collections: lists, iterators, numpy arrays and pandas objects.

Each is converted to a plain list or dict, or refused with the reason.
"""

import reprlib
from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any, TypeVar, cast

from learnlaws.exact.finite import Symbolic, as_set, as_tuple, each, size, table, total
from learnlaws.exact.numbers import Number, NumberLike, exact, is_missing, non_negative, number

S = TypeVar("S")
T = TypeVar("T")

MAX_ITERATED = 10**7

_SOLVER_ROUNDING = 1e-14  # how far a solver's probability may be from a simple fraction
_SOLVER_TOLERANCE = 1e-9  # how far its probabilities may be from adding up to 1, or below 0


def listed(values: Iterable[T], name: str) -> Sequence[T]:
    """The values, in a list that can be read twice. Those of a data frame are its rows."""
    if isinstance(values, (list, tuple)):
        return values
    if isinstance(values, Mapping):
        raise ValueError(f"{name} must be a sequence, not a mapping, whose keys would be read")
    if isinstance(values, Symbolic):
        return each(lambda value: value, values)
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


def numbers_in(values: Iterable[NumberLike], name: str) -> tuple[Number, ...]:
    """A vector of exact numbers."""
    if type(values) is tuple and set(map(type, values)) == {Fraction}:
        return values
    entry = f"an entry of {name}"
    return as_tuple(each(lambda value: number(value, entry), vector(values, name)))


def as_row(x: Iterable[T]) -> tuple[T, ...]:
    """Feature values as a tuple."""
    return tuple(map(native, in_order(x, "a row of features")))


def set_of(values: Iterable[T], name: str) -> frozenset[T]:
    """The values as a set. One string, or a boolean mask, is refused."""
    if isinstance(values, frozenset):
        return values
    if isinstance(values, str) or getattr(values, "dtype", None) == "bool":
        raise ValueError(f"give the set of {name}, not one name or a mask")
    return as_set(listed(values, f"the {name}"))


def mixture(strategy: Iterable[NumberLike], name: str) -> list[Number]:
    """Probabilities that add up to 1. In floats, a solver's rounding errors are corrected."""
    given = vector(strategy, name)
    chances = [_corrected(p, f"a probability in {name}") for p in given]
    mass = total(chances)
    if not isinstance(mass, Fraction):
        return chances
    if abs(mass - 1) > (_SOLVER_TOLERANCE if any(isinstance(p, float) for p in given) else 0):
        raise ValueError(f"the probabilities in {name} must add up to 1, not {mass}")
    return [p / mass for p in chances]


def _corrected(p: NumberLike, name: str) -> Number:
    """1/3 for a solver's 0.33333333333333337, and 0 for its -1e-17."""
    if isinstance(p, float) and p >= -_SOLVER_TOLERANCE:
        simple = exact(p, name).limit_denominator(10**5)
        if p < 0 or abs(simple - p) <= _SOLVER_ROUNDING:
            return simple
    return non_negative(p, name)


def pairs_in(sample: Iterable[tuple[S, T]], name: str = "the sample") -> Sequence[tuple[S, T]]:
    """The pairs (x, y) of a sample that is not empty."""
    pairs = each(_pair, listed(sample, name))
    if size(pairs) == 0:
        raise ValueError(f"{name} is empty")
    return pairs


def mapped(given: Mapping[S, T], name: str) -> Mapping[S, T]:
    """A mapping, or a series whose index has no repeats."""
    if isinstance(given, (dict, Mapping)):
        return given
    result: dict[S, T] = {}
    for key, value in _items(given, name):
        if key in result:
            raise ValueError(f"{name} has two values for {key!r}")
        result[key] = value
    return result


def numbers_by_key(given: Mapping[S, NumberLike], name: str) -> dict[S, Number]:
    """A mapping with exact values."""
    values, entry = mapped(given, name), f"a value of {name}"
    return table(lambda key: number(values[key], entry), values)


def masses_in(given: Mapping[S, NumberLike], what: str = "mass") -> dict[S, Number]:
    """Exact masses, none negative. Those that a series gives for one key are added up."""
    masses: dict[S, Number] = {}
    for key, value in _items(given, f"the {what}es"):
        try:
            mass = non_negative(value, what)
        except ValueError:  # Only now is the key formatted: its repr can be long.
            mass = non_negative(value, f"the {what} of {key!r}")
        masses[key] = masses[key] + mass if key in masses else mass
    return masses


def divided(masses: Mapping[S, Number], by: Number) -> dict[S, Number]:
    """The nonzero masses over `by`. A number that is repeated, as in a file, is divided once."""
    distinct = {id(mass): mass for mass in masses.values()}
    quotients = {key: mass / by for key, mass in distinct.items() if mass != 0}
    return {t: quotients[id(mass)] for t, mass in masses.items() if id(mass) in quotients}


def non_negatives(given: Mapping[S, NumberLike], what: str) -> dict[Hashable, Number]:
    """Exact values, none negative. A message calls one `what`, followed by its key."""
    return {
        key: v if type(v) is Fraction and v.numerator >= 0 else non_negative(v, f"{what} {key!r}")
        for key, v in given.items()
    }


def is_array(value: object) -> bool:
    """An array, a series or a data frame, with at least one dimension."""
    return bool(getattr(value, "ndim", 0))


def native(value: T) -> T:
    """A scalar of numpy as one of Python, which is equal and prints plainly."""
    scalar: Any = value
    is_numpy = getattr(value, "shape", None) == () and scalar.dtype.kind in (
        "b",
        "i",
        "u",
        "f",
        "U",
    )
    plain: T = scalar.item() if is_numpy and not is_missing(value) else value
    return plain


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
