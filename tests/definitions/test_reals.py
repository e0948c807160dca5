"""Bounds and their ε as numbers: compared, rounded and written out."""

from decimal import Decimal
from fractions import Fraction as F
from math import factorial, inf

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from learnlaws.definitions.bounds import (
    hoeffding,
    hoeffding_epsilon,
    union_bound,
    union_epsilon,
    vc_bound,
    vc_epsilon,
)
from learnlaws.definitions.growth import polynomial
from learnlaws.exact.intervals import PositiveReal, _exp
from learnlaws.exact.reals import Exponential, RootLog

SPECS = ".3g g .0g .12G .0e .2E e .0f .3f f ,.1f _g .2% .0% 12.3g <12.2e *^+14.1f 012.2f <09.2f"
positives = st.fractions("1/99", 10**6, max_denominator=99)


def test_the_vc_bound_solved_for_epsilon():
    epsilon = vc_epsilon(10_000, 0.05, 50, polynomial)
    assert round(epsilon, 3) == F("0.632")
    assert 0.632 < epsilon < 0.633
    assert vc_epsilon(10_000, 0.05, 50) < epsilon


@given(st.floats(1e-9, 1e9) | st.sampled_from([0.5, 2.5, 0.125, 1, 1000, 999.5, 1e-4, 99999.96]))
def test_a_rational_bound_is_written_as_the_same_float_is(x):
    bound = Exponential(F(x), F(0))
    assert (float(bound), round(bound), round(bound, -1)) == (x, round(x), round(F(x), -1))
    for spec in [*SPECS.split(), " 09.1f", "+09.1f"]:
        # A float is multiplied by 100, and so rounded, before it is written as a percentage.
        assert format(bound, spec) == format(Decimal(x) if "%" in spec else x, spec)


@given(positives, st.fractions(-40, 800, max_denominator=99), positives, st.integers(0, 45))
def test_rounding_agrees_with_sympy(a, x, q, places):
    for ours, theirs in [
        (Exponential(a, x), a * sympy.exp(-sympy.Rational(x))),
        (RootLog(a, 1 + q), sympy.sqrt(a * sympy.log(sympy.Rational(1 + q)))),
    ]:
        near = F(str(theirs if theirs.is_Rational else theirs.evalf(120)))
        assert (float(ours), round(ours, places)) == (float(near), round(near, places))
        assert f"{ours:.{places}e}" == f"{Exponential(near, F(0)):.{places}e}"


@pytest.mark.parametrize(("nudge", "digits"), [(F(1, 10**60), "0.12"), (F(-1, 10**60), "0.13")])
def test_a_hair_from_a_tie_is_rounded_to_its_own_side(nudge, digits):
    assert f"{Exponential(F(1, 8), nudge):.2f}" == digits


@pytest.mark.parametrize(("last", "nearest"), [(8, 1), (9, 0)])
def test_a_hair_from_one_half(last, nearest):
    # ln 2 = 0.693147180559945309417232121458176...
    assert round(Exponential(1, f"0.69314718055994530941723212145{last}")) == nearest


@pytest.mark.parametrize("power", [-3, 0, 3])
def test_the_magnitude_changes_at_a_power_of_ten(power):
    near = (Exponential(F(10) ** power + F(side, 10**40), 0) for side in (-1, 0, +1))
    assert [number.magnitude() for number in near] == [power - 1, power, power]


def test_a_number_is_rounded_to_0_without_writing_out_the_place():
    assert Exponential(1, 0).digits(-(10**12)) == 0


@pytest.mark.parametrize("digits", [5, 60])
@pytest.mark.parametrize("x", [F(1, 3), F(1), F(-7, 3), F(31, 3), F(32, 3)], ids=str)
def test_the_bracket_of_exp_holds_the_true_value(x, digits):
    low, high = _exp(x, digits)
    assert low < sum(x**k / factorial(k) for k in range(150)) < high


def test_brackets_that_touch_decide_nothing():
    class Loose(PositiveReal):
        def __init__(self, log):
            self.log = log

        def _ln(self, digits):
            return (self.log - 1, self.log + 1) if digits < 100 else (self.log, self.log)

    assert Loose(0) < Loose(2)


