"""The cost matrix of a binary decision, where +1 is accept and -1 is reject."""

from dataclasses import dataclass
from typing import SupportsFloat

from learnlaws.exact.numbers import ZERO, Number, NumberLike, non_negative, sign_label

ACCEPT, REJECT = +1, -1


@dataclass(frozen=True)
class Costs:
    """e(+1, -1) = false_accept, e(-1, +1) = false_reject, and a right decision is free.

    The two are given by name, because texts differ on whether the truth runs along the
    rows or the columns of the matrix.

    >>> Costs(false_accept=1000, false_reject=1)(prediction=+1, truth=-1)
    Fraction(1000, 1)
    """

    false_accept: Number
    false_reject: Number

    def __init__(self, *, false_accept: NumberLike, false_reject: NumberLike) -> None:
        object.__setattr__(self, "false_accept", non_negative(false_accept, "false_accept"))
        object.__setattr__(self, "false_reject", non_negative(false_reject, "false_reject"))
        if self.false_accept == 0 and self.false_reject == 0:
            raise ValueError("both costs are zero, so no decision is better than another")

    def __call__(self, prediction: SupportsFloat, truth: SupportsFloat) -> Number:
        cost = self.of_misclassifying(truth)
        return ZERO if _checked_label(prediction) == _checked_label(truth) else cost

    def of_misclassifying(self, truth: SupportsFloat) -> Number:
        """What a mistake costs on an example with this true label.

        >>> SUPERMARKET.of_misclassifying(+1)
        Fraction(10, 1)
        """
        return self.false_reject if _checked_label(truth) == ACCEPT else self.false_accept


def threshold(costs: Costs) -> Number:
    """false_accept / (false_accept + false_reject): accepting is ideal from this P(+1|x) up.

    >>> threshold(SUPERMARKET), threshold(CIA)
    (Fraction(1, 11), Fraction(1000, 1001))
    """
    return costs.false_accept / (costs.false_accept + costs.false_reject)


def _checked_label(label: object) -> int:
    try:
        return sign_label(label)
    except ValueError:
        raise ValueError(f"costs cover the labels +1 and -1, not {label!r}") from None


SUPERMARKET = Costs(false_accept=1, false_reject=10)
"""A discount by fingerprint: turning a loyal customer away is the costly mistake."""

CIA = Costs(false_accept=1000, false_reject=1)
"""A door opened by fingerprint: letting an intruder in is the costly mistake."""
