"""Taking answers apart, adding them up, and finding the gaps between two."""

import math
from dataclasses import FrozenInstanceError, fields
from fractions import Fraction

import numpy as np
import pytest

from learnlaws.definitions.ideal import Interval
from learnlaws.laws.failures import Failure
from learnlaws.laws.law import Sides
from learnlaws.verify.judge.answers import (
    FAILS,
    Answer,
    Feature,
    OutputKey,
    combination,
    distance,
    features,
    gaps,
)
from learnlaws.verify.judge.sides import as_answers
from tests.verify.judge.subjects import LABEL, VALUE, answer, judge, judged

FAILED = answer(Failure("raised", "it"))
OTHER, SECOND = OutputKey("other"), OutputKey("value", (1,))
HOLDS, BROKEN = ({("relation",): (verdict, "True")} for verdict in ("True", "False"))


@pytest.mark.parametrize(
    ("sides", "parts"),
    [
        (Sides(Fraction(1, 2), np.float32(2)), {("value",): (0.5, 2)}),
        (
            Sides((1, 2), np.array([3, 4, 5])),
            {("shape",): ("2", "3"), ("value", 0): (1, 3), ("value", 1): (2, 4)},
        ),
        (
            Sides({"a": 1, "b": [2]}, {"b": [4], "a": 3}),
            {("shape",): ("2", "2"), ("value", 0): (1, 3)}
            | {("shape", 1): ("1", "1"), ("value", 1, 0): (2, 4)},
        ),
        (Sides(["a"], ["b"], "<="), {("shape",): ("1", "1"), ("relation", 0): ("True", "True")}),
        (Sides({"a": 1}, {"b": 1}), BROKEN),
        (Sides({"a": 1}, [1]), BROKEN),
        (Sides([1], {"a": 1}), BROKEN),
        (Sides(1, "1"), BROKEN),
        (Sides("a", "a"), HOLDS),
        # An int that might overflow a float is compared exactly.
        (Sides(2**1000, 0), {("value",): (2.0**1000, 0)}),
        (Sides(-(2**1000) - 1, 0), BROKEN),
        (Sides(1e308, 0), {("value",): (1e308, 0)}),
        (Sides(0, Interval(1, 3), "in"), {("value",): (0, 1)}),
        (Sides(2, Interval(1, 3), "in"), {("value",): (2, 2)}),
        (Sides(4, Interval(1, 3), "in"), {("value",): (4, 3)}),
        (Sides(2, (3, "a", 1, -5), "in"), {("value",): (2, 1)}),
        (Sides(2, {3}, "in"), {("value",): (2, 3)}),
        (Sides(2, {2}), BROKEN),
        (Sides(2, {"a"}, "in"), BROKEN),
        (Sides(2, range(3), "in"), HOLDS),
        (Sides("a", {"a", 1}, "in"), HOLDS),
        (Sides("2", Interval(1, 3), "in"), BROKEN),
        (Sides([1], [[1], [2]], "in"), HOLDS),
    ],
)
def test_the_sides_of_a_law_are_paired_part_by_part(sides, parts):
    for n, found in enumerate(as_answers(sides, 0, 1)):
        assert found.values == {(key[0], key[1:], ""): pair[n] for key, pair in parts.items()}


def test_the_sides_keep_their_results_and_get_the_precision_and_the_scale():
    left, right = as_answers(Sides(1, 2), 0.25, 8)
    assert left == answer(1, precision=0.25, scales={"value": 8}, result=1)
    assert right == answer(2, precision=0.25, scales={"value": 8}, result=2)


def test_sides_that_are_both_answers_stay_as_they_are():
    one, two = answer(1.0), answer(2.0)
    assert as_answers(Sides(one, two), 0, 1) == (one, two)
    assert gaps(*as_answers(Sides(one, 1), 0, 1))


@pytest.mark.parametrize(
    ("first", "second", "combined"),
    [
        (1, 10.0, 32),
        ([1, [2], 3], [10, [20]], [32, [64]]),
        ({"a": 1, "b": 2}, {"c": 5, "a": 10}, {"a": 32}),
        ("spam", "ham", "spam"),
        (1, [10], 1),
        ([1], {"a": 10}, [1]),
    ],
)
def test_twice_one_answer_and_three_times_another(first, second, combined):
    terms = [(2, answer(1.0, result=first, precision=0.25)), (3, answer(10.0, result=second))]
    assert combination(terms) == answer(32, result=combined, precision=0.25)


def test_a_combination_fails_if_a_term_does():
    failed = Answer(failure=FAILED.failure, result=5)
    assert combination([(2, answer(1.0, result=1)), (3, failed)]) == failed
    assert combination([(2, answer(1.0))]).result is None


def test_what_is_read_off_an_answer():
    ours = answer({VALUE: 2.0, LABEL: "a"})
    asked = Feature(VALUE), Feature(LABEL, "a"), Feature(LABEL, "b"), Feature(LABEL), FAILS
    assert [ours.at(feature) for feature in asked] == [2, 1, 0, None, 0]
    assert [FAILED.at(feature) for feature in asked] == [None] * 4 + [1]


def test_a_missing_value_is_far_from_any_other():
    assert distance(None, 1) == distance(1, None) == distance(math.inf, -math.inf) == math.inf


def test_the_scale_of_an_output_is_its_largest_finite_value_or_else_1():
    ours = answer({VALUE: -0.25, SECOND: math.inf, OTHER: 0.0, LABEL: "a"})
    assert [scale for _, scale in features([ours])] == [0.25, 0.25, 1, 1]


def test_each_output_has_its_widest_gap_and_the_widest_output_is_first():
    last = OutputKey("last")
    found = gaps(
        answer({OTHER: 100.0, VALUE: 1.0, SECOND: 4.0, LABEL: "a", last: "a"}),
        answer({OTHER: 90.0, VALUE: 2.0, SECOND: 2.0, LABEL: "b", last: "a"}),
    )
    assert found == [((LABEL, "a"), 1, 1), ((SECOND, None), 2, 4), ((OTHER, None), 10, 100)]


def test_a_gap_of_just_the_precision_is_rounding():
    assert not gaps(answer(4.0, precision=0.25), answer(3.0))


@pytest.mark.parametrize(
    ("score", "margin", "at_most", "counts"),
    [
        (3.0, 1.99, False, False),  # Two scores that are each off by 1 can swap a lead below 2.
        (3.0, 2, False, True),
        (4.0, 7e-12, False, False),  # They are off by their rounding at least: 3.6e-12 at 4.
        (4.0, 8e-12, False, True),
        (4.0, 0, True, True),  # Scores that obey "at most" are not off at all.
    ],
)
def test_a_label_is_left_out_where_the_scores_can_flip_it(score, margin, at_most, counts):
    left = answer({VALUE: 4.0, OTHER: 1.0, LABEL: "a"}, margins={LABEL: margin})
    found = gaps(left, answer({VALUE: score, OTHER: 1.0, LABEL: "b"}), at_most=at_most)
    assert any(gap.feature.key == LABEL for gap in found) == counts


def test_what_the_judge_shares_between_cases_cannot_be_changed():
    for value in answer(1.0), judged(1.0, 1.0), judged(1.0, 2.0), judge().budget:
        with pytest.raises(FrozenInstanceError):
            setattr(value, fields(value)[0].name, None)
