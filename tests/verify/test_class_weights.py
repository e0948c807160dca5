"""Class weights: without row weights, in any order, as a vector, and "balanced"."""

import json
from pathlib import Path

import pytest

from learnlaws.verify import replay, verify

pytestmark = pytest.mark.search

SUBJECTS = Path(__file__).with_name("by_class.py")
CLASS, DUPLICATION = "weights.class", "weights.duplication"


@pytest.mark.parametrize(
    ("name", "weights", "exit_code"),
    [
        ("error_rate", "frequency", 0),
        ("error_rate", "cost", 1),
        ("error_rate", "reliability", 2),
        ("mean_cost", "cost", 0),
        ("mean_cost", "frequency", 1),
        ("by_prediction", "frequency", 1),
        ("by_sorted_names", "frequency", 1),
        ("Prior", "frequency", 0),
        ("Prior", "cost", 0),
        ("SquaredPrior", "frequency", 1),
        ("LogLoss", "frequency", 0),
        ("hinge", "frequency", 0),
        ("WeighsTwice", "frequency", 1),
        ("weighted_macro_recall", "frequency", 2),
        ("of_outputs", "frequency", 2),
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


def test_a_mean_over_the_rows_is_pointed_to_costs_and_other_faults_are_not():
    cost, other = (verify(f"{SUBJECTS}:{n}", laws=[CLASS]) for n in ("mean_cost", "by_prediction"))
    assert "--weights cost" in cost[CLASS].counterexample.note
    assert not other[CLASS].counterexample.note


def test_a_vector_of_class_weights_is_reproduced_and_replayed(reproduce, tmp_path):
    report = verify(f"{SUBJECTS}:WeighsTwice", laws=[CLASS])
    assert len(set(reproduce(report[CLASS].counterexample).stdout.splitlines())) == 2
    (saved := tmp_path / "saved.json").write_text(json.dumps(report.to_json()))
    assert replay(saved, f"{SUBJECTS}:WeighsTwice").exit_code == 1
    assert replay(saved, f"{SUBJECTS}:LogLoss").exit_code == 0


def test_balanced_is_tried_although_it_is_not_given(reproduce, tmp_path):
    assert verify(f"{SUBJECTS}:BalancesByWeight", laws=[DUPLICATION]).passed
    report = verify(f"{SUBJECTS}:BalancesByRows", laws=[DUPLICATION])
    example = report[DUPLICATION].counterexample
    assert example.reproduce.count("class_weight='balanced'") == 2
    assert len(set(reproduce(example.reproduce).stdout.splitlines())) == 2
    (saved := tmp_path / "saved.json").write_text(json.dumps(report.to_json()))
    assert replay(saved, f"{SUBJECTS}:BalancesByRows").exit_code == 1
    assert replay(saved, f"{SUBJECTS}:BalancesByWeight").exit_code == 0


@pytest.mark.slow
def test_a_tree_balances_by_row_counts():
    stump = {"max_depth": 1, "max_features": None}
    result = verify("sklearn.tree:DecisionTreeClassifier", params=stump, laws=[DUPLICATION])
    assert result[DUPLICATION].counterexample.input["balanced"]
