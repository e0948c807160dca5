"""Finite probability distributions."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from learnlaws.definitions.arithmetic import ZERO, Number, NumberLike, non_negative, number
from learnlaws.definitions.display import html_table

T = TypeVar("T")
U = TypeVar("U")
T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True)
class Distribution(Generic[T_co]):
    """P(t) = mass(t) / Σ mass. Masses are probabilities or counts; a mass of 0 is left out.

    >>> Distribution({"heads": 3, "tails": 1, "edge": 0})
    Distribution({'heads': '3/4', 'tails': '1/4'})
    """

    masses: Mapping[T_co, Number]

    def __init__(self, masses: Mapping[T_co, NumberLike]) -> None:
        given = {t: non_negative(mass, f"the mass of {t!r}") for t, mass in masses.items()}
        if any(t != t for t in given):
            raise ValueError("an outcome must not be NaN")
        total = sum(given.values(), ZERO)
        if total == 0:
            raise ValueError("a distribution needs an outcome of positive mass")
        object.__setattr__(self, "masses", {t: m / total for t, m in given.items() if m != 0})

    def __call__(self, outcome: object) -> Number:
        """P(outcome).

        >>> Distribution({1: 0.2, 2: 0.8})(1)
        Fraction(1, 5)
        """
        return self.masses.get(outcome, ZERO)  # type: ignore[arg-type]  # as `in`, any key

    def expect(self, f: Callable[[T_co], NumberLike]) -> Number:
        """E f = Σ P(t) f(t). Of an event, that is its probability.

        >>> Distribution({1: 0.2, 2: 0.7, 3: 0.1}).expect(lambda y: y)
        Fraction(19, 10)
        """
        return sum((p * number(f(t)) for t, p in self.masses.items()), ZERO)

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

    def __hash__(self) -> int:
        return hash(frozenset(self.masses.items()))

    def __repr__(self) -> str:
        return f"Distribution({ {t: str(p) for t, p in self.masses.items()} })"

    def _repr_html_(self) -> str:
        return html_table(("outcome", "probability"), self.masses.items())


def empirical(sample: Iterable[T]) -> Distribution[T]:
    """P(t) = the share of the sample that is t.

    >>> empirical("aab")
    Distribution({'a': '2/3', 'b': '1/3'})
    """
    counts = Counter(sample)
    if not counts:
        raise ValueError("the sample is empty")
    return Distribution(counts)


def mean(distribution: Distribution[T]) -> Number:
    """E y = Σ P(y) y.

    >>> mean(Distribution({0: 3, 1: 1}))
    Fraction(1, 4)
    """
    return distribution.expect(number)


def variance(distribution: Distribution[T]) -> Number:
    """Var y = E (y - E y)².

    >>> variance(Distribution({0: 3, 1: 1}))
    Fraction(3, 16)
    """
    centre = mean(distribution)
    return distribution.expect(lambda y: (number(y) - centre) * (number(y) - centre))
