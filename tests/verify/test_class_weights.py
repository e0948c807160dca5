"""Class weights: without row weights, in any order, as a vector, and "balanced"."""

from pathlib import Path

import pytest

from learnlaws.verify import verify

pytestmark = pytest.mark.search

SUBJECTS = Path(__file__).with_name("by_class.py")
CLASS = "weights.class"


@pytest.mark.parametrize(
    ("name", "weights", "exit_code"),
    [
        ("error_rate", "frequency", 0),
        ("error_rate", "cost", 1),
        ("error_rate", "reliability", 2),
        ("mean_cost", "cost", 0),
        ("mean_cost", "frequency", 1),
        ("by_prediction", "frequency", 1),
        ("Prior", "frequency", 0),
        ("Prior", "cost", 0),
        ("SquaredPrior", "frequency", 1),
    ],
)
def test_without_row_weights_a_class_weight_is_so_many_copies(name, weights, exit_code):
    report = verify(f"{SUBJECTS}:{name}", weights=weights)
    assert report.exit_code == exit_code
    assert [r.law for r in report.with_verdict("violated")] == [CLASS] * (exit_code == 1)


def test_class_weights_come_in_any_order():
    example = verify(f"{SUBJECTS}:in_insertion_order", laws=[CLASS])[CLASS].counterexample
    labels = [label for label, _ in example.input["class_weights"]]
    assert labels != sorted(labels)
