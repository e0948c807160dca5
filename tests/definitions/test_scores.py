"""Pinball error, quantiles and the confusion matrix: known answers, corners and refusals."""

from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pytest

from learnlaws import (
    Distribution,
    Interval,
    Pinball,
    accuracy,
    balanced_accuracy,
    bayes_error,
    confusion,
    f1,
    ideal,
    precision,
    quantiles,
    recall,
    specificity,
)

FOUR = Distribution({0: 0, 1: 0.10, 2: 0.35, 3: 0.15, 4: 0.40, 5: 0})
RATIOS = (precision, recall, specificity, f1, balanced_accuracy)


@pytest.mark.parametrize(
    ("tau", "low", "high"), [(0, 1, 1), (0.1, 1, 2), (0.45, 2, 3), (0.9, 4, 4), (1, 4, 4)]
)
def test_known_quantiles(tau, low, high):
    assert quantiles(FOUR, tau) == ideal(Pinball(tau), FOUR) == Interval(low, high)


def test_the_bayes_error_under_pinball_error():
    assert bayes_error(Pinball(0.9), FOUR.map(lambda y: ("x", y))) == F(23, 200)


def test_a_typed_tau_is_the_decimal_that_it_shows():
    assert Pinball(0.9).tau == F(9, 10)
    assert {Pinball(0.9), Pinball("9/10")} == {Pinball(F(9, 10))}


def test_known_ratios_with_one_as_the_positive_label():
    matrix = confusion([1, 1, 0, 0], [1, 0, 1, 0], [0.2, 0.1, 0.3, 0.4])
    assert accuracy(matrix) == F(3, 5)
    assert [ratio(matrix) for ratio in RATIOS] == [F(2, 3), F(2, 5), F(4, 5), F(1, 2), F(3, 5)]


@pytest.mark.parametrize(
    ("predictions", "truths", "expected"),
    [
        ([0], [0], [None, None, 1, None, 1]),
        ([1], [1], [1, 1, None, 1, 1]),
        ([1], [0], [0, None, 0, 0, 0]),
        ([0], [1], [None, 0, None, 0, 0]),
        ([0, 0], [0, 1], [None, 0, 1, 0, F(1, 2)]),
    ],
)
def test_zero_over_zero_has_no_value(predictions, truths, expected):
    assert [ratio(confusion(predictions, truths)) for ratio in RATIOS] == expected


def test_a_label_that_is_only_predicted_has_no_recall_to_average():
    assert balanced_accuracy(confusion(list("aacb"), list("aaab"))) == F(5, 6)


def test_a_label_without_weight_does_not_occur():
    assert balanced_accuracy(confusion([0, 1, 2], [0, 1, 3], [1, 1, 0])) == 1


def test_a_number_is_one_label_however_it_is_written():
    matrix = confusion([0.2, 1.0, np.True_], [F(1, 5), np.int64(1), 1])
    assert matrix == Distribution({(F(1, 5), F(1, 5)): 1, (1, 1): 2})
    for same in matrix, Distribution({(0.2, F(1, 5)): 1, (1.0, 1): 2}):
        assert accuracy(same) == balanced_accuracy(same) == precision(same, Decimal("0.2")) == 1


def test_arrays_and_iterators_are_taken():
    matrix = confusion(np.array(["a", "b"]), iter("aa"), np.array([0.1, 0.3]))
    assert recall(matrix, "a") == F(1, 4)


@pytest.mark.parametrize(
    ("cause", "call"),
    [
        ("tau must be at most 1", lambda: Pinball(90)),
        ("tau must not be negative", lambda: quantiles(FOUR, -0.1)),
        ("tau must be a finite number", lambda: Pinball(float("nan"))),
        ("a label must be a finite number", lambda: Pinball(0.5)(1, "spam")),
        ("2 predictions, 1 truths", lambda: confusion([0, 1], [0])),
        ("1 examples, 2 weights", lambda: confusion([0], [0], [1, 1])),
        ("the sample is empty", lambda: confusion([], [])),
        ("all weights are zero", lambda: confusion([0], [0], [0])),
        ("index 1 must not be negative", lambda: confusion([0, 0], [0, 0], [2, -1])),
        ("a label must be a finite number", lambda: confusion([float("nan")], [0])),
        ("a label must be hashable", lambda: confusion(np.eye(2), [0, 1])),
        ("a label must be hashable", lambda: recall(confusion([0], [0]), [1, 0])),
    ],
)
def test_bad_input_is_refused_with_its_cause(cause, call):
    with pytest.raises(ValueError, match=cause):
        call()
