"""Go on past a violation, for a second fault of the same law."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Self

from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.cases.tables import FAR_VALUE, FRACTIONS, HUGE, TINY
from learnlaws.laws.law import Case
from learnlaws.verify.adapters.adapter import Settings
from learnlaws.verify.deviations import Symptoms
from learnlaws.verify.experiment import Experiment
from learnlaws.verify.judge.answers import FAILS, Gap, gaps
from learnlaws.verify.judge.judge import Fault
from learnlaws.verify.judge.noise import Trial
from learnlaws.verify.search import Finding, Search

WEIGHTED = "weights"


@dataclass(frozen=True)
class Signs(Symptoms):
    """Symptoms that take no further calls. Shrunk cases of one fault have the same ones."""

    @classmethod
    def of(cls, experiment: Experiment[Case], case: Case, fault: Fault) -> Self:
        return replace(cls.at_sight(experiment, case, fault), sorts=_sorts(experiment, case))

    def are_among(self, known: Iterable[Self]) -> bool:
        # Shrinking does not always find the whole and lighter weights that would do.
        return any(
            self.manner == other.manner
            and (self.parts & other.parts or not self.parts)
            and other.sorts - {FRACTIONS, TINY, HUGE} <= self.sorts <= other.sorts | {HUGE}
            for other in known
        )


def _sorts(experiment: Experiment[Case], case: Case) -> frozenset[str]:
    is_weighted = isinstance(case, Rows) and case.is_weighted
    return experiment.cases.sorts(case) | ({WEIGHTED} if is_weighted else set())


def _signs(experiment: Experiment[Rows], case: Rows) -> Signs | None:
    """None if the sides agree, or if there is nothing to compare."""
    sides, answers, _ = experiment.evaluate(case, Trial())
    failures = [answer.failure for answer in answers if answer.failure]
    found = [Gap(FAILS, 1, 1)] if failures else gaps(*answers, at_most=sides.relation == "<=")
    if not found or len(failures) == 2 or any(failure.excuse for failure in failures):
        return None
    return Signs.of(experiment, case, Fault(found[0]))


def second_fault(
    experiment: Experiment[Rows],
    first: Finding[Rows],
    cases: Iterable[Rows],
    spent: Callable[[], float],
) -> Finding[Rows] | None:
    """A violation that fails in another manner, or that needs another sort of input."""
    known = Signs.of(experiment, first.case, first.fault)

    def promise(case: Rows) -> tuple[bool, bool]:
        """The first fault cannot show on a case that lacks what it needs."""
        sorts = _sorts(experiment, case)
        return known.sorts <= sorts, known.sorts == sorts

    tried: list[Signs] = []
    for case in takewhile(lambda _: spent() < 1, sorted(cases, key=promise)):
        signs = _signs(experiment, case)
        if not signs or signs.are_among([known]) or tried.count(replace(signs, rows=0)) >= 2:
            continue
        tried.append(replace(signs, rows=0))
        (search := Search(experiment, [known])).examine([case])
        is_plainly_other = signs.manner != known.manner or not known.sorts <= signs.sorts
        if search.finding and (is_plainly_other or _needs(experiment, search.finding)):
            return search.finding
    return None


def _needs(experiment: Experiment[Rows], found: Finding[Rows]) -> bool:
    """Whether it needs all that is unusual about it. Shrinking may have missed a far value."""
    near = found.case.mapped(lambda x: math.copysign(5, x) if abs(x) >= FAR_VALUE else x)
    return found.is_smallest and (near == found.case or not _signs(experiment, near))


def left_open(experiment: Experiment[Rows], settings: Settings, case: Rows) -> Finding[Rows] | None:
    """The fault that remains under settings that close the first, if they have no bearing on it.

    It is shrunk under those settings, so that it does not turn into the first fault.
    """
    varied = experiment.under(settings)
    (shrinking := Search(varied)).examine([case])
    if not (found := shrinking.finding):
        return None
    now, then = (
        [side.at(found.fault.gap.feature) for side in each.evaluate(found.case, Trial()).answers]
        for each in (experiment, varied)
    )
    (search := Search(experiment, shrinks=False)).examine([found.case] if now == then else [])
    return search.finding
