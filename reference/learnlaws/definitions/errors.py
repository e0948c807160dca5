"""Pointwise errors: e(prediction, truth), the price of one prediction."""

from collections.abc import Callable, Hashable
from decimal import Decimal
from numbers import Real
from typing import SupportsFloat, TypeAlias, TypeVar

from learnlaws.definitions.arithmetic import ONE, ZERO, Number, NumberLike, exact, number

Yhat = TypeVar("Yhat")  # a prediction: it may be 1.9 where every label is whole
Y = TypeVar("Y")  # a true label

PointwiseError: TypeAlias = Callable[[Yhat, Y], NumberLike]
"""Any function of (prediction, truth) will do, a user's own included."""

NumericError: TypeAlias = PointwiseError[SupportsFloat, SupportsFloat]
"""An error on numbers: `zero_one`, `squared`, `absolute` and any `Costs` are all one."""


def as_label(value: object) -> Hashable:
    """A number is the same label however it is written; anything else stands for itself.

    >>> as_label(0.2), as_label("spam")
    (Fraction(1, 5), 'spam')
    """
    return exact(value, "a label") if isinstance(value, Real | Decimal) else value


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
