"""Name the known mistake that a pocket behaves like, in a student's words."""

from itertools import takewhile

from learnlaws.laws.pocket.conventions import Conventions, likeliest_mistake
from learnlaws.laws.pocket.variants import (
    Problem,
    Rules,
    Run,
    Vector,
    error,
    runs,
    same_direction,
    show,
)


def diagnose(known: Conventions, problem: Problem, w: Vector) -> str:
    """The known mistake that explains every result, and the run on which it shows."""
    found = likeliest_mistake([(problem, w), *known.seen], known.rules)
    if found is None:
        return ""
    words, rules = found
    right = rules.convention
    yours = min(
        (run for run, _ in runs(problem, rules) if same_direction(w, run.result)),
        key=lambda run: len(run.steps),
    )
    nearest = max((run for run, _ in runs(problem, right)), key=lambda run: _shared(run, yours))
    told = _tell("Yours", yours, problem, right), _tell("The definition", nearest, problem, right)
    start = f"Both start from w = 0, with error {error(problem, (0,) * len(w), right)}."
    return "\n".join([words, start, *told])


def _shared(a: Run, b: Run) -> int:
    pairs = zip(a.steps, b.steps, strict=False)
    return len(list(takewhile(lambda pair: pair[0][0] == pair[1][0], pairs)))


def _tell(who: str, run: Run, problem: Problem, rules: Rules) -> str:
    steps = [f"row {n + 1} gives {show(w)}, error {error(problem, w, rules)}" for n, w in run.steps]
    return f"{who}: {'; '.join(steps or ['no update'])}; returns {show(run.result)}."
