"""Exact numbers, rounded for a terminal."""

from decimal import Context, Decimal

from learnlaws.exact.numbers import Number, exact


def significant(value: Number, digits: int) -> Decimal:
    """The value to this many digits. A float would overflow, or show a small number as 0."""
    return Context(prec=digits).divide(*exact(value).as_integer_ratio())
