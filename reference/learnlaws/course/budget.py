"""A run that ends with mistakes left has spent its budget, which is a fixed number of updates."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from learnlaws.course.runs import Run
from learnlaws.course.steps import CheckedRun, Mistake

NOT_UPDATES = "the budget does not count updates"
_OFF_BY_ONE = {1: "one update too many", -1: "one update too few"}


def judge_budget(runs: Sequence[CheckedRun], asked: Sequence[int]) -> tuple[bool, Mistake | None]:
    """Whether the budget was seen, and the mistake in it.

    It is the one that our call passed, or one that was `asked` for, or else a number in the loop's
    conditions. A count is off by one from such a number only if that is a multiple of ten.
    """
    spent = [each for each in runs if each.run.is_complete and each.has_mistakes_left]
    takes_ours = (
        len({e.budget for e in spent if e.budget and abs(e.budget - _count(e.run)) < 2}) > 1
    )
    counts: dict[object, set[int]] = defaultdict(set)
    is_seen, mistake = len({tuple(each.run.vectors) for each in spent}) > 2, None
    for each in spent:
        run, count, place = each.run, _count(each.run), each.run.loop.site.place
        bounds = run.bounds
        tens = frozenset(bound for bound in bounds if bound and bound % 10 == 0)
        budgets = [each.budget] * takes_ours if each.budget else asked
        if count in (budgets or bounds):
            is_seen = True
            continue
        (alike := counts[each.budget, tens]).add(count)
        if len(alike) > 1:
            what = f"with mistakes left, it stops after {min(alike)} updates in one run, and after "
            return True, Mistake("budget", NOT_UPDATES, place, 0, f"{what}{max(alike)} in another")
        budget = min(budgets or tens, key=lambda budget: abs(budget - count), default=0)
        if not mistake and (budgets or abs(count - budget) == 1) and budget:
            what = f"it makes {len(run.updates)} updates on a budget of {budget}"
            what += ", and never compares the last with the pocket" * (count < len(run.updates))
            name = _OFF_BY_ONE.get(count - budget, "the budget is not the one that was set")
            mistake = Mistake("budget", name, place, 0, what)
    if not is_seen and not mistake:
        uncounted = (e.run for e in runs if e.has_mistakes_left and _counts_no_updates(e.run))
        if long := next(uncounted, None):
            what = (
                f"{long.loop.turns} iterations of this loop made {len(long.updates)} updates, "
                "and none of its conditions counts them"
            )
            mistake = Mistake("budget", NOT_UPDATES, long.loop.site.place, 0, what)
    return is_seen, mistake


def _count(run: Run) -> int:
    """A loop that compares before it updates throws its last update away."""
    made = len(run.updates)
    return made - (not run.was_compared(-1) and run.was_compared(made // 2 - 1))


def _counts_no_updates(run: Run) -> bool:
    """For a run that was cut short, or is always the same: no condition reads a counter."""
    made, numbers = len(run.updates), defaultdict(list)
    for each in run.values:
        numbers[each.name].append(each.value[0] if len(each.value) == 1 else len(each.value))
    counters = {
        name
        for name, each in numbers.items()  # One may start again, when training is resumed.
        if min(abs(np.ptp(each) - made), abs(np.sum(np.diff(each) == 1) - made)) <= 2
    }
    conditions = (site for _, site in run.trace.visits if site.kind in ("test", "while"))
    counters |= {name.removesuffix("[]") for name in numbers if name.endswith("[]")}  # By length.
    is_counted = any(site.reads & counters for site in conditions)
    may_count = run.loop.site.kind == "for" and abs(made - run.loop.turns) <= 5
    has_bound = max(run.loop.bounds, default=0) > 1
    return made > 20 and has_bound and not (is_counted or may_count)
