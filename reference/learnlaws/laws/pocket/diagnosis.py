"""Name the known mistakes that a pocket behaves like, and tell the definition's run."""

from contextlib import suppress
from itertools import takewhile
from random import Random

from learnlaws.laws.failures import Inapplicable, Unanswered
from learnlaws.laws.pocket.conventions import CONSISTENT
from learnlaws.laws.pocket.explanation import Explanation, explain, with_uniform_draws
from learnlaws.laws.pocket.runner import Observation
from learnlaws.laws.pocket.subject import Pocket
from learnlaws.laws.pocket.variants import (
    MANY_ROWS,
    Machine,
    Problem,
    Run,
    Vector,
    runs,
    same_direction,
)

MOST_STEPS_TOLD = 5


def diagnose(subject: Pocket, problem: Problem, w: Vector) -> Explanation | None:
    """The mistakes that explain this wrong result, the first ones, and as many fresh ones."""
    known = subject.conventions
    is_long = problem.updates > MOST_STEPS_TOLD and not subject.problems.separable_only
    if len(problem.y) > MANY_ROWS or is_long:  # A known mistake would have shown sooner.
        return None
    seen = [*known.seen]
    with suppress(Unanswered):
        seen += subject.observe(Random(f"diagnosis {subject.seed}"), 120) if seen else []
        # On few rows, very different mistakes look alike.
        seen += (
            subject.observe(Random(subject.seed), 45, sizes=(10, 12), most_updates=2)
            if seen
            else []
        )
    conventions = list(dict.fromkeys([*known.rules, *CONSISTENT]))
    refuted = known.refuted.copy()  # What this result refutes need not hold for another call.
    for misses in (0,) if known.is_exact else (0, 2):
        found = explain(
            [(problem, w), *seen],
            conventions,
            subject.suspects,
            is_random=known.is_random,
            misses=misses,
            refuted=refuted,
        )
        if found and _runs_to(w, problem, found):
            return _with_its_draws(subject, found, seen) if known.is_random else found
    return None


def _with_its_draws(subject: Pocket, found: Explanation, seen: list[Observation]) -> Explanation:
    """It takes more results to tell uniform draws from weighted ones than to name a mistake."""
    if found.rules.order == "uniform" and subject.problems.are_weighted:
        with suppress(Unanswered):
            seen = [*seen, *subject.observe(Random(f"draws {subject.seed}"), 300)]
    return with_uniform_draws(found, seen)


def tell(subject: Pocket, problem: Problem, w: Vector, found: Explanation | None) -> str:
    """A run of the definition: the one that is nearest to what the mistakes would do.

    Only the subject's result was seen, so no other vector is said to be its own.
    """
    rules, size = subject.conventions.rules[0], subject.conventions.step_size or 1
    wrong = min(_runs_to(w, problem, found), key=lambda run: len(run.steps)) if found else None
    right = max((run for run, _ in runs(problem, rules)), key=lambda run: _shared(run, wrong))

    def shown(v: Vector) -> str:
        return subject.written(tuple(size * a for a in v))

    error = Machine(problem, rules).error
    steps = [f"row {n + 1} gives {shown(v)}, error {error(v):.12g}" for n, v in right.steps]
    if len(steps) > MOST_STEPS_TOLD:
        steps[:-2] = [f"after {len(steps) - 2} updates"]
    start = f"starts from {shown(problem.origin)}, error {error(problem.origin):.12g}"
    lines = [f"The definition {'; '.join([start, *steps])}; returns {shown(right.result)}."]
    is_its_own = wrong and subject.written(w) == shown(wrong.result)
    if (
        wrong
        and is_its_own
        and _rows(wrong) != _rows(right)
        and 0 < len(wrong.steps) <= 4 * MOST_STEPS_TOLD
    ):
        rows = ", ".join(str(n + 1) for n in _rows(wrong))
        on = f"updates on rows {rows}" if len(wrong.steps) > 1 else f"an update on row {rows}"
        lines.append(f"Your result comes about by {on}.")
    return "\n".join(lines)


def _runs_to(w: Vector, problem: Problem, found: Explanation) -> list[Run]:
    try:
        return [run for run, _ in runs(problem, found.rules) if same_direction(w, run.result)]
    except Inapplicable:
        return []


def _rows(run: Run) -> list[int]:
    return [row for row, _ in run.steps]


def _shared(a: Run, b: Run | None) -> int:
    pairs = zip(_rows(a), _rows(b) if b else (), strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
