"""Search past a violation for a second fault of the same law."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Self

from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.cases.tables import FRACTIONS, HUGE, OUTLIER_SIZE, TINY, ZERO_WEIGHT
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
class CheapSymptoms(Symptoms):
    """Symptoms that need no extra calls. Shrunk cases of the same fault have equal ones."""

    depends_on_size = False
    needs: frozenset[str] = frozenset()
    """The tags that a case must have to show the fault."""
    right_parts: frozenset[str] = frozenset()
    """The parts on which the sides agree. A part for a label that the case lacks is not one."""

    @classmethod
    def of(cls, experiment: Experiment[Case], case: Case, fault: Fault) -> Self:
        """Observe a fault from cached answers."""
        return replace(cls.from_cache(experiment, case, fault), tags=_tags(experiment, case))

    def are_among(self, known: Iterable[Self]) -> bool:
        """True if the manner, the parts and the tags all fit a known fault."""
        return any(
            self.manner == other.manner
            and not (self.parts and self.parts <= other.right_parts)
            and other.needs <= self.tags <= other.tags | {HUGE}
            for other in known
        )


class TieSymptoms(CheapSymptoms):
    """Symptoms that also test for a tie, which is worth the calls if the first fault is one."""

    @classmethod
    def of(cls, experiment: Experiment[Case], case: Case, fault: Fault) -> Self:
        """Observe a fault, and test whether it is at a tie."""
        manner = Symptoms.of(experiment, case, fault).manner
        return replace(super().of(experiment, case, fault), manner=manner)


def _tags(experiment: Experiment[Case], case: Case) -> frozenset[str]:
    is_weighted = isinstance(case, Rows) and case.is_weighted
    return experiment.cases.tags(case) | ({WEIGHTED} if is_weighted else set())


def _symptoms(
    experiment: Experiment[Rows], case: Rows, kind: type[CheapSymptoms] = CheapSymptoms
) -> CheapSymptoms | None:
    """Return a case's symptoms; None if the sides agree or cannot be compared."""
    sides, answers, _ = experiment.evaluate(case, Trial())
    failures = [answer.failure for answer in answers if answer.failure]
    found = [Gap(FAILS, 1, 1)] if failures else gaps(*answers, at_most=sides.relation == "<=")
    if not found or len(failures) == 2 or any(failure.excuse for failure in failures):
        return None
    return kind.of(experiment, case, Fault(found[0]))


def second_fault(
    experiment: Experiment[Rows],
    first: Finding[Rows],
    cases: Iterable[Rows],
    spent: Callable[[], float],
) -> Finding[Rows] | None:
    """Find a violation that fails in another manner, or that needs another kind of input."""
    known: CheapSymptoms = TieSymptoms.of(experiment, first.case, first.fault)
    known = (
        known if known.manner == "tie" else CheapSymptoms.of(experiment, first.case, first.fault)
    )
    # Shrinking does not always find the small integer weights that would also fail.
    needs = known.tags - {FRACTIONS, TINY, HUGE} if first.is_smallest else known.tags & {WEIGHTED}
    answer = experiment.evaluate(first.case, Trial()).answers[0]
    right_parts = frozenset(key.output for key in answer.values) - known.parts
    known = replace(known, needs=needs, right_parts=right_parts)

    def priority(case: Rows) -> tuple[bool, bool]:
        """Sort first the cases that lack what the first fault needs."""
        tags = _tags(experiment, case)
        return needs <= tags, known.tags == tags

    tried: list[CheapSymptoms] = []
    for case in takewhile(lambda _: spent() < 1, sorted(cases, key=priority)):
        symptoms = _symptoms(experiment, case, type(known))
        if not symptoms or symptoms.are_among([known]):
            continue
        if tried.count(replace(symptoms, rows=0)) >= 2:
            continue
        tried.append(replace(symptoms, rows=0))
        (search := Search(experiment, [known])).examine([case])
        is_plainly_other = symptoms.manner != known.manner or not needs <= symptoms.tags
        if search.finding and (is_plainly_other or _needs(experiment, search.finding, known)):
            return search.finding
    return None


def _needs(experiment: Experiment[Rows], found: Finding[Rows], known: CheapSymptoms) -> bool:
    """True if the fault needs its outliers and zero weights. Shrinking may have missed that."""
    case = found.case
    plainer = [case.mapped(lambda x: math.copysign(5, x) if abs(x) >= OUTLIER_SIZE else x)]
    if ZERO_WEIGHT not in known.tags and 0 in case.row_weights:
        plainer.append(case.weighted(w or 2 * max(case.row_weights) for w in case.row_weights))
    return found.is_smallest and not any(p != case and _symptoms(experiment, p) for p in plainer)


def remaining_fault(
    experiment: Experiment[Rows], settings: Settings, case: Rows
) -> Finding[Rows] | None:
    """Return a fault that remains under the settings that fix the first, and is unaffected by them.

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
