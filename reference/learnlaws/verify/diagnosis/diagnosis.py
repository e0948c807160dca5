"""Add a violation's cause, size and any second fault, within a budget of calls."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, islice

from learnlaws.laws import matches
from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.weights import tables
from learnlaws.verify.adapters.probing import easy_table
from learnlaws.verify.adapters.table import TableAdapter
from learnlaws.verify.diagnosis import bugs
from learnlaws.verify.diagnosis.ablation import Ablation, Ablator
from learnlaws.verify.diagnosis.epsilon import (
    DECLARATION,
    EPSILON,
    LIKE_EPSILON,
    TINY_GAP,
    epsilon_gap,
)
from learnlaws.verify.diagnosis.formulas import computed_instead
from learnlaws.verify.diagnosis.larger_fault import fault_behind_epsilon, larger_fault
from learnlaws.verify.diagnosis.meanings import Meanings
from learnlaws.verify.diagnosis.parameters import Parameters
from learnlaws.verify.diagnosis.row_counts import RowCounts
from learnlaws.verify.diagnosis.second_fault import remaining_fault, second_fault
from learnlaws.verify.diagnosis.size import own_size, size_of
from learnlaws.verify.experiment import Experiment
from learnlaws.verify.judge.answers import FAILS
from learnlaws.verify.judge.noise import SMALL_GAP
from learnlaws.verify.report.result import Counterexample
from learnlaws.verify.search import Finding, Search
from learnlaws.verify.writeup import write_up

FEWEST_CASES = 100
OTHER_MEANING = (
    "the laws of {0} weights all hold, but a bug such as an unweighted step looks the same, so "
    "give --weights {0} only if you know that the code is meant for those"
)


@dataclass(frozen=True)
class Cause:
    """What the experiments found: a parameter, a `mechanism` or both, and `advice` for the user.

    `epsilon` is the gap that an epsilon term causes. If the cause `is_complete`, no second fault is
    searched for.
    """

    mechanism: str
    ablation: Ablation | None = None
    bug: bugs.Bug | None = None
    epsilon: float = 0
    is_complete: bool = False
    advice: str = ""

    def added_to(self, example: Counterexample, gap: float | None, size: str) -> Counterexample:
        """Return the counterexample with this cause and size. Reports group by `mechanism`."""
        ablation = self.ablation
        claim, evidence = (ablation.claim, ablation.evidence) if ablation else ("", "")
        text = "; ".join(filter(None, (claim, evidence, self.mechanism, self.advice)))
        stop = "" if text.endswith("}") else "."  # A line of TOML is copied as it stands.
        cause = f"{text[0].upper()}{text[1:]}{stop}" if text else None
        return replace(example, cause=cause, mechanism=claim or self.mechanism, gap=gap, size=size)


class Diagnosis:
    """Diagnoses one subject, caching what it learns from one law to the next."""

    def __init__(self, subject: TableAdapter, holds: Callable[[str], bool]) -> None:
        """`holds` returns the run's verdict on another law."""
        self._subject = subject
        self._parameters, self._meanings = Parameters(subject), Meanings(subject, holds)
        cases = Experiment[Rows](tables.duplication, subject).cases
        ordinary = cases.ordinary(subject, easy_table(subject.schemas[0]))
        self._row_counts = RowCounts(subject, ordinary)
        self._has_bug = cache(lambda bug: bug.is_present_in(subject, ordinary))
        self._violations = 0

    def counterexamples(
        self, experiment: Experiment[Rows], finding: Finding[Rows]
    ) -> tuple[Counterexample, Counterexample | None]:
        """Return the violation, and a second one if there is another fault; the worse one first."""
        self._violations += 1
        with self._subject.remote.aside():
            cause = self._cause(experiment, finding, 1)
            if cause.epsilon:
                cases = self._cases(experiment, has_large=True)
                larger = fault_behind_epsilon(experiment, finding, cause.epsilon, cases)
            else:
                is_small_gap = finding.fault.gap.relative <= SMALL_GAP
                larger = larger_fault(experiment, finding) if is_small_gap else None
            if larger:
                return self._larger_first(experiment, larger, finding, cause)
            if cause.epsilon:  # The declaration covers the whole law, so no other fault may remain.
                cause = replace(cause, advice=DECLARATION.format(law=experiment.law.id))
                return self._counterexample(experiment, finding, cause), None
            cause = self._with_meaning(experiment, finding, cause)
            written = self._counterexample(experiment, finding, cause)
            if not (second := self._second(experiment, finding, cause)):
                return written, None
            other = self._cause(experiment, second, 1 / 4)
            if other.mechanism and other.mechanism == cause.mechanism:
                return written, None
            both = written, self._counterexample(experiment, second, other)
        if (finding.fault.gap.feature == FAILS) != (second.fault.gap.feature == FAILS):
            both = _with_own_size(both[0], finding), _with_own_size(both[1], second)
        posed = [experiment.cases.is_well_posed(self._subject, f.case) for f in (finding, second)]
        return both[::-1] if posed == [False, True] and not other.epsilon else both

    def _larger_first(
        self,
        experiment: Experiment[Rows],
        larger: Finding[Rows],
        small: Finding[Rows],
        cause: Cause,
    ) -> tuple[Counterexample, Counterexample | None]:
        """Omit the small gap if the large one needs few more rows: they may be the same fault."""
        first = self._with_meaning(experiment, larger, self._cause(experiment, larger, 1 / 2))
        written = self._counterexample(experiment, larger, first)
        if not cause.epsilon and len(larger.case) <= 2 * len(small.case):
            return written, None
        # On an ordinary table, the larger fault would mask its gap.
        gap, size = cause.epsilon or small.fault.gap.relative, f"On {own_size(small)}."
        return written, cause.added_to(write_up(experiment, small.case, small.fault), gap, size)

    def _cause(self, experiment: Experiment[Rows], finding: Finding[Rows], share: float) -> Cause:
        subject, law = self._subject, experiment.law.id
        # In a model, a regulariser or a solver's tolerance would look like an epsilon.
        if not subject.is_estimator and (epsilon := epsilon_gap(experiment, finding.case)):
            return Cause(EPSILON, epsilon=epsilon)
        if bug := self._known_bug(experiment, finding.case):
            return Cause(bug.sentence, bug=bug)
        if law == tables.by_class.id and self._meanings.has_class_costs(experiment.law):
            sentence = bugs.DIVIDED_BY_ROWS.sentence
            return Cause(sentence, is_complete=True, advice=OTHER_MEANING.format("cost"))
        if law == matches.definition.id and (instead := computed_instead(subject, finding.case)):
            return Cause(instead, is_complete=True)
        mechanism = self._row_counts.cause(law, finding)
        ablator = Ablator(subject, experiment, finding, self._budget(share))
        ablation, gap = ablator.find(self._parameters), finding.fault.gap.relative
        if gap < TINY_GAP and not (mechanism or ablation or subject.is_estimator):
            return Cause(LIKE_EPSILON, epsilon=gap)
        return Cause(mechanism, ablation)

    def _with_meaning(
        self, experiment: Experiment[Rows], finding: Finding[Rows], cause: Cause
    ) -> Cause:
        """Suggest another meaning of weights, unless a known bug merely happens to obey one."""
        meaning = None
        if cause.advice or finding.fault.gap.feature == FAILS:  # No meaning explains a failure.
            return cause
        if cause.bug is bugs.DIVIDED_BY_ROWS and self._meanings.obeys("cost"):
            meaning = "cost"  # It changes the definition too, so this applies to any law.
        elif cause.bug in (None, bugs.DIVIDED_BY_ROWS) and not self._row_counts.has_unweighted_step:
            meaning = self._meanings.without(experiment.law)
        return replace(cause, advice=OTHER_MEANING.format(meaning)) if meaning else cause

    def _second(
        self, experiment: Experiment[Rows], first: Finding[Rows], cause: Cause
    ) -> Finding[Rows] | None:
        if ablation := cause.ablation:
            left = ablation.left
            return remaining_fault(experiment, ablation.settings, left) if left else None
        if cause.advice or cause.is_complete:
            return None
        cases = self._cases(experiment, has_large=not cause.bug)
        return second_fault(experiment, first, cases, self._budget(1 / 2))

    def _cases(self, experiment: Experiment[Rows], *, has_large: bool) -> Iterator[Rows]:
        """Return cases for a further search. Only a cheap subject gets a large table, and once."""
        subject, cases = self._subject, experiment.cases
        has_large &= subject.effort.cases >= 100 and self._violations == 1
        large = islice(cases.large(subject, subject.seed), has_large)
        count = max(cases.count(subject, subject.effort.cases), FEWEST_CASES)
        return chain(large, Search(experiment).small_cases(count))

    def _counterexample(
        self, experiment: Experiment[Rows], finding: Finding[Rows], cause: Cause
    ) -> Counterexample:
        gap, size = size_of(experiment, finding)
        gap = min(gap or cause.epsilon, cause.epsilon) if cause.epsilon else gap
        return cause.added_to(write_up(experiment, finding.case, finding.fault), gap, size)

    def _budget(self, share: float) -> Callable[[], float]:
        """Return a gauge of the budget spent. Later violations get less, as causes repeat."""
        remote = self._subject.remote
        calls = share * self._subject.effort.calls_to_explain / self._violations
        first, restarts = remote.sent, remote.restarts
        return lambda: (remote.sent - first) / calls + remote.restarts - restarts

    def _known_bug(self, experiment: Experiment[Rows], rows: Rows) -> bugs.Bug | None:
        law = experiment.law.id
        is_of_weights = law.startswith(("weights.", "matches.")) and law != tables.order.id
        usual = bugs.OF_WEIGHTS if is_of_weights and rows.is_weighted else ()
        sides = [rows, rows.merged()] if law == tables.split.id else [rows]
        for bug in bugs.OF_BATCHES if rows.batches else usual:
            is_meant = bug is bugs.DIVIDED_BY_ROWS and self._subject.meaning == "cost"
            explained = (bug.explains(self._subject, side) for side in sides)
            if not is_meant and self._has_bug(bug) and any(explained):
                return bug
        return None


def _with_own_size(example: Counterexample, finding: Finding[Rows]) -> Counterexample:
    """If one fault is a failure and the other a wrong value, the measured gap is the latter's."""
    if finding.fault.gap.feature != FAILS or not example.gap:
        return example
    return replace(example, gap=0, size="This failure does not show on an ordinary table.")
