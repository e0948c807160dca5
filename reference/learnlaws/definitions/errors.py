"""Pointwise errors: e(prediction, truth), the price of one prediction."""

from collections.abc import Callable
from numbers import Real
from typing import Any, TypeAlias

from learnlaws.definitions.arithmetic import ONE, ZERO, Number, NumberLike, exact, number

PointwiseError: TypeAlias = Callable[[Any, Any], NumberLike]
"""Any function of (prediction, truth) will do, a user's own included."""


def zero_one(prediction: object, truth: object) -> Number:
    """e = 1 if prediction ≠ truth, else 0. Labels may be of any type.

    >>> zero_one("spam", "ham"), zero_one(2, 2.0)
    (Fraction(1, 1), Fraction(0, 1))
    """
    if isinstance(prediction, Real):
        prediction = exact(prediction, "a prediction")
    if isinstance(truth, Real):
        truth = exact(truth, "a label")
    return ZERO if prediction == truth else ONE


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
