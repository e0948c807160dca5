"""A pocket is called as f(X, y, updates), with sample_weight= and seed= if it takes them."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random
from typing import Any

from learnlaws.verify.engine import Check
from learnlaws.verify.kind import Kind, Options, Plan, Skip
from learnlaws.verify.loading import Loaded
from learnlaws.verify.pockets import claims, problems
from learnlaws.verify.pockets.frequencies import Frequencies
from learnlaws.verify.pockets.habits import Habits, observe
from learnlaws.verify.pockets.laws import Laws
from learnlaws.verify.pockets.model import Problem
from learnlaws.verify.pockets.student import Student
from learnlaws.verify.subject import Failure, Subject
from learnlaws.verify.target import SEED_KEYWORDS, Traits

CASES = 300
MOST_RUNS = 10**5


def _call(loaded: Loaded, request: Mapping[str, Any]) -> Any:
    keywords = loaded.weights("sample_weight", request)
    if seed := loaded.traits.first_of(SEED_KEYWORDS):
        keywords[seed] = request["seed"]
    X, y = loaded.hand("X", request["X"]), loaded.hand("y", request["y"])
    if loaded.traits.is_keyword("updates", position=2):
        return loaded.call(X, y, updates=request["updates"], **keywords)
    return loaded.call(X, y, request["updates"], **keywords)


def _meet(subject: Subject, options: Options) -> tuple[Student, Habits]:
    student = Student(subject, options.first_seed)
    problem = problems.noisy(Random(0), 4, 2, True, clear=True)
    answer = student.ask(problem) if student.weight_keyword else None
    if isinstance(answer, Failure) and answer.sort != "lost":
        counting = replace(student, whole_weights=True)
        if not isinstance(counting.ask(problem), Failure):
            student = counting
        elif subject.target.command or student.weight_keyword in ("weights", "weight"):
            # A program says so by refusing; and to a student, `weights` may be the starting w.
            student = replace(student, refuses_weights=True)
    return student, observe(student, Random(f"habits {options.seed}"))


def _replay(subject: Subject, options: Options, law: str, saved: Mapping[str, Any]) -> Check:
    """Its conventions are recognised afresh, since the fix may have changed them."""
    X, weights = tuple(map(tuple, saved["X"])), saved["weights"] and tuple(saved["weights"])
    problem = Problem(X, tuple(saved["y"]), weights, saved["updates"])
    lists_runs = law in ("pocket.reachable", "pocket.distribution")
    if lists_runs and len(X) ** min(problem.updates, 30) > MOST_RUNS:
        raise ValueError("it has too many runs to list")
    student, habits = _meet(subject, options)
    laws = Laws(student, habits, 1)
    judges = {
        "pocket.reachable": laws.judge_reachable,
        "pocket.separable": laws.judge_separable,
        "pocket.monotone": laws.judge_monotone,
        "pocket.distribution": Frequencies(student, habits).judge,
    }
    return Check([problem], judges[law])


def _plan(subject: Subject, options: Options) -> Plan:
    student, habits = _meet(subject, options)
    laws = Laws(student, habits, options.cases or CASES)
    checks: dict[str, Callable[[Random], Check | Skip]] = {
        "pocket.reachable": laws.reachable,
        "pocket.separable": laws.separable,
        "pocket.monotone": laws.monotone,
        "pocket.distribution": Frequencies(student, habits).check,
    }
    return Plan(lambda law: checks[law](Random(f"{law} {options.seed}")))


def _fits(traits: Traits) -> bool:
    names = (*traits.data, *traits.optional)
    return traits.form == "function" and "updates" in names[2:]


KIND = Kind(
    "pocket",
    claims.LAWS,
    fields=("X", "y", "updates", "sample_weight"),
    fits=_fits,
    call=_call,
    plan=_plan,
    replay=_replay,
    assumes=claims.ASSUMES,
    examples=claims.EXAMPLES,
)
