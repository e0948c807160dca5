"""The statistics that compare a random subject, on numbers that can be worked by hand."""

import math
from fractions import Fraction

import pytest

from learnlaws.verify.judge.answers import OutputKey
from learnlaws.verify.judge.chance import (
    LOOKS,
    confirming_draws,
    mean_gaps,
    significance_level,
    t_statistic,
)
from tests.verify.judge.subjects import answer

ORDERINGS = math.comb(18, 9)


def nine_pairs(lefts, right, chance, shift=1):
    """The verdict of the first look, which has half of the chance of error."""
    return confirming_draws(lambda n: (lefts[n] if n < 9 else None, right), shift, 2 * chance)


def test_the_looks_share_the_documented_chance_of_error():
    assert [significance_level(n) for n in (1, 2)] == [Fraction(1, 20_000), Fraction(1, 60_000)]
    assert sum(LOOKS.values()) == 1


@pytest.mark.parametrize(
    ("a", "b", "t"),
    [
        ([1e16 + 6, 1e16 + 10], [1e16, 1e16], 4),
        ([1, 1], [2, 2], -math.inf),
        ([1, 1], [1, 1], 0),
    ],
    ids=["far from 0", "steady and apart", "steady and equal"],
)
def test_the_t_statistic(a, b, t):
    assert t_statistic(a, b) == pytest.approx(t)


def test_the_surest_gap_comes_first_and_of_two_as_sure_the_wider():
    outputs = {
        "unsure": [9.0, 99.0],
        "rounding": [1024 - 2.0**-30] * 2,
        "narrow": [1000.0] * 2,
        "wide": [2000.0] * 2,
    }
    lefts = [answer({OutputKey(name): xs[n] for name, xs in outputs.items()}) for n in (0, 1)]
    rights = [answer(dict.fromkeys(map(OutputKey, outputs), 1024.0))] * 2
    found = [gap.feature.key.output for _, gap in mean_gaps(lefts, rights)]
    assert found == ["wide", "narrow", "unsure"]


@pytest.mark.parametrize("unit", [1, -4, 1e200])
def test_nine_above_nine_is_as_rare_as_one_of_their_orderings(unit):
    assert nine_pairs([2 * unit] * 9, unit, Fraction(1, ORDERINGS), unit) == 9
    assert nine_pairs([2 * unit] * 9, unit, Fraction(1, ORDERINGS + 1), unit) == 0


def test_the_t_test_must_agree_with_the_ranks():
    # The mean is 2 and its standard error 1/3, so t = 6, and (1 + 36/8)⁻⁴ / 2 = 1 / 1830.1.
    lefts = [1, 3] * 4 + [2]
    assert [nine_pairs(lefts, 0, Fraction(1, odds)) for odds in (1830, 1831)] == [9, 0]


@pytest.mark.parametrize("value", [1000, -1000])
def test_equal_answers_far_from_0_are_not_told_apart(value):
    assert not nine_pairs([value] * 9, value, Fraction(1, 4), shift=4)


@pytest.mark.parametrize(("left", "right"), [(1e307, 0), (0, -1e307), (1e307, 1e307)])
def test_an_answer_too_large_to_count_in_shifts_confirms_nothing(left, right):
    assert not nine_pairs([left] * 9, right, Fraction(1, 4))


def test_tied_ranks_are_broken_alike_on_every_run():
    # The 0 has ten places among the other side's, and six of them are rare enough.
    assert len({nine_pairs([1] * 8 + [0], 0, Fraction(19, ORDERINGS)) for _ in range(40)}) == 1


def test_a_gap_that_stays_in_doubt_is_dropped_after_96_seeds():
    drawn = []

    def draw(n):
        drawn.append(n)
        return 2 + (-1) ** n, 0

    assert confirming_draws(draw, 1, Fraction(1, 10**60)) == 0
    assert drawn == list(range(96))
