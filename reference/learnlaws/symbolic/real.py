"""An unknown real number. Arithmetic builds a z3 term, and a comparison is a branch."""

import operator
import reprlib
from collections.abc import Callable
from fractions import Fraction
from numbers import Rational
from types import NotImplementedType
from typing import Self

import z3

from learnlaws.symbolic.paths import Unproved, build, decide
from learnlaws.symbolic.solver import Term
from learnlaws.symbolic.unknown import Unknown

MAX_EXPONENT = 64
_NEVER_A_NUMBER = {type(None), str, bytes, tuple, list, dict, set, frozenset}


def _arithmetic(
    operation: Callable[[Term, Term], Term], reflected: bool = False
) -> Callable[["Real", object], "Real"]:
    def method(self: "Real", other: object) -> "Real | NotImplementedType":
        if _is_array(other):
            return NotImplemented  # type: ignore[no-any-return]
        left, right = (self.term, self.term_of(other))[:: -1 if reflected else 1]
        if operation is operator.truediv:
            self.check_divisor(right)
        return type(self)(build(operation, left, right))

    return method


def _comparison(operation: Callable[[Term, Term], Term]) -> Callable[["Real", object], bool]:
    def method(self: "Real", other: object) -> bool | NotImplementedType:
        return NotImplemented if _is_array(other) else self.compare(operation, other)

    return method


class Real(Unknown):
    """Any real number, which behaves as a `Fraction` does. A result has the class of its operand.

    >>> from learnlaws.symbolic.paths import Explorer
    >>> x = Real.named("x")
    >>> for path in Explorer().paths(lambda: 1 / abs(x)):
    ...     print(path.conditions, repr(path.error) if path.error else path.result.term)
    (0 <= x, 0 == x) ZeroDivisionError('division by zero')
    (0 <= x, Not(0 == x)) 1/x
    (Not(0 <= x), Not(0 == -x)) 1/-x
    """

    description = "an unknown number"
    stands_for = Fraction, int, float
    free_symbols = True  # `exact.numbers.number` lets such a value through.

    def __init__(self, term: Term) -> None:
        self.term = term

    @classmethod
    def named(cls, name: str) -> Self:
        """The unknown with this name."""
        return cls(z3.Real(name))

    @classmethod
    def term_of(cls, value: object) -> Term:
        """The term of an operand. A float is refused: a subclass may say what it stands for."""
        if isinstance(value, Real):
            return value.term
        if type(value) is int:
            return build(z3.RealVal, value)
        if not isinstance(value, Rational):
            raise Unproved(f"{reprlib.repr(value)} is not an exact number")
        return build(z3.RealVal, f"{int(value.numerator)}/{int(value.denominator)}")

    def check_divisor(self, divisor: Term) -> None:
        """Raise on the branch where it is 0. A subclass may `require` that it is not, instead."""
        if decide(build(operator.eq, divisor, self.term_of(0))):
            raise ZeroDivisionError("division by zero")

    def compare(self, operation: Callable[[Term, Term], Term], other: object) -> bool:
        """Branch on `operation(self, other)`, which is one of <, <=, ==, >= and >."""
        if operation is operator.eq and type(other) in _NEVER_A_NUMBER:
            return False
        return decide(build(operation, self.term, self.term_of(other)))

    __add__, __radd__ = _arithmetic(operator.add), _arithmetic(operator.add, reflected=True)
    __sub__, __rsub__ = _arithmetic(operator.sub), _arithmetic(operator.sub, reflected=True)
    __mul__, __rmul__ = _arithmetic(operator.mul), _arithmetic(operator.mul, reflected=True)
    __truediv__ = _arithmetic(operator.truediv)
    __rtruediv__ = _arithmetic(operator.truediv, reflected=True)
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)

    def __eq__(self, other: object) -> bool:
        return NotImplemented if _is_array(other) else self.compare(operator.eq, other)

    def __ne__(self, other: object) -> bool:
        return NotImplemented if _is_array(other) else not self.compare(operator.eq, other)

    def __bool__(self) -> bool:
        return self != 0

    def __pos__(self) -> Self:
        return self

    def __neg__(self) -> Self:
        return type(self)(build(operator.neg, self.term))

    def __abs__(self) -> Self:
        return self if self >= 0 else -self

    def __pow__(self, exponent: object) -> "Real":
        if type(exponent) is not int or abs(exponent) > MAX_EXPONENT:
            raise Unproved(f"the code takes the power {reprlib.repr(exponent)}")
        factors = [self.term] * abs(exponent)
        power = type(self)(build(z3.Product, *factors) if factors else self.term_of(1))
        return power if exponent >= 0 else 1 / power


def _is_array(value: object) -> bool:
    """numpy then applies the operation to each entry."""
    return hasattr(type(value), "__array_ufunc__")
