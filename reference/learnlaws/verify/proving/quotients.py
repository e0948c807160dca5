"""Unknown numbers as quotients of polynomials, which z3 multiplies out.

Most laws are identities of such quotients. They then cancel to zero, with no call of the solver.
"""

import math
import operator
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from fractions import Fraction
from functools import cache, reduce
from types import FrameType
from typing import TypeAlias

import z3

from learnlaws.symbolic.paths import Explorer, Run, decide
from learnlaws.symbolic.solver import Formula, Term
from learnlaws.symbolic.unknown import Unknown
from learnlaws.verify.proving.task import Range
from learnlaws.verify.proving.variables import (
    Expression,
    Point,
    expression,
    independent_groups,
    input_variable,
    is_impossible,
)

Value: TypeAlias = "Quotient | Fraction | float"
"""A float is always NaN or infinite: any other constant is exact."""
Factors: TypeAlias = Counter[Expression]
Relation: TypeAlias = Callable[[Term, Term], Formula]

_logs: list[list[Expression]] = []


class Sign(IntEnum):
    """What is known from how a number was computed, which spares z3 questions about squares."""

    ANY = 0
    NOT_NEGATIVE = 1
    POSITIVE = 2


class QuotientExplorer(Explorer):
    """Asks z3 only about the conditions that bear on a branch, and only once."""

    def rules_out(self, condition: Formula, run: Run) -> bool:
        """True if the condition contradicts the path so far."""
        return is_impossible(independent_groups(map(expression, [*run.conditions, condition]))[-1])

    def trusts(self, frame: FrameType) -> bool:
        """The definitions may test the type of a number."""
        return str(frame.f_globals.get("__name__")).startswith(("learnlaws.", "fractions"))


@contextmanager
def logging_conditions() -> Iterator[list[Expression]]:
    """Collect the outcome of each comparison in this block, even if it was decided before."""
    log: list[Expression] = []
    _logs.append(log)
    try:
        yield log
    finally:
        _logs.pop()


