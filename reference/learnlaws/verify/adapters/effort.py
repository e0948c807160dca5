"""How much work a run spends on a subject."""

from dataclasses import dataclass

from learnlaws.verify.judge.judge import JudgeBudget


@dataclass(frozen=True)
class Effort:
    """The budgets of a run: cases a law, calls to shrink and diagnose a fault, and the judge's."""

    cases: int
    calls_to_shrink: int
    calls_to_explain: int
    budget: JudgeBudget


# Keyed by the function calls that one answer takes, a cost that does not depend on the clock.
EFFORTS = {
    500: Effort(200, 2000, 900, JudgeBudget(directions=32, draws=12, tightenings=2)),
    1_600: Effort(100, 600, 500, JudgeBudget(directions=24, draws=10, tightenings=2)),
    3_000: Effort(60, 250, 280, JudgeBudget(directions=20, draws=8, tightenings=2)),
    13_000: Effort(40, 120, 160, JudgeBudget(directions=14, draws=6, tightenings=2)),
    40_000: Effort(20, 50, 90, JudgeBudget(directions=10, draws=4, tightenings=1)),
    140_000: Effort(9, 30, 60, JudgeBudget(directions=10, draws=3, tightenings=1)),
}
CHEAPEST = EFFORTS[500]
COSTLIEST = Effort(6, 12, 40, JudgeBudget(directions=8, draws=2, tightenings=1))


def effort_for(work: int) -> Effort:
    """Return the budgets for a subject that takes `work` function calls an answer."""
    return next((effort for most, effort in EFFORTS.items() if work <= most), COSTLIEST)