def test_bounds_far_beyond_the_floats():
    tiny, vast = hoeffding(10**20, 1), vc_bound(1000, 0, 200, polynomial)
    power = sympy.log(2 * sympy.exp(-2 * 10**20), 10).expand(force=True).evalf(60)
    exponent = int(sympy.floor(power))
    assert str(tiny) == f"{float(10 ** (power - exponent)):.6g}e{exponent}"
    assert (float(tiny), round(tiny), round(tiny, 3), f"{tiny:.2%}") == (0, 0, 0, "0.00%")
    assert (float(vast), round(vast), f"{vast:.3g}") == (inf, 4 * 2000**200 + 4, "6.43e+660")
    assert f"{Exponential(F(10**5000), F(0)):.1e}" == "1.0e+5000"
    assert f"{Exponential(F(1), F(-(10**6))):.3g}" == "3.03e+434294"


def test_a_bound_in_everyday_formats():
    bound = hoeffding(100, 0.1)
    assert (str(bound), f"{bound}", f"{bound:.3g}") == ("0.270671", "0.270671", "0.271")
    assert (f"{bound:.2%}", round(bound), round(bound, 3)) == ("27.07%", 0, F(271, 1000))


@pytest.mark.parametrize(("p", "q"), [(2, 3), (6, 4), (1, 7), (5, 5)])
@pytest.mark.parametrize("base", [F(2), F(3, 2), F(10**20 + 1, 7)])
def test_one_epsilon_written_two_ways(base, p, q):
    one, same = RootLog(F(p, 9), base**q), RootLog(F(q, 9), base**p)
    assert one == same
    assert len({one, same}) == 1
    assert not one < same
    assert one < RootLog(F(q, 9) + F(1, 10**50), base**p)
    assert one != RootLog(F(q, 9), base**p * 2)
    assert one != RootLog(F(q, 9), base**p * F(11, 13))


def test_epsilons_compare_with_numbers_and_bounds():
    epsilon = hoeffding_epsilon(100, 0.05)
    assert -1 < 0 < epsilon == hoeffding_epsilon(400, 0.05, 2) == union_epsilon(100, 0.1, 2)
    assert epsilon != float(epsilon)
    assert RootLog(1, 5) != RootLog(2, 2)
    assert hoeffding(200, 0.1) < epsilon < hoeffding(100, 0.1)
    assert 0 < RootLog(F(1), 1 + F(1, 10**80)) < F(1, 10**40)


def test_typed_parts_are_read_exactly():
    assert Exponential(0.1, 1) == Exponential(F(1, 10), F(1)) < Exponential(1, 1)
    assert Exponential(1, 0.1).decay == F(1, 10)


def test_the_bounds_run_on_symbols():
    n, m, e, c, delta = sympy.symbols("N M epsilon c delta", positive=True)
    one, many = hoeffding(n, e, c), union_bound(n, e, m, c)
    assert (one.factor, many.factor) == (2, 2 * m)
    assert one.decay == many.decay == 2 * e**2 * n / c**2
    solved = union_epsilon(n, delta, m, c)
    at_it = union_bound(n, sympy.sqrt(solved.scale * sympy.log(solved.ratio)), m, c)
    assert sympy.simplify(at_it.factor * sympy.exp(-at_it.decay)) == delta


def test_the_limits_are_sharp():
    bound = hoeffding(100, 0.1)
    assert len(f"{bound:.1000f}") == 1002
    assert round(hoeffding(10**9, 1), 100_000) == 0
    for call in lambda: f"{bound:.1001f}", lambda: round(hoeffding(10**9, 1), 100_001):
        with pytest.raises(ValueError, match="the limit"):
            call()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: hoeffding_epsilon(0, 0.1), "N must be a whole number"),
        (lambda: hoeffding_epsilon(1, 0), "δ must be above 0"),
        (lambda: hoeffding_epsilon(1, 0.1, 0), "largest error"),
        (lambda: union_epsilon(1, 0.1, 0), "M must be a whole number"),
        (lambda: vc_epsilon(1, 2, 1), "δ must be above 0 and at most 1"),
        (lambda: RootLog(F(0), F(2)), "scale must be above 0"),
        (lambda: RootLog(F(1), F(1)), "ratio must be above 1"),
        (lambda: f"{hoeffding(1, 1):d}", "not supported"),
        (lambda: round(Exponential(F(1), F(-(10**20)))), "the limit"),
        (lambda: float(hoeffding(sympy.Symbol("N"), 1)), "must be a finite number"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
