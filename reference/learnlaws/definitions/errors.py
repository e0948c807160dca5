"""Pointwise errors: e(prediction, truth), the price of one prediction."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import SupportsFloat, TypeAlias, TypeVar

from learnlaws.exact.labels import as_label
from learnlaws.exact.numbers import ONE, ZERO, Number, NumberLike, number, probability

Yhat = TypeVar("Yhat")  # a prediction: it may be 1.9 where every label is whole
Y = TypeVar("Y")  # a true label

PointwiseError: TypeAlias = Callable[[Yhat, Y], NumberLike]
"""Any function of (prediction, truth) will do, a user's own included."""

NumericError: TypeAlias = PointwiseError[SupportsFloat, SupportsFloat]
"""An error on numbers: `zero_one`, `squared`, `absolute`, any `Pinball` and any `Costs`."""


def zero_one(prediction: object, truth: object) -> Number:
    """e = 1 if prediction ≠ truth, else 0. Labels may be of any type.

    So -1 is not 0. For signs against the labels 0 and 1, use `Costs(fp=1, fn=1)`.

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
