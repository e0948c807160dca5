"""The arithmetic of floats without rounding: real numbers, with NaN and the infinities.

A function such as `log` gives a new variable, of which z3 knows only a few facts. Equal arguments
give the same variable, and that is all that the weight laws need.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from numbers import Rational
from typing import Any

import numpy as np
import z3

from learnlaws.symbolic.paths import Unproved, running
from learnlaws.symbolic.solver import Formula, Term
from learnlaws.verify.proving.quotients import (
    Quotient,
    Sign,
    Value,
    are_identical,
    as_expression,
    as_quotient,
    is_nan,
    sign_of,
)
from learnlaws.verify.proving.variables import result_variable

HIGHEST_POWER = 8
SIMPLEST_DENOMINATOR = 10_000

_results: list[tuple[object, tuple[Value, ...], Quotient]] = []


def read(number: object) -> Value:
    """Read a constant. A float within rounding of a simple fraction is that fraction.

    >>> read(1 - 0.9), read(1e-15), read(True)
    (Fraction(1, 10), Fraction(1, 1000000000000000), Fraction(1, 1))
    """
    if type(number) in (Quotient, Fraction):
        return number  # type: ignore[return-value]
    if isinstance(number, int | np.integer | np.bool_):
        return Fraction(int(number))
    if isinstance(number, float):
        return _read_float(float(number))
    if isinstance(number, Rational):
        return Fraction(number)
    raise Unproved(f"the code computes with a {type(number).__name__}")


@lru_cache(10_000)
def _read_float(number: float) -> Value:
    if not math.isfinite(number):
        return number
    simple = Fraction(number).limit_denominator(SIMPLEST_DENOMINATOR)
    # A number beside an integer, such as 1 - 1e-15, is there on purpose.
    is_rounded = simple.denominator > 1 and math.isclose(simple, number, rel_tol=1e-14)
    return simple if is_rounded else Fraction(repr(number))


def is_finite(value: Value) -> bool:
    """False for NaN and the infinities."""
    return type(value) is not float or math.isfinite(value)


def divide(top: Value, bottom: Value) -> Value:
    """Divide as numpy does: by zero, that gives NaN or an infinity."""
    if is_nan(top):
        return top
    if bottom == 0:
        return sign_of(top) * math.inf
    return top / bottom


def maximum(first: Value, second: Value) -> Value:
    """Return the greater, with no branch."""
    if is_nan(first) or is_nan(second):
        return math.nan
    if not (is_finite(first) and is_finite(second) and isinstance(first - second, Quotient)):
        return first if first >= second else second
    sign = max(as_quotient(first).sign, as_quotient(second).sign)
    return _result(max, _is_maximum, (first, second), sign)


def minimum(first: Value, second: Value) -> Value:
    """Return the smaller, with no branch."""
    return -maximum(-first, -second)


def absolute(value: Value) -> Value:
    """Return the absolute value, with no branch."""
    if not isinstance(value, Quotient):
        return -value if value < 0 else value
    return value if value.sign else _result(max, _is_maximum, (value, -value), Sign.NOT_NEGATIVE)


def _is_maximum(result: Term, first: Term, second: Term) -> Formula:
    return z3.And(result >= first, result >= second, z3.Or(result == first, result == second))


def power(base: Value, exponent: Value) -> Value:
    """Raise to a power. Only a small whole one is multiplied out."""
    if type(exponent) is Fraction and exponent == 0.5 and is_finite(base):
        return FUNCTIONS["sqrt"](base)
    if type(exponent) is not Fraction or exponent % 1 or abs(exponent) > HIGHEST_POWER:
        return _any_power(base, exponent)
    if exponent <= 0:
        return divide(Fraction(1), power(base, -exponent)) if exponent else Fraction(1)
    half = power(base, Fraction(exponent // 2))
    return half * half * base if exponent % 2 else half * half


def _any_power(base: Value, exponent: Value) -> Value:
    is_fraction = type(exponent) is Fraction and exponent % 1 != 0
    if not (is_finite(base) and is_finite(exponent) and (is_fraction or base > 0)):
        raise Unproved("the code takes a high or unknown power of what may not be positive")
    if base <= 0:
        return math.nan if base < 0 else Fraction(0) if exponent > 0 else math.inf
    if isinstance(base, Fraction) and isinstance(exponent, Fraction):
        return read(float(base) ** float(exponent))
    return _result(_power_of_floats, _is_positive, (base, exponent), Sign.POSITIVE)


def _power_of_floats(base: Fraction, exponent: Fraction) -> Fraction:
    with np.errstate(all="ignore"):
        return _finite(np.power(float(base), float(exponent)))


def _is_positive(result: Term, *arguments: Term) -> Formula:
    return result > 0


def _finite(number: float) -> Fraction:
    """Outside a function's domain, no path uses its variable, so any value will do."""
    return Fraction(number if math.isfinite(number) else 0)


