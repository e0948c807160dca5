"""Which violations are one fault, and which fault is the worst."""

import pytest

from learnlaws.verify.report.faults import ranked
from learnlaws.verify.report.result import Counterexample, Declared, Result


def example(rows=2, **fields):
    return Counterexample(rows, {}, "1", "2", **{"manner": "value", **fields})


def violated(law, second=None, deviation=None, **fields):
    return Result(law, "", "violated", 1, "", example(**fields), second=second, deviation=deviation)


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        ({}, {}, 1),
        ({"mechanism": "It ignores them."}, {}, 1),
        ({"mechanism": "Mask", "cause": "Mask; and so on."}, {"mechanism": "Mask"}, 1),
        ({"cause": "Some advice."}, {"cause": "Other advice."}, 1),
        (
            {"mechanism": "It counts rows."},
            {"mechanism": "It counts rows.", "manner": "undefined"},
            1,
        ),
        ({"mechanism": "It ignores them."}, {"mechanism": "It squares them."}, 2),
        ({}, {"manner": "raised IndexError"}, 2),
        ({"parts": ("value[0]",)}, {"parts": ("value[1]",)}, 2),
        ({}, {"second": example()}, 2),
        ({"deviation": Declared("known")}, {"manner": "shape"}, 1),
    ],
)
def test_violations_are_one_fault_unless_something_tells_them_apart(first, second, count):
    results = violated("weights.zero", **first), violated("weights.split", **second)
    assert len(ranked([("f", results)])) == count


def test_changing_an_argument_is_a_fault_of_its_own():
    assert len(ranked([("f", [violated("weights.zero"), violated("arguments.unmodified")])])) == 2


def test_faults_are_ranked_by_their_size_on_ordinary_data():
    sizes = [(None, "fails"), (0.4, "40%"), (0.01, "1%"), (None, ""), (0, "agree"), (1e-8, "guard")]
    subjects = [(size, [violated("a", gap=gap, size=size)]) for gap, size in reversed(sizes)]
    assert [fault.subject for fault in ranked(subjects)] == [size for _, size in sizes]


def test_the_smallest_counterexample_names_the_law_of_a_cause_that_is_not_its_own():
    [fault] = ranked([("f", [violated("a", rows=3, cause="Why."), violated("b", rows=1)])])
    assert (fault.smallest.result.law, fault.smallest.example.cause) == (
        "b",
        "Why. (Found under a.)",
    )
