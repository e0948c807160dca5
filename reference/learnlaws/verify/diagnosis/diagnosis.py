"""Write up a violation with its cause, its size, and any second fault, within a budget of calls."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import chain, islice

from learnlaws.laws import matches
from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.weights import tables
from learnlaws.verify.adapters.table import TableAdapter
from learnlaws.verify.diagnosis import slips
from learnlaws.verify.diagnosis.closing import Changes, Closer, Closing
from learnlaws.verify.diagnosis.further import left_open, second_fault
from learnlaws.verify.diagnosis.instead import computed_instead
from learnlaws.verify.diagnosis.meanings import Meanings
from learnlaws.verify.diagnosis.parameters import in_words
from learnlaws.verify.diagnosis.size import size_of
from learnlaws.verify.experiment import Experiment
from learnlaws.verify.report.result import Counterexample
from learnlaws.verify.search import Finding, Search
from learnlaws.verify.writeup import write_up

FEWEST_CASES = 100


class Diagnosis:
    """Of one subject. What one law has shown about it is not found out again for the next."""

    def __init__(self, subject: TableAdapter, holds: Callable[[str], bool]) -> None:
        """`holds` gives the run's verdict on another law."""
        self._subject = subject
        self._changes, self._meanings = Changes(subject), Meanings(subject, holds)
        self._makes = cache(lambda slip: slip.is_made_by(subject))
        self._violations = 0

    def counterexamples(
        self, experiment: Experiment[Rows], first: Finding[Rows]
    ) -> tuple[Counterexample, Counterexample | None]:
        """The violation; and a second one, if there is another fault. A singular one comes last."""
        self._violations += 1
        slip = self._slip(experiment, first.case)
        # Squared weights obey the laws of reliabilities too, but no one means that.
        could_be_meant = slip in (None, slips.DIVIDED_BY_ROWS)
        meaning = self._meanings.without(experiment.law) if could_be_meant else None
        if slip is slips.DIVIDED_BY_ROWS and self._meanings.obeys("cost"):
            meaning = "cost"  # Its definition changes too, so this goes for any law.
        with self._subject.remote.aside():
            is_of_oracle = not slip and experiment.law.id == matches.definition.id
            instead = computed_instead(self._subject, first.case) if is_of_oracle else ""
            closing = None if slip else self._closing(experiment, first, 1)
            cause = _sentence(slip.sentence if slip else instead, meaning, closing)
            is_of_copies = experiment.law.id == tables.duplication.id
            if not cause and is_of_copies and slips.counts_rows(self._subject, first.case):
                cause = slips.COUNTS_ROWS
            written = self._written(experiment, first, cause)
            second = None
            if closing and closing.left:
                second = left_open(experiment, closing.settings, closing.left)
            elif not (closing or meaning or instead):
                cases = self._cases(experiment, has_large=not slip)
                second = second_fault(experiment, first, cases, self._budget(1 / 2))
            other = self._slip(experiment, second.case) if second else None
            if not second or (slip and other is slip):
                return written, None
            closing = None if other else self._closing(experiment, second, 1 / 4)
            cause = _sentence(other.sentence if other else "", None, closing)
            both = written, self._written(experiment, second, cause)
        posed = [experiment.cases.is_well_posed(self._subject, f.case) for f in (first, second)]
        return both[::-1] if posed == [False, True] else both

    def _closing(
        self, experiment: Experiment[Rows], finding: Finding[Rows], share: float
    ) -> Closing | None:
        return Closer(experiment, finding, self._changes, self._budget(share)).find()

    def _cases(self, experiment: Experiment[Rows], *, has_large: bool) -> Iterator[Rows]:
        """A large table is slow, so a cheap subject gets one, once."""
        subject, cases = self._subject, experiment.cases
        has_large &= subject.effort.cases >= 100 and self._violations == 1
        large = islice(cases.large(subject, subject.seed), has_large)
        count = max(cases.count(subject, subject.effort.cases), FEWEST_CASES)
        return chain(large, Search(experiment).small_cases(count))

    def _written(
        self, experiment: Experiment[Rows], finding: Finding[Rows], cause: str | None
    ) -> Counterexample:
        gap, size = size_of(experiment, finding.case)
        example = write_up(experiment, finding.case, finding.fault)
        return replace(example, cause=cause, gap=gap, size=size)

    def _budget(self, share: float) -> Callable[[], float]:
        """How much of it is spent. Later violations get less, as they mostly share a cause."""
        remote = self._subject.remote
        calls = share * self._subject.effort.calls_to_explain / self._violations
        first, losses = remote.sent, remote.losses
        return lambda: (remote.sent - first) / calls + remote.losses - losses

    def _slip(self, experiment: Experiment[Rows], rows: Rows) -> slips.Slip | None:
        law = experiment.law.id
        is_of_weights = law.startswith(("weights.", "matches.")) and law != tables.order.id
        usual = slips.OF_WEIGHTS if is_of_weights and rows.is_weighted else ()
        sides = [rows, rows.merged()] if law == tables.split.id else [rows]
        for slip in slips.OF_BATCHES if rows.batches else usual:
            is_meant = slip is slips.DIVIDED_BY_ROWS and self._subject.meaning == "cost"
            explained = (slip.explains(self._subject, side) for side in sides)
            if not is_meant and self._makes(slip) and any(explained):
                return slip
        return None


def _sentence(slip: str, meaning: str | None, closing: Closing | None) -> str | None:
    clauses = [slip] if slip else []
    if meaning:
        hint = f"so give --weights {meaning} if that is what they mean"
        clauses.append(f"the laws of {meaning} weights all hold, {hint}")
    if closing:
        verb = "this gap and many others close" if closing.left else "it holds"
        clauses.append(f"{'or else, ' * bool(meaning)}{verb} with {in_words(closing.settings)}")
    sentence = "; ".join(clauses)
    return f"{sentence[0].upper()}{sentence[1:]}." if sentence else None
