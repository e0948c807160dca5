"""Go on past a violation: for a well-posed case of it, and for a second fault."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Self

from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.cases.tables import FRACTIONS, HUGE, TINY
from learnlaws.laws.law import Case
from learnlaws.verify.deviations import Symptoms
from learnlaws.verify.experiment import Experiment
from learnlaws.verify.judge.answers import FAILS, Gap, gaps
from learnlaws.verify.judge.judge import Fault
from learnlaws.verify.judge.noise import Trial
from learnlaws.verify.search import Finding, Search

WEIGHTED = "weights"
MOST_TRIES = 4


@dataclass(frozen=True)
class Signs(Symptoms):
    """Symptoms that take no further calls. Shrunk cases of one fault have the same ones."""

    @classmethod
    def of(cls, experiment: Experiment[Case], case: Case, fault: Fault) -> Self:
        seen = cls.at_sight(experiment, case, fault)
        is_weighted = isinstance(case, Rows) and case.is_weighted
        return replace(seen, sorts=seen.sorts | {WEIGHTED} if is_weighted else seen.sorts)

    def are_among(self, known: Iterable[Self]) -> bool:
        # Shrinking does not always find the whole and lighter weights that would do.
        return any(
            self.manner == other.manner
            and (self.parts & other.parts or not self.parts)
            and other.sorts - {FRACTIONS, TINY, HUGE} <= self.sorts <= other.sorts | {HUGE}
            for other in known
        )


def _signs(experiment: Experiment[Rows], case: Rows) -> Signs | None:
    """None if the sides agree, or if there is nothing to compare."""
    sides, answers, _ = experiment.evaluate(case, Trial())
    failures = [answer.failure for answer in answers if answer.failure]
    found = [Gap(FAILS, 1, 1)] if failures else gaps(*answers, at_most=sides.relation == "<=")
    if not found or len(failures) == 2 or any(failure.excuse for failure in failures):
        return None
    return Signs.of(experiment, case, Fault(found[0]))


def well_posed(
    experiment: Experiment[Rows],
    first: Finding[Rows],
    cases: Iterable[Rows],
    can_go_on: Callable[[], bool],
) -> Finding[Rows]:
    """A case that fails in the same manner and is not singular; or else the first one."""
    known, tries = Signs.of(experiment, first.case, first.fault), 0
    for case in filter(experiment.cases.is_well_posed, cases):
        if tries == MOST_TRIES or not can_go_on():
            break
        if (signs := _signs(experiment, case)) and signs.manner == known.manner:
            tries += 1
            (search := Search(experiment)).examine([case])
            if search.finding and len(search.finding.case) <= max(12, len(first.case)):
                return search.finding
    return first


def second_fault(
    experiment: Experiment[Rows],
    first: Finding[Rows],
    cases: Iterable[Rows],
    can_go_on: Callable[[], bool],
) -> Finding[Rows] | None:
    """A violation that fails in another manner, or that needs another sort of input."""
    known = [Signs.of(experiment, first.case, first.fault)]
    tried: list[object] = []
    for case in takewhile(lambda _: can_go_on(), cases):
        signs = _signs(experiment, case)
        if not signs or signs.are_among(known):
            continue
        if tried.count(sort := (signs.manner, signs.parts, signs.sorts)) < 2:
            tried.append(sort)
            (search := Search(experiment, known)).examine([case])
            # Until it is shrunk, it is not known what it needs.
            if search.finding and (search.finding.is_smallest or signs.manner != known[0].manner):
                return search.finding
    return None
