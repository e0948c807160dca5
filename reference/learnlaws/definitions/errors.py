"""Pointwise errors: e(prediction, truth), the price of one prediction."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import SupportsFloat, TypeAlias, TypeVar, cast

from learnlaws.exact.collections import is_array, listed
from learnlaws.exact.numbers import (
    ONE,
    ZERO,
    Number,
    NumberLike,
    exact,
    is_missing,
    number,
    probability,
)

Yhat = TypeVar("Yhat")  # a prediction: it may be 1.9 where every label is whole
Y = TypeVar("Y")  # a true label

PointwiseError: TypeAlias = Callable[[Yhat, Y], NumberLike]
"""Any function of (prediction, truth) will do, a user's own included."""

NumericError: TypeAlias = PointwiseError[SupportsFloat, SupportsFloat]
"""An error on numbers: `zero_one`, `squared`, `absolute`, any `Pinball` and any `Costs`."""


def as_label(value: object) -> Hashable:
    """A number is the same label however it is written; anything else stands for itself.

    A list or an array is a tuple of labels or, with one entry, as in a column, that label.

    >>> as_label(0.2), as_label("spam")
    (Fraction(1, 5), 'spam')
    """
    if isinstance(value, str):
        return value
    if isinstance(value, (int, Real, Decimal)):
        return number(value, "a label")
    if isinstance(value, tuple | list) or is_array(value):
        parts = tuple(map(as_label, listed(cast(Iterable[object], value), "a label")))
        return parts[0] if len(parts) == 1 and not isinstance(value, tuple) else parts
    if is_missing(value):
        raise ValueError(f"a label must not be missing, but is {value!r}")
    is_number = getattr(getattr(value, "dtype", None), "kind", None) in ("b", "i", "u", "f")
    return exact(value, "a label") if is_number else value


def zero_one(prediction: object, truth: object) -> Number:
    """e = 1 if prediction ≠ truth, else 0. Labels may be of any type.

    >>> zero_one("spam", "ham"), zero_one(2, 2.0)
    (Fraction(1, 1), Fraction(0, 1))
    """
    return ZERO if as_label(prediction) == as_label(truth) else ONE


def squared(prediction: NumberLike, truth: NumberLike) -> Number:
    """e = (prediction - truth)².

    >>> squared(1.9, 2)
    Fraction(1, 100)
    """
    gap = number(prediction, "a prediction") - number(truth, "a label")
    return gap * gap


def absolute(prediction: NumberLike, truth: NumberLike) -> Number:
    """e = |prediction - truth|.

    >>> absolute(1.9, 2)
    Fraction(1, 10)
    """
    return abs(number(prediction, "a prediction") - number(truth, "a label"))


@dataclass(frozen=True)
class Pinball:
    """e = τ (truth - prediction) if the truth is the greater, else (1 - τ)(prediction - truth).

    >>> Pinball(0.9)(prediction=1, truth=3), Pinball(0.9)(prediction=3, truth=1)
    (Fraction(9, 5), Fraction(1, 5))
    """

    tau: Number

    def __init__(self, tau: NumberLike) -> None:
        object.__setattr__(self, "tau", probability(tau, "tau"))

    def __call__(self, prediction: NumberLike, truth: NumberLike) -> Number:
        shortfall = number(truth, "a label") - number(prediction, "a prediction")
        return self.tau * shortfall if shortfall > 0 else (1 - self.tau) * -shortfall
