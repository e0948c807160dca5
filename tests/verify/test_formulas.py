"""Scores under a definition on labels, codings of labels, and what a pass says of the formula."""

import json
from pathlib import Path

import numpy as np
import pytest

from learnlaws.verify import replay, verify

pytestmark = pytest.mark.search

SCORED = Path(__file__).with_name("scored.py")
DEFINITION, COSTS = "matches.definition", "costs:1,50"


def run(name, **options):
    return verify(name if ":" in name else f"{SCORED}:{name}", **options)


@pytest.mark.parametrize(
    ("name", "matches", "says"),
    [
        ("at_half", COSTS, "thresholds scores at 0.5,"),
        ("calibrated", COSTS, "thresholds scores at 0.0196078,"),
        ("by_rounding", COSTS, "thresholds scores at 0.5,"),
        ("by_sign", COSTS, "thresholds scores at 0,"),
        ("with_margin", COSTS, "thresholds scores at 1,"),
        ("credit", COSTS, "thresholds scores at 620,"),
        ("accuracy", "accuracy", "thresholds scores at 0.5,"),
        ("expected", COSTS, "give --domain scores"),
        ("of_labels", COSTS, "give --domain scores"),
        ("balanced_accuracy", "balanced-accuracy", ""),
        ("binary_balanced_accuracy", "balanced-accuracy", ""),
        ("MeanLabel", "zero-one", ""),
        ("UnweightedMeanLabel", "zero-one", ""),
    ],
)
def test_right_code_matches_on_the_predictions_that_it_is_for(name, matches, says):
    report = run(name, matches=matches, laws=[DEFINITION], cases=100)
    assert report.passed
    assert report[DEFINITION].detail.startswith(matches)
    assert says in " ".join(report.footnotes)


@pytest.mark.parametrize(
    ("name", "matches", "options", "says"),
    [
        ("truncated", COSTS, {}, "treats scores as labels"),
        ("of_labels", COSTS, {"domain": "scores"}, "treats scores as labels"),
        ("as_booleans", COSTS, {}, "treats scores as labels"),
        ("truncated_accuracy", "accuracy", {}, "treats scores as labels"),
        ("two_thresholds", COSTS, {}, "thresholds scores"),
        ("free_at_the_tie", COSTS, {}, "thresholds scores"),
        ("at_half", "costs:50,1", {}, "thresholds scores"),
        ("over_predicted_labels_too", "balanced-accuracy", {}, ""),
        ("one_digit_accuracy", "accuracy", {}, ""),
        ("free_when_unsure", COSTS, {}, "thresholds scores"),
        ("CutTooHigh", "zero-one", {}, ""),
    ],
)
def test_wrong_code_does_not(name, matches, options, says, tmp_path):
    report = run(name, matches=matches, laws=[DEFINITION], cases=100, **options)
    assert report.exit_code == 1
    assert says in " ".join(report.footnotes)
    (saved := tmp_path / "saved.json").write_text(json.dumps(report.to_json()))
    assert replay(saved, report.target).exit_code == 1


def test_scores_that_are_labels_after_all_can_be_declared():
    assert run("truncated", matches=COSTS, laws=[DEFINITION], domain="labels").passed


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("numpy:average", "It computes mean on 10 easy tables. For a full check"),
        ("balanced_accuracy", "It computes balanced-accuracy on 10 easy tables of the labels 0/1"),
        ("at_half", "Its formula was not checked"),
        ("MeanLabel", "Its formula was not checked"),
    ],
)
def test_a_pass_says_what_is_known_of_the_formula(name, says):
    remarks = " ".join(run(name, laws=["weights.unit"]).remarks)
    assert says in remarks
    assert "--matches" in remarks


def test_a_library_that_is_missing_is_not_blamed_on_the_subject(cli, tmp_path):
    (tmp_path / "mean.py").write_text(
        "import sys, numpy as np\n"
        "sys.modules['pandas'] = None\n"
        "def mean(values, weights=None):\n"
        "    return np.average(np.asarray(values), weights=weights)\n"
    )
    done = cli("verify", "mean.py:mean", "--law", "arguments.form", "--cases", "20", cwd=tmp_path)
    assert "shuffled index, as pandas is not installed" in " ".join(done.stdout.split())
    assert "index, which it does not take" not in " ".join(done.stdout.split())


def test_code_for_another_container_of_weights_is_not_faulted():
    def mean(values, weights=None):
        return np.average(values, weights=None if weights is None else weights.to_numpy())

    result = verify(mean, matches="mean", laws=["weights.zero"])["weights.zero"]
    assert result.verdict == "inconclusive"
    assert "it refuses every table with weights" in result.set_aside
