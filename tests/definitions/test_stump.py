from fractions import Fraction as F
from random import Random

import pytest

from learnlaws import Stump, e_in, learn_stump, stump_e_out, stump_sample, zero_one


@pytest.mark.parametrize("s", [+1, -1])
@pytest.mark.parametrize("theta", [F(-1), F(-1, 3), F(0), F(7, 10)])
def test_the_homeworks_formula(s, theta):
    assert stump_e_out(Stump(theta, s)) == F(1, 2) + F(3, 10) * s * (abs(theta) - 1)


@pytest.mark.parametrize("noise", [0, 0.2, "9/10"])
def test_a_large_sample_shows_the_e_out(noise):
    sample = stump_sample(3000, noise, seed=1)
    assert all(-1 < x < 1 for x, _ in sample)
    for h in Stump(0), Stump(-0.6, -1), Stump(0.3):
        # Three standard errors of 3,000 draws are at most 0.028.
        assert abs(e_in(zero_one, h, sample) - stump_e_out(h, noise)) < 0.028


def test_no_stump_beats_the_learnt_one_on_a_large_sample():
    sample = stump_sample(60, seed=3)
    least = min(e_in(zero_one, Stump(x, s), sample) for x, _ in sample for s in (+1, -1))
    assert e_in(zero_one, learn_stump(sample), sample) == least


def test_a_seed_fixes_the_sample():
    assert stump_sample(5) == stump_sample(5, seed=0) != stump_sample(5, seed=1)


def test_a_tie_goes_to_the_lowest_threshold_and_then_to_plus_one():
    assert learn_stump([(-0.6, -1), (-0.2, +1), (0.2, -1), (0.6, +1)]) == Stump(-0.4, +1)
    assert learn_stump([(0, -1), (0, +1)]).above == +1


@pytest.mark.parametrize("x", [-5, -1, 0.5])
def test_one_class_gives_a_stump_that_is_constant_on_the_whole_interval(x):
    h = learn_stump([(x, -1)])
    assert (h(x), h(-1), h(1), stump_e_out(h)) == (-1, -1, -1, F(1, 2))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: stump_sample(0), "N must be a whole number"),
        (lambda: stump_sample(5, 20), "noise must be at most 1"),
        (lambda: stump_e_out(Stump(0), -0.1), "noise must not be negative"),
        (lambda: stump_e_out(0.5), "must be a Stump"),
        (lambda: learn_stump([]), "empty"),
        (lambda: learn_stump([(1, 2)]), r"or else -1 or \+1, not 2"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize(("cell", "x"), [(0, F(1, 2**53) - 1), (-1, 1 - F(1, 2**53))])
def test_the_outermost_inputs_are_the_middles_of_their_cells(cell, x):
    class Fixed(Random):
        def randrange(self, stop):
            return cell % stop

    assert stump_sample(1, 0, seed=Fixed()) == [(x, round(x))]
