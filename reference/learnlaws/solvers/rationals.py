"""Where the numbers of the definitions enter the solvers."""

from collections.abc import Sequence
from typing import cast

from learnlaws.exact.numbers import Number, Rational


def rationals(values: Sequence[Number | int]) -> Sequence[Rational]:
    """The same values, unchecked: a Number is a symbol only in a proof, which runs no solver."""
    return cast("Sequence[Rational]", values)
