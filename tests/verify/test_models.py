"""Transformers, pipelines, searches and models that are built from their data need no adapter."""

from pathlib import Path

import pytest

from learnlaws.verify import verify

pytestmark = pytest.mark.slow

MODELS = Path(__file__).with_name("models.py")
DUPLICATION, ORDER = "weights.duplication", "weights.order"


def named(name):
    return name if ":" in name else f"{MODELS}:{name}"


@pytest.mark.parametrize(
    ("name", "kind", "options"),
    [
        ("Centre", "transformer", {}),
        ("FillsInTheMean", "transformer", {}),
        ("stack", "estimator", {}),
        ("FirstAxis", "transformer", {}),
        ("sklearn.preprocessing:StandardScaler", "transformer", {}),
        ("pipeline", "estimator", {}),
        ("routed_pipeline", "estimator", {}),
        ("search", "estimator", {}),
        ("sklearn.linear_model:LassoCV", "estimator", {}),
        ("Line", "estimator", {}),
        ("statsmodels.api:WLS", "estimator", {}),
        ("statsmodels.api:GLM", "estimator", {"weight_arg": "freq_weights"}),
        ("statsmodels.stats.weightstats:DescrStatsW", "statistic", {}),
        ("scipy.stats:gaussian_kde", "statistic", {"weights": "reliability"}),
    ],
)
def test_right_code_passes(name, kind, options):
    first = "weights.zero" if options.get("weights") else DUPLICATION
    laws = [first, ORDER, "arguments.form", "arguments.missing"]
    report = verify(named(name), laws=laws, cases=20, **options)
    assert (report.kind, report.passed) == (kind, True), report.results


@pytest.mark.parametrize(
    ("name", "question", "cause"),
    [
        ("PlainSpread", "transform at", ""),
        ("FillsInThePlainMean", "transform at [nan", "ignores"),
        ("pipeline_with_plain_step", "predict at", "step is unweighted"),
        ("ScoresWithoutWeights", "best_score_", ""),
        ("LineOfSquares", "predict at", "squared"),
    ],
)
def test_wrong_code_fails_and_its_reproducer_shows_it(name, question, cause, reproduce):
    example = verify(named(name), laws=[DUPLICATION])[DUPLICATION].counterexample
    assert example.question.startswith(question)
    assert cause in (example.cause or "")
    printed = list(map(float, reproduce(example).stdout.split()))
    assert printed == pytest.approx([float(example.got), float(example.expected)], rel=1e-5)


def test_the_folds_are_shown_with_the_rows():
    example = verify(named("ScoresWithoutWeights"), laws=[DUPLICATION]).results[0].counterexample
    assert set(example.table["fold"]) == {0, 1}