@dataclass(frozen=True)
class Uninterpreted:
    """Any function of real numbers with this sign. On numbers, it is the `example`."""

    example: Callable[..., Any]
    sign: Sign

    def __call__(self, *arguments: Value, **named: Value) -> Value:
        if named or not all(map(is_finite, arguments)):
            raise Unproved("the code calls a function that it was given by keyword, or on NaN")
        if not running():  # The definition is being tried on fractions.
            return read(self.example(*arguments))
        return _result(self.example, self._fact, tuple(map(read, arguments)), self.sign)

    def _fact(self, result: Term, *arguments: Term) -> Formula:
        return result >= 0 if self.sign else z3.BoolVal(True)


@dataclass(frozen=True)
class Function:
    """A function of numpy that is finite above `least`. `fact(result, x)` must hold there."""

    on_floats: np.ufunc
    fact: Callable[[Term, Term], Formula]
    least: float = -math.inf
    sign: Sign = Sign.ANY

    def __call__(self, value: Value) -> Value:
        if isinstance(value, Quotient):
            least = read(self.least)
            # At its least argument, the root is finite too, and needs no branch.
            if value >= least if math.isfinite(self._at(self.least)) else value > least:
                return _result(self._exactly, self.fact, (value,), self.sign)
            value = least if value == least else math.nan
        return read(self._at(float(value)))

    def _at(self, number: float) -> float:
        with np.errstate(all="ignore"):
            return float(self.on_floats(number))

    def _exactly(self, number: Fraction) -> Fraction:
        return _finite(self._at(float(number)))


def _has_sign_of(offset: int) -> Callable[[Term, Term], Formula]:
    return lambda result, x: z3.And((result > 0) == (x > offset), (result < 0) == (x < offset))


def _is_root(result: Term, x: Term) -> Formula:
    return z3.And(result >= 0, z3.Implies(x >= 0, result * result == x))


def _is_exponential(result: Term, x: Term) -> Formula:
    return z3.And(result > 0, _has_sign_of(0)(result - 1, x))


FUNCTIONS = {
    function.on_floats.__name__: function
    for function in (
        Function(np.sqrt, _is_root, 0, Sign.NOT_NEGATIVE),
        *(Function(log, _has_sign_of(1), 0) for log in (np.log, np.log2, np.log10)),
        Function(np.log1p, _has_sign_of(0), -1),
        *(Function(exp, _is_exponential, sign=Sign.POSITIVE) for exp in (np.exp, np.exp2)),
        *(Function(odd, _has_sign_of(0)) for odd in (np.expm1, np.sinh, np.tanh, np.arctan)),
        Function(np.cosh, lambda result, x: result >= 1, sign=Sign.POSITIVE),
        *(Function(wave, lambda result, x: result * result <= 1) for wave in (np.sin, np.cos)),
    )
}


@contextmanager
def sharing_results() -> Iterator[None]:
    """Within this block, which is one path, equal arguments give the same variable."""
    try:
        yield
    finally:
        _results.clear()


def _result(
    function: Callable[..., Fraction],
    fact: Callable[..., Formula],
    arguments: tuple[Value, ...],
    sign: Sign,
) -> Quotient:
    inputs = _inputs(arguments)
    for other, earlier, result in _results:
        is_related = other == function and inputs & _inputs(earlier)
        orders = [earlier, earlier[::-1]] if function is max else [earlier]
        if is_related and any(are_identical(arguments, each) for each in orders):
            return result
    variable = result_variable(function, fact, *map(as_expression, arguments))
    _results.append((function, arguments, Quotient(variable, Counter(), sign)))
    return _results[-1][2]


def _inputs(values: tuple[Value, ...]) -> frozenset[object]:
    unknowns = (value for value in values if isinstance(value, Quotient))
    return frozenset().union(*(as_expression(value).variables for value in unknowns))
