"""When a counterexample's gap is small, search for a much larger fault of the same law."""

from collections.abc import Iterable
from itertools import chain

from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.cases.shrink import LONG_TABLE
from learnlaws.laws.cases.tables import TINY
from learnlaws.verify.diagnosis.size import ordinary_tables
from learnlaws.verify.experiment import Experiment
from learnlaws.verify.judge.judge import IGNORED, CaseResult, Fault
from learnlaws.verify.judge.noise import CLEAR_FACTOR, SMALL_GAP
from learnlaws.verify.search import Finding, Search

LARGE = CLEAR_FACTOR * SMALL_GAP


class _LargeGapsOnly(Experiment[Rows]):
    """An experiment that ignores gaps below `least`, so that shrinking keeps the gap large."""

    least = 0.0

    def judge(
        self,
        case: Rows,
        *,
        directions: int | None = None,
        shrinking: bool = False,
        ignoring: float = 0,
    ) -> CaseResult | Fault:
        ignoring = max(ignoring, self.least)
        found = super().judge(case, directions=directions, shrinking=shrinking, ignoring=ignoring)
        return IGNORED if isinstance(found, Fault) and found.gap.relative < self.least else found


def _fault_above(
    experiment: Experiment[Rows], least: float, cases: Iterable[Rows]
) -> Finding[Rows] | None:
    large = _LargeGapsOnly(experiment.law, experiment.adapter)
    large.least = least
    (search := Search(large)).examine(cases)
    return search.finding


def larger_fault(experiment: Experiment[Rows], small: Finding[Rows]) -> Finding[Rows] | None:
    """Search the ordinary tables, and then the case before shrinking.

    A fault that needs a long table grows with the rows, so the shorter case is kept: it shows where
    the fault starts.
    """
    ordinary = sorted((rows for _, rows in ordinary_tables(experiment, small.case)), key=len)
    for cases in ordinary, [small.origin]:
        gaps = [min(experiment.widest_gap(case), 1) for case in cases]
        widest = max(gaps, default=0)
        wide = (case for case, gap in zip(cases, gaps, strict=True) if gap >= widest / 2)
        if widest >= LARGE and (found := _fault_above(experiment, widest / 4, wide)):
            return None if len(found.case) >= len(small.case) > LONG_TABLE else found
    return None


def fault_behind_epsilon(
    experiment: Experiment[Rows], small: Finding[Rows], epsilon: float, cases: Iterable[Rows]
) -> Finding[Rows] | None:
    """Find a gap too large for the epsilon to explain, on cases without tiny weights."""
    ordinary = (rows for _, rows in ordinary_tables(experiment, small.origin))
    usual = (case for case in chain(ordinary, cases) if TINY not in experiment.cases.tags(case))
    return _fault_above(experiment, min(epsilon * 10_000, LARGE), usual)
