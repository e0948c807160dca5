"""The numbers that the definitions take and return, for annotating and converting your own."""

from learnlaws.exact.numbers import Number, NumberLike, exact, number

__all__ = ["Number", "NumberLike", "exact", "number"]
