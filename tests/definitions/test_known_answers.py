from fractions import Fraction as F

import pytest

from learnlaws.definitions.costs import CIA, SUPERMARKET, threshold
from learnlaws.definitions.distribution import Distribution
from learnlaws.definitions.errors import absolute, squared, zero_one
from learnlaws.definitions.ideal import Interval, bayes_error, ideal
from learnlaws.definitions.risk import e_in, e_out, expected_error
from learnlaws.definitions.targets import flip_noise
from learnlaws.definitions.weights import class_weights, error_per_example, error_per_weight

LABELS = Distribution({1: 0.2, 2: 0.7, 3: 0.1})


def accept(x):
    return +1


def reject(x):
    return -1


@pytest.mark.parametrize(
    ("error", "expected", "best"),
    [
        (zero_one, [F(4, 5), F(3, 10), F(9, 10), 1], {2}),
        (squared, [F(11, 10), F(3, 10), F(3, 2), F(29, 100)], Interval(F(19, 10), F(19, 10))),
    ],
)
def test_the_lectures_mini_target(error, expected, best):
    assert [expected_error(error, guess, LABELS) for guess in (1, 2, 3, 1.9)] == expected
    assert ideal(error, LABELS) == best
    assert bayes_error(error, LABELS.map(lambda y: ("x", y))) == min(expected)


def test_the_median_under_absolute_error():
    labels = Distribution({1: 0.10, 2: 0.35, 3: 0.15, 4: 0.40})
    assert ideal(absolute, labels) == Interval(3, 3)
    assert expected_error(absolute, 3, labels) == F(19, 20)


def test_acceptance_thresholds():
    assert (threshold(SUPERMARKET), threshold(CIA)) == (F(1, 11), F(1000, 1001))


def test_seventy_percent_is_the_label_plus_one_at_noise_level_three_tenths():
    assert flip_noise(accept, keep=0.7)("x") == Distribution({+1: 7, -1: 3})


def test_the_same_data_selects_by_its_error_measure():
    sample = [("x", +1)] * 7 + [("x", -1)] * 3
    assert min(accept, reject, key=lambda h: e_in(SUPERMARKET, h, sample)) is accept
    assert min(accept, reject, key=lambda h: e_in(CIA, h, sample)) is reject


def test_ten_intruders_in_a_million():
    counts = {("intruder", -1): 10, ("staff", +1): 999_990}
    assert e_out(CIA, accept, Distribution(counts)) == F(1, 100)
    assert error_per_weight(zero_one, accept, list(counts), [10 * 1000, 999_990]) == F(1000, 100999)


def test_the_same_share_of_intruders_row_by_row():
    sample = [("intruder", -1)] + [("staff", +1)] * 99_999
    assert error_per_example(zero_one, accept, sample, class_weights(CIA, sample)) == F(1, 100)


def test_weights_too_large_to_copy_are_exact():
    sample = [("intruder", -1), ("staff", +1)]
    assert error_per_weight(zero_one, accept, sample, [1, 10**30]) == F(1, 10**30 + 1)
