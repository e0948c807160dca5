import json
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest

from learnlaws.definitions.pocket import outcome_distribution, pocket
from learnlaws.laws.cases.pockets import Problems
from learnlaws.laws.pocket import variants as model
from learnlaws.laws.pocket.conventions import CONSISTENT
from learnlaws.laws.pocket.explanation import explain
from learnlaws.laws.pocket.mistakes import in_words
from learnlaws.laws.pocket.starts import regression
from learnlaws.laws.pocket.subject import Pocket
from learnlaws.verify import replay, verify
from learnlaws.verify.run import Verification
from tests.verify import pockets

POCKETS = Path(__file__).with_name("pockets.py")
REACHABLE, SEPARABLE, MONOTONE = "pocket.reachable", "pocket.separable", "pocket.monotone"
DISTRIBUTION = "pocket.distribution"
VARIANTS = [
    ("", "random order, sign(0) = -1", []),
    ("cyclic", "cyclic order, sign(0) = -1", [DISTRIBUTION]),
    ("cyclic+plus+half", "cyclic order, sign(0) = +1, step size 0.5", [DISTRIBUTION]),
    ("margin+tenth", "random order, a zero score is a mistake, step size 0.1", []),
    ("shuffled", "random order, sign(0) = -1", [DISTRIBUTION]),
]
MISTAKES = [
    ("alias", "the pocket were the same array as the running weights"),
    ("alias-later+cyclic", "the pocket were the same array as the running weights"),
    ("ties", "<="),
    ("ties+tenth+margin", "<="),
    ("from-pocket", "started from the pocket"),
    ("extra", "one update too many"),
    ("short", "one update too few"),
    ("visits", "rows visited"),
    ("passes", "passes"),
    ("rescaled", "flips its sign"),
    ("scaled", "weight scaled the step"),
    ("unweighted", "ignored the weights"),
    ("no-start", "not the first pocket"),
]


class InProcess(Pocket):
    def __init__(self, how):
        self.how = how

    def runs(self, problem, draws):
        X, y, weights = map(np.array, (problem.X, problem.y, problem.row_weights))
        found = (pockets.pocket(X, y, problem.updates, weights, n, self.how) for n in draws)
        return [tuple(w.tolist()) for w in found]


def run(how, **options):
    return verify(f"{POCKETS}:pocket", params={"how": how}, **options)


@pytest.mark.parametrize("seed", range(30))
def test_the_model_with_no_departure_is_the_definition(seed):
    problem = Problems().noisy(Random(seed), 5, 1 + seed % 4, seed % 3 > 0, clear=False)
    given = list(zip(problem.X, problem.y, strict=True)), problem.updates, problem.weights
    chances = dict.fromkeys(outcome_distribution(*given).masses, 0)
    for (_, w), chance in model.runs(problem, model.Rules()):
        chances[w] += chance
    assert chances == pytest.approx(dict(outcome_distribution(*given).masses))
    [((_, w), _)] = model.runs(problem, model.Rules(order="cyclic"))
    assert w == pocket(*given, order="cyclic")
    assert w == model.one_run(problem, model.Rules(order="cyclic"), Random(0)).result


@pytest.mark.parametrize("zero", [-1, 0, 1])
def test_the_model_follows_the_definition_from_any_start(zero):
    for seed in range(10):
        problem = Problems(widths=(2,)).noisy(Random(seed), 5, 3, True, clear=False)
        given = list(zip(problem.X, problem.y, strict=True)), problem.updates, problem.weights
        exact = outcome_distribution(*given, start=(1, -2, 0.5), step_size=0.5, sign_of_zero=zero)
        chances = Counter()
        for (_, w), p in model.runs(replace(problem, start=(2, -4, 1)), model.Rules(zero, zero)):
            chances[tuple(a / 2 for a in w)] += p
        assert chances == pytest.approx(dict(exact.masses))


@pytest.mark.parametrize("least", [8, 120])
def test_a_long_run_from_a_regression_can_be_listed(least):
    def pose(problem):
        return model.started(problem, regression(problem))

    problems = Problems(widths=(4,), full_rank=True)
    problem = pose(problems.slow_from_a_start(Random(0), least, -1, pose))
    assert max(len(run.steps) for run, _ in model.runs(problem, model.Rules())) > least


@pytest.mark.parametrize(("how", "recognised"), [each[:2] for each in VARIANTS[1:]])
def test_a_convention_is_recognised(how, recognised):
    subject = InProcess(how)
    assert subject.conventions.explain_all
    assert subject.conventions.describe(subject) == recognised


@pytest.mark.parametrize(("how", "words"), MISTAKES)
def test_a_mistake_is_named(how, words):
    subject = InProcess(how)
    found = explain(subject.observe(Random(0), 60), CONSISTENT, subject.suspects, is_random=True)
    assert len(found.mistakes) == 1
    assert words in in_words(found.mistakes)


@pytest.mark.search
def test_every_law_holds_on_a_right_pocket():
    with Verification(f"{POCKETS}:plain", cases=40) as verification:
        assert [verification.run(law).verdict for law in verification.laws] == ["holds"] * 4


