"""Rational functions of positive symbols, for definitions that compare their numbers."""

import operator
from fractions import Fraction

from sympy import QQ, field


def _lifted(operation, reflected=False):
    def method(self, other):
        other = other.value if isinstance(other, Ordered) else QQ(*other.as_integer_ratio())
        return Ordered(operation(other, self.value) if reflected else operation(self.value, other))

    return method


class Ordered:
    """A comparison has the answer that it has at all positive values of the symbols, or raises.

    A polynomial whose coefficients share a sign has that sign wherever the symbols are positive.
    """

    free_symbols = True

    def __init__(self, value):
        self.value = value

    __add__ = __radd__ = _lifted(operator.add)
    __mul__ = __rmul__ = _lifted(operator.mul)
    __sub__, __rsub__ = _lifted(operator.sub), _lifted(operator.sub, reflected=True)
    __truediv__, __rtruediv__ = _lifted(operator.truediv), _lifted(operator.truediv, reflected=True)

    def sign(self):
        top, bottom = self.value.numer.coeffs(), self.value.denom.coeffs()
        if len({c > 0 for c in top}) > 1 or len({c > 0 for c in bottom}) > 1:
            raise ArithmeticError(f"the sign of {self.value} depends on the symbols")
        return 0 if not top else 1 if (top[0] > 0) == (bottom[0] > 0) else -1

    def __bool__(self):
        return self.sign() != 0

    def __neg__(self):
        return Ordered(-self.value)

    def __abs__(self):
        return self * self.sign()

    def __eq__(self, other):
        return (self - other).sign() == 0

    def __lt__(self, other):
        return (self - other).sign() < 0

    def __gt__(self, other):
        return (self - other).sign() > 0


def positive_symbols(names):
    return [Ordered(symbol) for symbol in field(names, QQ)[1:]]


def in_sympy(number):
    return number if isinstance(number, Fraction) else number.value.as_expr()
