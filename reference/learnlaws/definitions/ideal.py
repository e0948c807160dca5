"""The ideal mini-target: every prediction that minimises the expected error at one x."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Protocol, cast, overload, runtime_checkable

from learnlaws.definitions.costs import ACCEPT, REJECT, Costs
from learnlaws.definitions.distribution import Distribution, T, checked, mean
from learnlaws.definitions.errors import (
    Pinball,
    PointwiseError,
    Y,
    Yhat,
    absolute,
    squared,
    zero_one,
)
from learnlaws.definitions.risk import Example, X, expected_error
from learnlaws.definitions.targets import conditional, marginal
from learnlaws.exact.collections import members
from learnlaws.exact.finite import as_set, each, first, greatest, least, size, table, those
from learnlaws.exact.labels import as_label
from learnlaws.exact.numbers import Number, NumberLike, number, probability


@dataclass(frozen=True)
class Interval:
    """All numbers from `low` to `high`, both included.

    >>> 1.5 in Interval(Fraction(1), Fraction(2))
    True
    """

    low: Number
    high: Number

    def __post_init__(self) -> None:
        vars(self).update(low=number(self.low, "`low`"), high=number(self.high, "`high`"))

    def __contains__(self, value: object) -> bool:
        return self.low <= number(value) <= self.high


@runtime_checkable
class KnowsMinimisers(Protocol):
    """A pointwise error that gives its own ideal predictions, as the surrogate losses do."""

    def minimisers(self, labels: Distribution[int]) -> Interval:
        """Every prediction of least expected error."""


def modes(labels: Distribution[T]) -> frozenset[T]:
    """Every y with the greatest P(y).

    >>> sorted(modes(Distribution({"a": 2, "b": 2, "c": 1})))
    ['a', 'b']
    """
    chance = checked(labels).map(as_label)
    most = greatest(each(chance, chance.masses))
    return as_set(those(lambda y: chance(as_label(y)) == most, labels.masses))


def quantiles(labels: Distribution[T], tau: NumberLike) -> Interval:
    """Every q with P(y ≤ q) ≥ τ and P(y ≥ q) ≥ 1 - τ, from the least y to the greatest.

    So τ = 0 gives the least value that has weight, and τ = 1 the greatest.

    >>> quantiles(Distribution({1: 0.10, 2: 0.35, 3: 0.15, 4: 0.40}), 0.45)
    Interval(low=Fraction(2, 1), high=Fraction(3, 1))
    """
    level = probability(tau, "tau")
    exactly = checked(labels).map(number)
    at_most = exactly.cumulative()
    return Interval(
        low=least(those(lambda y: at_most[y] >= level, at_most)),
        high=greatest(those(lambda y: at_most[y] - exactly(y) <= level, at_most)),
    )


def medians(labels: Distribution[T]) -> Interval:
    """Every m with P(y ≤ m) ≥ 1/2 and P(y ≥ m) ≥ 1/2.

    >>> medians(Distribution({1: 1, 2: 1, 5: 2}))
    Interval(low=Fraction(2, 1), high=Fraction(5, 1))
    """
    return quantiles(labels, Fraction(1, 2))


@overload
def ideal(error: Costs, labels: Distribution[int]) -> frozenset[int]: ...
@overload  # Of the errors with a known minimiser, only `zero_one` takes labels of any type.
def ideal(error: PointwiseError[object, object], labels: Distribution[Y]) -> frozenset[Y]: ...
@overload
def ideal(
    error: PointwiseError[Yhat, Y], labels: Distribution[Y], candidates: Iterable[Yhat]
) -> frozenset[Yhat]: ...
@overload
def ideal(
    error: PointwiseError[Yhat, Y],
    labels: Distribution[Y],
    candidates: Iterable[Yhat] | None = None,
) -> frozenset[Yhat] | Interval: ...
def ideal(
    error: PointwiseError[Yhat, Y],
    labels: Distribution[Y],
    candidates: Iterable[Yhat] | None = None,
) -> frozenset[object] | Interval:
    """argmin over predictions of Σ P(y|x) e(prediction, y), with its ties.

    The minimum is over `candidates` if they are given, and a user's own error needs them.
    A `Pinball` at τ = 0 or 1 also ties beyond the range of the labels; that part is left out.

    >>> labels = Distribution({1: 0.2, 2: 0.7, 3: 0.1})
    >>> ideal(zero_one, labels), 1.9 in ideal(squared, labels)
    (frozenset({2}), True)
    >>> ideal(lambda prediction, y: int(prediction < y), labels, candidates=[1, 2, 3])
    frozenset({3})
    """
    if candidates is None:
        if error is zero_one:
            return modes(labels)
        if error is squared:
            return Interval(mean(labels), mean(labels))
        if error is absolute:
            return medians(labels)
        if isinstance(error, Pinball):
            return quantiles(labels, error.tau)
        if isinstance(error, KnowsMinimisers) and not isinstance(error, type):
            return error.minimisers(cast(Distribution[int], labels))
        if not isinstance(error, Costs):
            raise ValueError("this error has no known minimiser: give the candidates to compare")
        candidates = cast(Iterable[Yhat], (ACCEPT, REJECT))
    choices = members(candidates, "the candidates")
    if size(choices) == 0:
        raise ValueError("there are no candidates to compare")
    expected = table(lambda c: expected_error(error, c, labels), choices)
    best = least(expected.values())
    return as_set(those(lambda c: expected[c] == best, choices))


def bayes_error(
    error: PointwiseError[Yhat, Y],
    pairs: Distribution[Example[X, Y]],
    candidates: Iterable[Yhat] | None = None,
) -> Number:
    """E_out of an ideal target: Σ P(x) min over predictions of Σ P(y|x) e(prediction, y).

    >>> bayes_error(zero_one, Distribution({("a", +1): 7, ("a", -1): 3, ("b", -1): 10}))
    Fraction(3, 20)
    """
    target = conditional(pairs)
    choices = None if candidates is None else members(candidates, "the candidates")

    def least_error(x: X) -> Number:
        labels = target(x)
        best = ideal(error, labels, choices)
        any_of_them = cast(Yhat, best.low) if isinstance(best, Interval) else first(best)
        return expected_error(error, any_of_them, labels)

    return marginal(pairs).expect(least_error)