@pytest.mark.search(diagnosis=True)
def test_the_laws_of_results_are_violated_by_a_wrong_pocket(reproduce):
    report = run("alias+no-exit", skip=[DISTRIBUTION])
    assert [result.verdict for result in report.results] == ["violated"] * 3
    example = report[REACHABLE].counterexample
    assert "the same array" in example.note
    assert eval(reproduce(example).stdout) == pytest.approx(eval(example.got))


@pytest.mark.slow
def test_truncated_weights_replay_and_whole_copies_are_not_faulted(tmp_path):
    report = run("truncates", laws=[REACHABLE])
    assert report[REACHABLE].counterexample.mistakes == ("fractional weights are truncated",)
    (saved := tmp_path / "saved.json").write_text(json.dumps(report.to_json()))
    assert replay(saved, f"{POCKETS}:pocket").exit_code == 1
    assert replay(saved, f"{POCKETS}:by_copying", params={}).passed


@pytest.mark.parametrize(("how", "recognised", "skipped"), VARIANTS)
@pytest.mark.slow
def test_a_correct_variant_passes_and_is_named(how, recognised, skipped):
    report = run(how)
    assert report.passed, report.with_verdict("violated")
    assert report[REACHABLE].detail == f"recognised: {recognised}"
    assert [result.law for result in report.results if result.verdict != "holds"] == skipped


@pytest.mark.parametrize("how", ["unseeded", "mixes"])
@pytest.mark.slow
def test_monotone_is_not_asked_of_runs_that_share_no_draws(how):
    report = run(how, skip=[DISTRIBUTION], cases=60)
    assert report.passed
    assert report[MONOTONE].verdict == "skipped"


@pytest.mark.parametrize("name", ["by_copying", "other_signature"])
@pytest.mark.slow
def test_other_styles_pass(name):
    assert verify(f"{POCKETS}:{name}", skip=[DISTRIBUTION], cases=60).passed


@pytest.mark.parametrize(("how", "words"), MISTAKES)
@pytest.mark.slow
def test_a_mistake_is_named_and_reproduced(how, words, reproduce):
    example = run(how, laws=[REACHABLE])[REACHABLE].counterexample
    assert words in example.note.splitlines()[0]
    assert example.input["updates"] <= 3
    printed, got = (
        list(map(float, text.strip("()\n").split(",")))
        for text in (reproduce(example).stdout, example.got)
    )
    assert printed == pytest.approx(got, rel=1e-5)


@pytest.mark.parametrize(
    ("how", "law"), [("alias", MONOTONE), ("tolerant", SEPARABLE), ("ints", REACHABLE)]
)
@pytest.mark.slow
def test_other_mistakes_are_found(how, law):
    assert run(how, laws=[law]).results[0].verdict == "violated"


@pytest.mark.parametrize(("how", "words"), [("spins", "none left"), ("no-exit", "one left")])
@pytest.mark.slow
def test_not_halting_is_a_finding(how, words):
    report = run(how, laws=[SEPARABLE], timeout=3)
    assert words in report[SEPARABLE].counterexample.note


@pytest.mark.slow
def test_a_loop_that_never_ends_is_a_finding():
    report = verify(f"{POCKETS}:never_returns", timeout=2, laws=[REACHABLE])
    assert "did not answer" in report[REACHABLE].counterexample.got


@pytest.mark.slow
def test_a_pocket_that_drops_its_bias_does_not_pass():
    assert not verify(f"{POCKETS}:without_bias", laws=[REACHABLE]).passed


@pytest.mark.slow
def test_no_vector_is_shown_as_the_students_that_it_did_not_return():
    example = run("ties+tenth", laws=[REACHABLE])[REACHABLE].counterexample
    assert example.mistakes == ("replaces on a tie (<=)",)
    story = example.note.splitlines()[1]
    assert story.startswith("The definition starts from")
    assert f"gives {example.got}" in story  # in steps of 0.1, as the student's are


def test_a_zero_score_is_right_for_plus_one_under_that_convention():
    problem = model.Problem(((0,), (-3,)), (1, -1))
    assert model.Machine(problem, model.Rules(1, 1)).error((0, 3)) == 0


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_that_convention_is_not_faulted_on_separable_data(seed):
    assert run("plus", laws=[SEPARABLE], seed=seed).passed


@pytest.mark.parametrize(
    ("name", "params", "words"),
    [
        ("pocket", {"how": "uniform"}, "drawn uniformly"),
        pytest.param("pocket", {"how": "nearly"}, "--skip", marks=pytest.mark.slow),
        pytest.param("plain", {"first_more_often": 0.06}, "--skip", marks=pytest.mark.slow),
    ],
)
@pytest.mark.slow
def test_wrong_odds_are_found(name, params, words):
    report = verify(f"{POCKETS}:{name}", params=params, laws=[DISTRIBUTION])
    assert words in report[DISTRIBUTION].counterexample.note
