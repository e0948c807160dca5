from fractions import Fraction

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from learnlaws.definitions.bounds import hoeffding, sample_complexity, union_bound, vc_bound
from learnlaws.definitions.costs import CIA
from learnlaws.definitions.deviation import deviation_probability, in_sample_errors
from learnlaws.definitions.distribution import Distribution, empirical
from learnlaws.definitions.errors import zero_one
from learnlaws.definitions.growth import polynomial, sauer
from learnlaws.definitions.sampling import iid
from learnlaws.definitions.targets import flip_noise, joint, marginal
from learnlaws.exact.reals import Exponential

COINS = empirical(((a, b), +1) for a in (+1, -1) for b in (+1, -1))
EITHER_COIN = [lambda x: x[0], lambda x: x[1]]


@pytest.mark.parametrize(
    ("d", "epsilon", "growth", "n"),
    [
        (10, 0.05, polynomial, 452_957),
        (10, 0.05, sauer, 400_700),
        (3, 0.1, polynomial, 29_300),
        (3, 0.1, sauer, 27_735),
    ],
)
def test_sample_complexity(d, epsilon, growth, n):
    assert sample_complexity(lambda n: vc_bound(n, epsilon, d, growth), delta=epsilon) == n


@pytest.mark.parametrize(
    ("epsilon", "chance"), [(0, "231/256"), ("1/6", "399/1024"), ("1/3", "63/1024"), ("1/2", "0")]
)
def test_two_coins(epsilon, chance):
    assert deviation_probability(zero_one, EITHER_COIN, COINS, 6, epsilon) == Fraction(chance)


def test_noise_changes_nothing_but_e_out():
    clean = Distribution({("a", +1): 7, ("b", -1): 3})
    noisy = Distribution({("a", +1): 7, ("a", -1): 3})
    one, other = (in_sample_errors(zero_one, [lambda x: +1], p, 9) for p in (clean, noisy))
    assert one == other


def test_misreading_x_and_y_are_independent():
    pairs = joint(empirical([+1, -1]), flip_noise(lambda x: x, keep=0.9))
    labels = pairs.map(lambda pair: pair[1])
    assert pairs((1, 1)) == Fraction(9, 20) != marginal(pairs)(1) * labels(1)
    assert iid(pairs, 2)(((1, 1), (1, -1))) == pairs((1, 1)) * pairs((1, -1))


def test_misreading_hoeffding_is_the_same_for_any_costs():
    coin = Distribution({("x", +1): 1, ("x", -1): 1})
    assert deviation_probability(CIA, [lambda x: +1], coin, 11, 1) == 1 > hoeffding(11, 1)
    assert hoeffding(185 * 10**6, 0.1, CIA.false_accept) == hoeffding(185, 0.1)
    # 184.44 examples are rounded up to 185, and a million times as many to this.
    assert sample_complexity(lambda n: hoeffding(n, 0.1, 1000), 0.05) == 184_443_973


def test_misreading_the_picked_hypothesis_generalises_like_a_fixed_one():
    # Every labelling of 8 points, on labels that are pure noise: the best fit has memorised.
    pairs = empirical((x, y) for x in range(8) for y in (+1, -1))
    hypotheses = [lambda x, k=k: +1 if k >> x & 1 else -1 for k in range(256)]

    def picked_deviates(sample):
        fewest = min(sum(h(x) != y for x, y in sample) for h in hypotheses)
        return abs(Fraction(fewest, 2) - Fraction(1, 2)) > Fraction(49, 100)

    chance = iid(pairs, 2).expect(picked_deviates)
    assert chance == Fraction(15, 16) > hoeffding(2, 0.49)
    assert chance <= union_bound(2, 0.49, 256)


@given(st.integers(1, 10**9), st.fractions(0, 900, max_denominator=99), st.integers(1, 80))
def test_a_bound_is_told_from_its_nearest_fractions(factor, decay, digits):
    bound = Exponential(Fraction(factor), decay)
    near = Fraction(str((factor * sympy.exp(-sympy.Rational(decay))).evalf(digits + 10)))
    low, high = (near * (1 + Fraction(side, 10**digits)) for side in (-1, +1))
    assert 0 < low < bound < high
    assert not bound <= low
    assert float(bound) == pytest.approx(float(near), rel=1e-9, abs=1e-300)


def test_bounds_compare_with_numbers_and_each_other():
    assert hoeffding(5, 0) == 2
    assert hoeffding(5, 0) <= 2 <= hoeffding(5, 0)
    assert 0 < hoeffding(10**20, 1) < hoeffding(10, 1) < union_bound(10, 1, 2)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: hoeffding(0, 0.1), "N must be a whole number"),
        (lambda: hoeffding(1, -0.1), "ε must not be negative"),
        (lambda: hoeffding(1, 0.1, 0), "largest error"),
        (lambda: vc_bound(1, 0.1, 1.5), "VC dimension"),
        (lambda: sample_complexity(lambda n: hoeffding(n, 0), 0.1), "no N up to"),
        (lambda: sample_complexity(lambda n: hoeffding(n, 1), 0), "δ must be above 0"),
        (lambda: deviation_probability(zero_one, EITHER_COIN, COINS, 1000, 0), "the limits"),
        (lambda: deviation_probability(zero_one, [], COINS, 1, 0), "no hypotheses"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
