"""A violation comes with its cause, its size and any second fault; or with silence."""

from pathlib import Path

import numpy as np
import pytest

from learnlaws.verify import verify

pytestmark = pytest.mark.search(diagnosis=True)

HERE = Path(__file__).parent
DUPLICATION, ZERO, SPLIT = "weights.duplication", "weights.zero", "weights.split"
COUNTS_ROWS = "It counts the rows where it should add up their weights."


def violated(name, law=DUPLICATION, **options):
    target = f"{HERE}/{name}" if ".py:" in name else name
    return verify(target, laws=[law], **options)[law]


@pytest.mark.parametrize(
    ("name", "law", "cause"),
    [
        ("written.py:ignores", DUPLICATION, "It ignores the weights."),
        ("written.py:ignores", SPLIT, "It ignores the weights."),
        (
            "written.py:masks",
            DUPLICATION,
            "It uses the weights as a mask: any weight above zero counts as 1.",
        ),
        ("written.py:truncates", SPLIT, "It truncates the weights to whole numbers."),
        ("written.py:squares", DUPLICATION, "It uses the weights squared."),
        ("written.py:roots", DUPLICATION, "It uses the square roots of the weights."),
        ("written.py:counts_rows", DUPLICATION, "It holds with ddof=0."),
        ("models.py:Leaves", DUPLICATION, "It holds with min_leaf=0 and least_in_bin=0."),
        ("sklearn.svm:SVC", DUPLICATION, "It holds with gamma=1.0."),
        ("sklearn.naive_bayes:GaussianNB", DUPLICATION, "It holds with var_smoothing=0.0."),
        ("written.py:unbiased_by_rows", DUPLICATION, COUNTS_ROWS),
        ("written.py:caps", DUPLICATION, None),
        ("written.py:slightly_off", DUPLICATION, COUNTS_ROWS),
        ("models.py:Stump", DUPLICATION, None),
        ("sklearn.linear_model:LogisticRegression", ZERO, None),
    ],
)
def test_the_cause_is_named_only_if_an_experiment_shows_it(name, law, cause):
    result = violated(name, law)
    assert result.counterexample.cause == cause
    assert result.second is None


@pytest.mark.parametrize(
    ("name", "options", "hint"),
    [
        (
            "written.py:per_example",
            {},
            "not by the total weight; the laws of cost weights all hold",
        ),
        ("numpy:cov", {"weight_arg": "aweights"}, "--weights reliability"),
    ],
)
def test_another_meaning_is_pointed_out(name, options, hint):
    assert hint in violated(name, **options).counterexample.cause


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("written.py:recall_for_precision", {"matches": "precision"}, "recall, not precision"),
        ("sklearn.metrics:mean_pinball_loss", {"matches": "pinball:0.9"}, "computes pinball:0.5"),
        ("statistics:variance", {"matches": "variance"}, "divides by Σw - 1"),
        (
            "numpy:quantile",
            {"matches": "quantile:0.9", "params": {"q": 0.9}, "weight_arg": "none"},
            "by linear interpolation",
        ),
        ("written.py:squared_costs", {"matches": "zero-one", "weights": "cost"}, "weights squared"),
        ("written.py:per_example", {"matches": "zero-one"}, "--weights cost"),
    ],
)
def test_what_is_computed_in_place_of_a_definition_is_named(name, options, cause):
    assert cause in violated(name, "matches.definition", **options).counterexample.cause


def test_a_tie_does_not_hide_a_wrong_value():
    result = violated("written.py:tie_and_many_rows")
    assert (result.counterexample.rows, result.second.rows) == (2, 9)


def test_a_meaning_is_not_offered_if_one_of_its_laws_fails():
    def mean(values, weights=None):
        shares = np.ones(len(values)) if weights is None else weights[::-1] / weights.sum()
        return values @ shares / shares.sum()

    assert verify(mean, laws=[DUPLICATION]).results[0].counterexample.cause is None


def test_the_size_tells_a_slight_fault_from_a_grave_one():
    slight, grave = (
        violated(f"written.py:{n}").counterexample for n in ("slightly_off", "per_example")
    )
    assert 0 < slight.gap < 0.002
    assert 0.6 < grave.gap < 0.7  # The mean weight is 3, so one side is a third of the other.
    assert grave.size.startswith("On an ordinary table of 300 rows the gap is 6")


@pytest.mark.parametrize("seed", range(3))
def test_a_model_is_faulted_on_rows_that_determine_a_line(seed):
    table = violated("models.py:LineOfSquares", seed=seed).counterexample.table
    design = [[1, *x] for x in table["X"]]
    assert np.linalg.matrix_rank(design) == len(design[0])
    assert len(set(table["y"])) > 1


def test_a_second_fault_is_reported_and_saved(cli, tmp_path):
    target = f"{HERE}/written.py:two_faults"
    done = cli("verify", target, "--law", DUPLICATION, "--save", tmp_path)
    assert "also fails in another way" in done.stdout
    assert "IndexError" in done.stdout
    assert [cli("replay", path, target).returncode for path in tmp_path.iterdir()] == [1, 1]


@pytest.mark.slow
def test_a_fault_is_found_behind_a_parameter():
    result = violated("sklearn.svm:SVC", ZERO)
    assert "gamma=1.0" in result.counterexample.cause
    assert result.second.question.startswith("predict at")


def test_a_parameter_that_may_act_outside_the_call_is_left_alone(tmp_path):
    def mean(values, weights=None, save=False, ddof=1):
        if save:
            (tmp_path / "saved").touch()
        return np.average(values, weights=weights) + 1 / (len(values) + ddof)

    assert not verify(mean, laws=[DUPLICATION]).passed
    assert not list(tmp_path.iterdir())
