"""Numbers are read as they are meant, and invalid input is refused with its cause."""

from decimal import Decimal
from fractions import Fraction as F
from math import inf, nan

import numpy as np
import pytest

from learnlaws.definitions.costs import CIA, Costs
from learnlaws.definitions.distribution import Distribution, empirical
from learnlaws.definitions.errors import absolute, squared, zero_one
from learnlaws.definitions.ideal import ideal
from learnlaws.definitions.risk import e_in, e_out
from learnlaws.definitions.sampling import draw, iid
from learnlaws.definitions.targets import conditional, flip_noise
from learnlaws.definitions.weights import duplicate, error_per_example, error_per_weight
from learnlaws.exact.numbers import exact

COIN = Distribution({+1: 1, -1: 1})
SAMPLE = [(1, +1), (2, -1)]


@pytest.mark.parametrize(
    "typed",
    [0.2, "0.2", " 1/5 ", "2e-1", F(1, 5), Decimal("0.2"), np.float32(0.2), np.float64(0.2)],
)
def test_a_fifth_is_a_fifth(typed):
    assert exact(typed) == F(1, 5)


def test_numpy_integers_do_not_overflow_and_masks_count():
    assert exact(np.int64(2**62)) * 4 == 2**64
    assert error_per_weight(zero_one, abs, np.array(SAMPLE), np.array([False, True])) == 1


def test_a_label_written_two_ways_is_one_label():
    assert zero_one(0.2, F(1, 5)) == 0
    assert ideal(zero_one, Distribution({0.2: 2, F(1, 5): 2, 7: 3})) == {0.2, F(1, 5)}


def test_the_extreme_doubles_are_read():
    assert exact(5e-324) == F(5, 10**324)
    assert exact(1e308) == 10**308


@pytest.mark.parametrize("value", [nan, inf, "-inf", Decimal("sNaN"), "1/0", "", "abc", None, 1j])
def test_what_is_not_a_finite_number_is_refused(value):
    with pytest.raises(ValueError, match="must be a finite number"):
        exact(value)


@pytest.mark.parametrize("value", ["1e999999999", "1e-999999999", Decimal("1e999999999")])
def test_an_absurd_exponent_is_refused(value):
    with pytest.raises(ValueError, match="exponent beyond"):
        exact(value)


@pytest.mark.parametrize("error", [zero_one, squared, absolute, lambda guess, y: 0.1])
def test_no_float_leaks_out(error):
    sample = [(0.1, 0.3), (1, 2)]
    results = [
        e_in(error, abs, sample),
        e_out(error, abs, empirical(sample)),
        error_per_example(error, abs, sample, [0.5, 2]),
        error_per_weight(error, abs, sample, [1, 2]),
    ]
    assert {type(result) for result in results} == {F}


@pytest.mark.parametrize("weighted_error", [error_per_example, error_per_weight])
@pytest.mark.parametrize(
    ("sample", "weights", "cause"),
    [
        (SAMPLE, [1, -1], "weight at index 1 must not be negative"),
        (SAMPLE, [nan, 1], "weight at index 0 must be a finite number"),
        (SAMPLE, [0, 0], "all weights are zero"),
        (SAMPLE, [1], "2 examples, 1 weights"),
        ([], [], "sample is empty"),
    ],
)
def test_invalid_weights(weighted_error, sample, weights, cause):
    with pytest.raises(ValueError, match=cause):
        weighted_error(zero_one, abs, sample, weights)


INVALID = {
    "mass of 'a' must not be negative": lambda: Distribution({"a": -1, "b": 2}),
    "mass of 'a' must be a finite number": lambda: Distribution({"a": nan}),
    "needs an outcome of positive mass": lambda: Distribution({"a": 0}),
    "outcome must not be NaN": lambda: Distribution({nan: 1}),
    "the sample is empty": lambda: e_in(zero_one, abs, []),
    "sample is empty": lambda: empirical([]),
    "label must be a finite number": lambda: zero_one(1, nan),
    "pointwise error must be a finite": lambda: e_in(lambda guess, y: nan, abs, SAMPLE),
    "costs cover the labels .* not 2": lambda: CIA(+1, 2),
    "costs cover the labels .* not 'yes'": lambda: CIA("yes", +1),
    "false_reject must not be negative": lambda: Costs(false_accept=1, false_reject=-1),
    "both costs are zero": lambda: Costs(false_accept=0, false_reject=0),
    "must be at most 1": lambda: flip_noise(abs, keep=1.1),
    "under flip noise, f.0. must be .1 or -1": lambda: flip_noise(abs, keep=1)(0),
    "undefined at x = 3": lambda: conditional(empirical(SAMPLE))(3),
    "give the candidates": lambda: ideal(max, COIN),
    "no candidates": lambda: ideal(max, COIN, []),
    "whole weight": lambda: duplicate(SAMPLE, [1, 0.5]),
    "more than 10,000,000 copies": lambda: duplicate(SAMPLE, [1, 10**9]),
    "draws must be a whole number, at least 0": lambda: draw(COIN, -1, seed=0),
    "past the limit": lambda: iid(COIN, 10**9),
}


@pytest.mark.parametrize("cause", INVALID)
def test_invalid_input_names_its_cause(cause):
    with pytest.raises(ValueError, match=cause):
        INVALID[cause]()
