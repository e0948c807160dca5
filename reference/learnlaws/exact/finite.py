"""The operations on finite collections in which the formulas are written: Σ, argmin and the like.

Each is plain Python. Each also takes a `Symbolic` collection, whose size is unknown,
so a formula that touches its rows in no other way can be proved for every size.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from fractions import Fraction
from functools import lru_cache
from itertools import starmap
from math import lcm, prod
from operator import mul
from typing import TypeVar, cast

from learnlaws.display.numerals import printable
from learnlaws.exact.numbers import ONE, ZERO, Number

S = TypeVar("S")
T = TypeVar("T")
U = TypeVar("U")


class Symbolic:
    """A collection in a proof. It cannot be iterated, measured with `len` or sliced.

    To `isinstance` it is also the list, tuple, range, set or dict that it stands for.
    """

    @abstractmethod
    def apply(self, operation: Callable[..., T], *arguments: object) -> T:
        """What `operation`, a function of this module, gives for these arguments."""


def total(terms: Iterable[Number | int]) -> Number:
    """Σ terms.

    >>> total([Fraction(1, 4), Fraction(1, 4), Fraction(1, 3)])
    Fraction(5, 6)
    """
    if isinstance(terms, Symbolic):
        return terms.apply(total)
    # Fractions with one denominator are added as integers, which is much faster.
    numerators: dict[int, int] = {}
    others: list[Number | int] = []
    for term in terms:
        if type(term) is Fraction:
            n, d = term.as_integer_ratio()
            numerators[d] = numerators.get(d, 0) + n
        else:
            others.append(term)
    common = lcm(*numerators)
    result: Number = Fraction(sum(n * (common // d) for d, n in numerators.items()), common)
    return printable(result + sum(others) if others else result)


def product(factors: Iterable[Number]) -> Number:
    """Π factors, of which there are a known number.

    >>> product([]), product([Fraction(1, 2), Fraction(1, 3)])
    (Fraction(1, 1), Fraction(1, 6))
    """
    return printable(prod(factors, start=ONE))


def size(items: Sized) -> int:
    """N, the number of items."""
    return items.apply(size) if isinstance(items, Symbolic) else len(items)


def indices(items: Sized) -> Sequence[int]:
    """0, 1, ..., N - 1."""
    return items.apply(indices) if isinstance(items, Symbolic) else range(len(items))


def each(f: Callable[[T], U], items: Iterable[T]) -> list[U]:
    """f(t), for each item t."""
    return items.apply(each, f) if isinstance(items, Symbolic) else list(map(f, items))


def each_pair(f: Callable[[S, T], U], left: Iterable[S], right: Iterable[T]) -> list[U]:
    """f(s_n, t_n), for each n."""
    if isinstance(left, Symbolic):
        return left.apply(each_pair, f, right)
    return list(starmap(f, zip(left, right, strict=True)))


def dot(left: Iterable[Number | int], right: Iterable[Number | int]) -> Number:
    """Σ s_n t_n."""
    return total(each_pair(mul, left, right))


def those(test: Callable[[T], object], items: Iterable[T]) -> list[T]:
    """The items that pass the test."""
    return items.apply(those, test) if isinstance(items, Symbolic) else list(filter(test, items))


def argmin(f: Callable[[T], Number], items: Iterable[T]) -> T:
    """The first item t with the least f(t)."""
    return items.apply(argmin, f) if isinstance(items, Symbolic) else min(items, key=f)


def first(items: Iterable[T]) -> T:
    """The first item."""
    return argmin(lambda _: ZERO, items)


def least(values: Iterable[Number]) -> Number:
    """min values."""
    return argmin(lambda value: value, values)


def greatest(values: Iterable[Number]) -> Number:
    """max values."""
    return argmin(lambda value: -value, values)


def some(test: Callable[[T], object], items: Iterable[T]) -> bool:
    """Whether any item passes the test."""
    return items.apply(some, test) if isinstance(items, Symbolic) else any(map(test, items))


def prepended(head: T, items: Iterable[T]) -> list[T]:
    """`head`, and then the items."""
    return items.apply(prepended, head) if isinstance(items, Symbolic) else [head, *items]


def repeated(items: Iterable[T], counts: Iterable[int]) -> list[T]:
    """Item n, counts[n] times over."""
    if isinstance(items, Symbolic):
        return items.apply(repeated, counts)
    return [t for t, count in zip(items, counts, strict=True) for _ in range(count)]


def as_tuple(items: Iterable[T]) -> tuple[T, ...]:
    """The items as a tuple."""
    return items.apply(as_tuple) if isinstance(items, Symbolic) else tuple(items)


def as_set(items: Iterable[T]) -> frozenset[T]:
    """The items as a set."""
    return items.apply(as_set) if isinstance(items, Symbolic) else frozenset(items)


def table(f: Callable[[T], U], keys: Iterable[T]) -> dict[T, U]:
    """The mapping from each key t to f(t)."""
    return keys.apply(table, f) if isinstance(keys, Symbolic) else {t: f(t) for t in keys}


def entry(key: T, value: U) -> dict[T, U]:
    """The mapping from this one key to this value."""
    return key.apply(entry, value) if isinstance(key, Symbolic) else {key: value}


def lazy_table(f: Callable[[T], U], entries: int) -> Callable[[T], U]:
    """`table`, for keys that are not known in advance. It keeps the last `entries` used."""
    return cast("Callable[[T], U]", lru_cache(entries)(f))


def transposed(rows: Mapping[T, Mapping[T, U]]) -> dict[T, dict[T, U]]:
    """columns[t][s] = rows[s][t], for a square table that may have gaps."""
    if isinstance(rows, Symbolic):
        return rows.apply(transposed)
    columns: dict[T, dict[T, U]] = {t: {} for t in rows}
    for s, row in rows.items():
        for t, value in row.items():
            columns[t][s] = value
    return columns
