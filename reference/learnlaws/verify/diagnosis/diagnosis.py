"""Write up a violation with its cause, its size, and any second fault, within a budget of calls."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import chain, islice

from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.weights import tables
from learnlaws.laws.weights.meanings import MEANINGS
from learnlaws.verify.adapters.table import TableAdapter
from learnlaws.verify.catalogue import AnyLaw
from learnlaws.verify.diagnosis import slips
from learnlaws.verify.diagnosis.closing import Closer, Closing
from learnlaws.verify.diagnosis.further import second_fault, well_posed
from learnlaws.verify.diagnosis.parameters import in_words, single_changes
from learnlaws.verify.diagnosis.size import size_of
from learnlaws.verify.experiment import Experiment
from learnlaws.verify.report.result import Counterexample
from learnlaws.verify.search import Finding, Search
from learnlaws.verify.writeup import write_up


class Diagnosis:
    """Of one subject. What one law has shown about it is not found out again for the next."""

    def __init__(self, subject: TableAdapter, cases: int | None) -> None:
        self._subject, self._asked = subject, cases
        self._changes = single_changes(subject.signature)
        self._violations = 0
        self._makes = cache(lambda slip: slip.is_made_by(subject))
        self._holds = cache(self._search_quickly)
        self._obeys = cache(self._obeys_every_law)

    def counterexamples(
        self, experiment: Experiment[Rows], first: Finding[Rows]
    ) -> tuple[Counterexample, Counterexample | None]:
        """The violation, well-posed if it can be; and a second one, if there is another fault."""
        self._violations += 1
        count = experiment.cases.count(self._subject, self._asked or self._subject.effort.cases)

        def cases() -> Iterator[Rows]:
            return Search(experiment).small_cases(count)

        with self._subject.remote.aside():
            if not experiment.cases.is_well_posed(first.case):
                first = well_posed(experiment, first, cases(), self._budget(1 / 2))
            cause, closing = self._cause(experiment, first)
            second = None
            if closing and closing.left:
                second = self._left_open(experiment, closing)
            elif not closing and "--weights" not in cause:
                # Large tables are too slow, unless the subject is cheap.
                is_cheap = self._subject.effort.cases >= 60
                large = experiment.cases.large(self._subject, self._subject.seed)
                others = chain(cases(), large if is_cheap else ())
                second = second_fault(experiment, first, others, self._budget(1 / 2))
            written = self._written(experiment, first, cause)
            other = self._cause(experiment, second, 1 / 4)[0] if second else ""
            if not second or (cause and other == cause):
                return written, None
            both = written, self._written(experiment, second, other)
        posed = [experiment.cases.is_well_posed(each.case) for each in (first, second)]
        return both[::-1] if posed == [False, True] else both

    def _written(
        self, experiment: Experiment[Rows], finding: Finding[Rows], cause: str
    ) -> Counterexample:
        gap, size = size_of(experiment, finding.case)
        example = write_up(experiment, finding.case, finding.fault)
        return replace(example, cause=f"{cause}." if cause else None, gap=gap, size=size)

    def _budget(self, share: float) -> Callable[[], bool]:
        """Whether calls are left. Later violations get fewer, as they mostly share a cause."""
        remote = self._subject.remote
        calls = share * self._subject.effort.calls_to_explain / self._violations
        last, losses = remote.sent + calls, remote.losses
        return lambda: remote.sent < last and remote.losses == losses

    def _cause(
        self, experiment: Experiment[Rows], finding: Finding[Rows], share: float = 1
    ) -> tuple[str, Closing | None]:
        slip = self._slip(experiment, finding.case)
        if slip and slip is not slips.DIVIDED_BY_ROWS:
            return slip.sentence, None
        if slip:
            hint = "; if the weights are costs, give --weights cost, whose laws all hold"
            return slip.sentence + hint * self._obeys("cost"), None
        closing = Closer(experiment, finding, self._changes, self._budget(share)).find()
        clauses = [*self._other_meaning(experiment.law)]
        if closing:
            self._changes[:] = [closing.settings, *filter(closing.settings.__ne__, self._changes)]
            verb = "this gap and many others close" if closing.left else "it holds"
            clauses.append(f"{verb} with {in_words(closing.settings)}")
        sentence = "; or else, ".join(clauses)
        return sentence[:1].upper() + sentence[1:], closing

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

    def _other_meaning(self, law: AnyLaw) -> Iterator[str]:
        """Only where the law that makes the given meaning what it is fails too."""
        given = MEANINGS[self._subject.meaning]
        if law not in given or (law is not given[0] and self._holds(given[0].id)):
            return
        others = (meaning for meaning, laws in MEANINGS.items() if law not in laws)
        for meaning in islice(filter(self._obeys, others), 1):
            yield (
                f"the laws of {meaning} weights all hold, "
                f"so give --weights {meaning} if that is what they mean"
            )

    def _search_quickly(self, id: str) -> bool:
        law = next(law for laws in MEANINGS.values() for law in laws if law.id == id)
        search: Search[Rows] = Search(Experiment(law, self._subject), quickly=True)
        search.run(self._asked, None)
        return search.holds

    def _obeys_every_law(self, meaning: str) -> bool:
        """There must be a law that all three meanings do not share."""
        subject, given = self._subject, self._subject.meaning
        try:
            subject.meaning = meaning
            laws = [law for law in MEANINGS[meaning] if not (law.needs and law.needs(subject))]
        finally:
            subject.meaning = given
        shared = (tables.unit, tables.order, tables.by_class)
        return any(law not in shared for law in laws) and all(self._holds(law.id) for law in laws)

    def _left_open(self, experiment: Experiment[Rows], closing: Closing) -> Finding[Rows] | None:
        """It is shrunk under the settings, so that it does not turn into the first fault."""
        (shrinking := Search(experiment.under(closing.settings))).examine(closing.left)
        found = [shrinking.finding.case] if shrinking.finding else []
        (search := Search(experiment, shrinks=False)).examine([*found, *closing.left])
        return search.finding
