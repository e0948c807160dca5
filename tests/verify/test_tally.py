"""From the outcomes of a law's cases to its verdict."""

import pytest

from learnlaws.verify.judge.judge import ROW_ORDER, VACUOUS, CaseResult
from learnlaws.verify.tally import Tally

AGREED, TIES = CaseResult("agreed"), CaseResult("noise", "ties")
REFUSED = CaseResult("undefined", "it refused", "raised no")


def tally(outcomes, restarts=0):
    counted = Tally()
    counted.restarts = restarts
    for outcome in outcomes:
        counted.add(outcome, ())
    return counted


@pytest.mark.parametrize(
    ("outcomes", "restarts", "verdict", "detail"),
    [
        ([AGREED] * 5 + [TIES] * 4 + [VACUOUS] * 99, 3, "holds", ""),
        ([CaseResult("agreed", "rounding")] * 5, 0, "holds", "5 up to rounding"),
        ([AGREED] * 4, 0, "inconclusive", "too few cases: a pass takes 5"),
        ([AGREED] * 5 + [TIES] * 5 + [VACUOUS] * 99, 0, "inconclusive", "ties can explain"),
        ([AGREED] * 4 + [VACUOUS] * 9, 0, "inconclusive", "the weights made no difference"),
        ([REFUSED] * 9, 0, "inconclusive", "in 9 of 9 cases it refused (it raised no)"),
        ([AGREED] * 99 + [CaseResult("noise", ROW_ORDER)], 0, "inconclusive", "two orders of rows"),
        (
            [AGREED] * 99 + [CaseResult("lost", "both", "hung")],
            0,
            "inconclusive",
            "the subject hung",
        ),
        ([AGREED] * 99, 4, "inconclusive", "hung or died in 4 cases"),
    ],
)
def test_the_verdict(outcomes, restarts, verdict, detail):
    found, why, advice = tally(outcomes, restarts).verdict(enough=5)
    assert (found, bool(advice)) == (verdict, verdict == "inconclusive")
    assert why.endswith(detail)


def test_every_case_that_does_not_count_is_listed_by_its_cause():
    outcomes = [AGREED, CaseResult("agreed", "ties"), TIES, VACUOUS, VACUOUS, REFUSED]
    assert tally(outcomes).set_aside == {VACUOUS.cause: 2, "ties": 1, "it refused": 1}


def test_a_sort_is_untried_if_no_case_of_it_was_compared():
    counted = Tally()
    counted.add(REFUSED, ["zeros", "tiny"])
    counted.add(REFUSED, ["zeros", "large"])
    counted.add(VACUOUS, ["large"])
    assert counted.untried == ("zeros",)
