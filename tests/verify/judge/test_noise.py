"""The experiments themselves: their steps, their directions and their thresholds."""

from dataclasses import astuple

import pytest

from learnlaws.verify.judge.answers import Feature, Gap
from learnlaws.verify.judge.noise import (
    SHUFFLE,
    SMALL_STEP,
    STRETCH,
    Trial,
    closes_when_tightened,
    moves,
    step_size,
)
from tests.verify.judge.subjects import VALUE, pair


def gap(size, scale):
    return Gap(Feature(VALUE), size, scale)


def test_the_plain_trial_changes_nothing():
    assert set(astuple(Trial())) == {0}


@pytest.mark.parametrize("relative", [1e-6, 1e-4, 1])
def test_two_turns_in_four_take_a_large_step_whose_curvature_is_far_below_the_gap(relative):
    steps = [step_size(gap(relative, 1), direction) for direction in range(8)]
    assert [step > SMALL_STEP for step in steps] == [True, True, False, False] * 2
    # At three steps, x² is 6 step² above the line through its first two points.
    assert 6 * max(steps) ** 2 < relative / 10
    assert max(steps) <= 1e-3


@pytest.mark.parametrize(("third", "is_noise"), [(15.0, True), (14.99, False)])
def test_a_tenth_of_the_gap_must_be_left_beyond_the_smooth_response(third, is_noise):
    def left(trial):
        return {0: 20.0, 1: 18.0, 3: third}[round(trial.size / SMALL_STEP)]

    assert moves(pair(left, 10.0), gap(10, 20), SHUFFLE, 2) == is_noise


@pytest.mark.parametrize("direction", range(4))
def test_a_special_case_must_be_left_in_the_opposite_direction_too(direction):
    def left(trial):
        return 2.0 if trial.direction == direction and trial.size <= 0 else 1.0

    assert moves(pair(left, 1.0), gap(1, 2), STRETCH, direction)


@pytest.mark.parametrize("direction", range(4))
def test_a_special_case_is_looked_for_among_changes_of_one_sort(direction):
    """Only odd directions give weights to a side that has none, so odd and even may differ."""

    def left(trial):
        return 1.0 if trial.size and (trial.direction - direction) % 2 == 0 else 2.0

    assert not moves(pair(left, 1.0), gap(1, 2), STRETCH, direction)


@pytest.mark.parametrize(
    ("left", "reseed"),
    [
        (lambda trial: 1.0 if trial.size or trial.draw != 0 else 2.0, True),
        (lambda trial: 1.0 if trial.size and trial.draw == 0 else 2.0, False),
    ],
    ids=["its start", "its surroundings"],
)
def test_a_special_case_is_looked_for_under_the_seed_that_showed_the_gap(left, reseed):
    assert not moves(pair(left, 1.0), gap(1, 2), STRETCH, 2, reseed=reseed)


@pytest.mark.parametrize(
    ("apart", "scale", "times", "closes"),
    [
        ((10, 1, 1), 20, 2, True),  # to a tenth
        ((10, 1.01, 1.01), 20, 2, False),
        ((10, 9), 20, 1, True),  # it still moves by a tenth
        ((10, 9.01), 20, 1, False),
        ((10, 10, 0), 10_000, 1, True),  # a thousandth is slight, and is tightened twice
        ((10, 10, 0), 9_999, 1, False),
        ((10, 0), 20, 0, False),  # it is not tightened at all
    ],
)
def test_the_thresholds_of_a_tightening(apart, scale, times, closes):
    assert closes_when_tightened(lambda n: (apart[n], 0), gap(10, scale), times) == closes