class Quotient(Unknown):
    """A polynomial over a product of polynomials, none of which is zero on the current path.

    Only the definitions see it, and they never mix it with constants as keys of one dictionary.
    """

    description = "an unknown number"
    stands_for = (Fraction,)
    free_symbols = True  # `exact.numbers.number` lets such a value through.

    def __init__(self, top: Expression, bottom: Factors, sign: Sign) -> None:
        self.top, self.bottom, self.sign = top, bottom, sign

    def __add__(self, other: Value) -> Value:
        if type(other) is float and not math.isfinite(other):
            return other
        that = as_quotient(other)
        common = self.bottom | that.bottom
        tops = (_product(each.top, common - each.bottom) for each in (self, that))
        sign = min(self.sign, that.sign) and max(self.sign, that.sign)
        return _simplest(_expanded(operator.add, *tops), common, sign)

    def __mul__(self, other: Value) -> Value:
        if type(other) is float and not math.isfinite(other):
            return other if math.isnan(other) else sign_of(self) * other
        that = as_quotient(other)
        tops, bottom = Counter([self.top, that.top]), self.bottom + that.bottom
        is_square = self.top is that.top and self.bottom == that.bottom
        sign = max(min(self.sign, that.sign), Sign(is_square))
        return _simplest(_product(_ONE, tops - bottom), bottom - tops, sign)

    def __truediv__(self, other: Value) -> Value:
        if type(other) is float and not math.isfinite(other):
            return other if math.isnan(other) else Fraction(0)
        that = as_quotient(other)
        if that == 0:
            raise ZeroDivisionError("division by zero")
        tops, bottom = Counter([self.top]) + that.bottom, self.bottom.copy()
        if constant := _as_constant(that.top):
            tops[_polynomial(1 / constant)] += 1
        else:
            bottom[that.top] += 1
        sign = self.sign if that.sign else Sign.ANY
        return _simplest(_product(_ONE, tops - bottom), bottom - tops, sign)

    def __rtruediv__(self, other: Value) -> Value:
        if type(other) is float and not math.isfinite(other):
            return other if math.isnan(other) else other / sign_of(self)
        return as_quotient(other) / self

    def __neg__(self) -> "Quotient":
        return Quotient(_expanded(operator.neg, self.top), self.bottom, Sign.ANY)

    def __sub__(self, other: Value) -> Value:
        return self + -other

    def __rsub__(self, other: Value) -> Value:
        return -self + other

    __radd__, __rmul__ = __add__, __mul__

    def __abs__(self) -> Value:
        return self if self >= 0 else -self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Quotient | Fraction | int | float) and self._is(operator.eq, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __lt__(self, other: Value) -> bool:
        return self._is(operator.lt, other)

    def __gt__(self, other: Value) -> bool:
        return self._is(operator.gt, other)

    def __le__(self, other: Value) -> bool:
        return not is_nan(other) and not self > other

    def __ge__(self, other: Value) -> bool:
        if not isinstance(other, Quotient | Fraction | int | float):
            return NotImplemented
        return not is_nan(other) and not self < other

    def __bool__(self) -> bool:
        return self != 0

    def __hash__(self) -> int:
        return 0  # A dictionary then has to compare its keys.

    def _is(self, relation: Relation, other: Value) -> bool:
        if type(other) is float and not math.isfinite(other):
            return bool(relation(0, other))
        gap = self if type(other) is not Quotient and other == 0 else self - other
        if not isinstance(gap, Quotient):
            return bool(relation(gap, 0))
        if gap.sign == Sign.POSITIVE or (gap.sign and relation is operator.lt):
            return relation is operator.gt
        if gap.sign and relation is operator.gt:
            return not _holds(operator.eq, gap.top)
        odd = [] if relation is operator.eq else [f for f, n in gap.bottom.items() if n % 2]
        if sum(_holds(operator.lt, factor) for factor in odd) % 2:
            return _holds(relation, (-gap).top)
        return _holds(relation, gap.top)


def unknown(range: Range, number: int) -> Quotient:
    """Return the input with this number."""
    sign = {"real": Sign.ANY, "positive": Sign.POSITIVE}.get(range, Sign.NOT_NEGATIVE)
    return Quotient(input_variable(range, number), Counter(), sign)


def as_quotient(value: Value) -> Quotient:
    """Return a finite value as a quotient."""
    if isinstance(value, Quotient):
        return value
    return Quotient(_polynomial(Fraction(str(value))), Counter(), Sign((value >= 0) + (value > 0)))


def as_expression(value: Value) -> Expression:
    """Return a finite value as one z3 term."""
    quotient = as_quotient(value)
    return _divided(quotient.top, _product(_ONE, quotient.bottom))


def are_identical(these: Sequence[Value], those: Sequence[Value]) -> bool:
    """True if each pair of finite values is equal whatever the unknowns are."""
    gaps = (this - that for this, that in zip(these, those, strict=True))
    return all(not isinstance(gap, Quotient) and gap == 0 for gap in gaps)


def float_at(point: Point, value: Value) -> float:
    """Return the value at a point."""
    return float(point.value(as_expression(value)) if isinstance(value, Quotient) else value)


def sign_of(value: Value) -> int:
    """Return -1, 0 or 1, branching if need be."""
    return 1 if value > 0 else -1 if value < 0 else 0


def is_nan(value: object) -> bool:
    """True for NaN."""
    return type(value) is float and math.isnan(value)


def _holds(relation: Relation, polynomial: Expression) -> bool:
    """Branch on the relation between the polynomial and zero."""
    condition, opposite = _conditions(relation, polynomial)
    for answer, other in (True, opposite), (False, condition):
        if is_impossible(frozenset([other])):
            return answer
    answer = decide(condition.term)
    for log in _logs:
        log.append(condition if answer else opposite)
    return answer


@cache
def _conditions(relation: Relation, polynomial: Expression) -> tuple[Expression, Expression]:
    condition = relation(polynomial.term, _polynomial(Fraction(0)).term)
    return expression(condition), expression(z3.Not(condition))


def _simplest(top: Expression, bottom: Factors, sign: Sign) -> Value:
    if top in bottom:
        top, bottom = _ONE, bottom - Counter([top])
    constant = _as_constant(top)
    if constant is not None and (constant == 0 or not bottom):
        return constant
    return Quotient(top, bottom, sign)


def _product(first: Expression, factors: Factors) -> Expression:
    return reduce(lambda a, b: _expanded(operator.mul, a, b), factors.elements(), first)


@cache
def _expanded(operation: Callable[..., Term], *operands: Expression) -> Expression:
    """Apply the operation to polynomials, and write the result as a sorted sum of monomials."""
    term = operation(*(operand.term for operand in operands))
    return expression(z3.simplify(term, som=True, som_blowup=10**9, sort_sums=True))


@cache
def _divided(top: Expression, bottom: Expression) -> Expression:
    return top if bottom is _ONE else expression(top.term / bottom.term)


@cache
def _polynomial(constant: Fraction) -> Expression:
    return expression(z3.RealVal(str(constant)))


@cache
def _as_constant(polynomial: Expression) -> Fraction | None:
    return None if polynomial.variables else Fraction(polynomial.term.as_string())


_ONE = _polynomial(Fraction(1))
