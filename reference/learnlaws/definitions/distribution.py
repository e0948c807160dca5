"""Finite probability distributions."""

from collections.abc import Callable, Iterable, Mapping
from itertools import accumulate
from typing import TypeVar

from learnlaws.exact.collections import masses_in
from learnlaws.exact.finite import dot, each, total
from learnlaws.exact.labels import counted
from learnlaws.exact.numbers import ZERO, Number, NumberLike, is_missing, number
from learnlaws.exact.results import Masses

T = TypeVar("T")
U = TypeVar("U")
T_co = TypeVar("T_co", covariant=True)


class Distribution(Masses[T_co]):
    """P(t) = mass(t) / Σ mass. Masses are probabilities or counts; a mass of 0 is left out.

    >>> Distribution({"heads": 3, "tails": 1, "edge": 0})
    Distribution({'heads': '3/4', 'tails': '1/4'})
    """

    def __init__(self, masses: Mapping[T_co, NumberLike]) -> None:
        given = masses_in(masses)
        if any(map(is_missing, given)):
            raise ValueError("an outcome must not be NaN")
        mass = total(given.values())
        if mass == 0:
            raise ValueError("a distribution needs an outcome of positive mass")
        Masses.__init__(self, {t: m / mass for t, m in given.items() if m != 0})

    def __call__(self, outcome: object) -> Number:
        """P(outcome).

        >>> Distribution({1: 0.2, 2: 0.8})(1)
        Fraction(1, 5)
        """
        return self._mass_of(outcome)

    def expect(self, f: Callable[[T_co], NumberLike]) -> Number:
        """E f = Σ P(t) f(t). Of an event, that is its probability.

        >>> Distribution({1: 0.2, 2: 0.7, 3: 0.1}).expect(lambda y: y)
        Fraction(19, 10)
        """
        return dot(self.masses.values(), each(lambda t: number(f(t)), self.masses))

    def map(self, f: Callable[[T_co], U]) -> "Distribution[U]":
        """The distribution of f(t): P(u) = Σ P(t) over all t with f(t) = u.

        >>> Distribution({-1: 1, 0: 1, 1: 1}).map(abs)
        Distribution({1: '2/3', 0: '1/3'})
        """
        masses: dict[U, Number] = {}
        for t, p in self.masses.items():
            u = f(t)
            masses[u] = masses.get(u, ZERO) + p
        return Distribution(masses)

    def given(self, f: Callable[[T_co], U]) -> "dict[U, Distribution[T_co]]":
        """For each u that f(t) can be, P(t | f(t) = u).

        >>> Distribution({-1: 1, 0: 1, 1: 3}).given(abs)[1]
        Distribution({-1: '1/4', 1: '3/4'})
        """
        parts: dict[U, dict[T_co, Number]] = {}
        for t, p in self.masses.items():
            parts.setdefault(f(t), {})[t] = p
        return {u: Distribution(part) for u, part in parts.items()}

    def cumulative(self: "Distribution[Number]") -> dict[Number, Number]:
        """For each outcome y, the probability of an outcome that is at most y.

        >>> Distribution({2: 3, 1: 1}).cumulative()
        {1: Fraction(1, 4), 2: Fraction(1, 1)}
        """
        outcomes = sorted(self.masses)
        return dict(zip(outcomes, accumulate(map(self, outcomes)), strict=True))


def empirical(sample: Iterable[T]) -> Distribution[T]:
    """P(t) = the share of the sample that is t.

    >>> empirical("aab")
    Distribution({'a': '2/3', 'b': '1/3'})
    """
    counts = counted(sample)
    if not counts:
        raise ValueError("the sample is empty")
    return Distribution(counts)


def checked(distribution: Distribution[T]) -> Distribution[T]:
    """The distribution itself. A sample or a table of masses in its place is refused."""
    if not isinstance(distribution, Distribution):
        raise ValueError(
            f"expected a Distribution, not a {type(distribution).__name__}: "
            "Distribution(masses) makes one of a table, and empirical(sample) of a sample"
        )
    return distribution


def mean(distribution: Distribution[T]) -> Number:
    """E y = Σ P(y) y.

    >>> mean(Distribution({0: 3, 1: 1}))
    Fraction(1, 4)
    """
    return checked(distribution).expect(number)


def variance(distribution: Distribution[T]) -> Number:
    """Var y = E (y - E y)².

    >>> variance(Distribution({0: 3, 1: 1}))
    Fraction(3, 16)
    """
    centre = mean(distribution)
    return distribution.expect(lambda y: (number(y) - centre) * (number(y) - centre))
