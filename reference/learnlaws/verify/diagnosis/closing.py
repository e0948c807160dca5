"""Find the parameters under which a violated law holds."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, takewhile

from learnlaws.laws.cases.rows import Rows
from learnlaws.verify.adapters.adapter import Settings
from learnlaws.verify.diagnosis.parameters import double_changes
from learnlaws.verify.experiment import Experiment
from learnlaws.verify.judge.judge import Outcome
from learnlaws.verify.judge.noise import FAR, Trial
from learnlaws.verify.search import Finding, Search

MOST_CASES = 40
FRUITLESS = 8
"""If none of so many cases is informative, the change has made the subject trivial."""
MOST_PAIRS = 2000


@dataclass(frozen=True)
class Closing:
    """Under the settings the law holds, or else many gaps close and these cases are `left`."""

    settings: Settings
    left: Sequence[Rows] = ()


@dataclass
class Closer:
    """`singles` are the changes to try. One that leaves no useful answer is dropped from it."""

    experiment: Experiment[Rows]
    finding: Finding[Rows]
    singles: list[Settings]
    can_go_on: Callable[[], bool]
    _partial: list[Closing] = field(default_factory=list)

    def find(self) -> Closing | None:
        if whole := self._first(list(self.singles), self.finding.case):
            return whole
        for partial in self._partial[:2]:
            others = (s for s in self.singles if s.keys() != partial.settings.keys())
            both = [{**partial.settings, **other} for other in others]
            if whole := self._first(both, partial.left[0]):
                return whole
        mostly = (each for each in self._partial[:2] if self._closes_many(each.settings))
        pairs = islice(double_changes(self.singles), MOST_PAIRS)
        return next(mostly, None) or self._first(pairs, self.finding.case)

    def _first(self, changes: Iterable[Settings], case: Rows) -> Closing | None:
        for settings in takewhile(lambda _: self.can_go_on(), changes):
            varied = self.experiment.under(settings)
            if not self._closes(varied, case):
                continue
            # It may have closed this one gap by luck.
            search = Search(varied, quickly=True)
            search.examine(self._cases(search))
            if search.finding:
                if search.finding.case != self.finding.case:
                    self._partial.append(Closing(settings, [search.finding.case]))
            elif search.holds:
                return Closing(settings)
            elif not search.informative:
                self._drop(settings)
        return None

    def _closes(self, varied: Experiment[Rows], case: Rows) -> bool:
        left, right = varied.evaluate(case, Trial()).answers
        if left.failure and right.failure:
            # With no smoothing at all, a few rows may have no answer where many have.
            ordinary = varied.cases.ordinary(varied.adapter, case)
            if left.failure.sort == "undefined" and ordinary and len(case) < len(ordinary):
                return bool(self.experiment.widest_gap(ordinary)) and self._closes(varied, ordinary)
            self._drop(varied.varied)
        if left.failure or right.failure:
            return False
        before = self.experiment.widest_gap(case) or 1
        return varied.widest_gap(case) <= before / (2 if self.finding.fault.shift else FAR)

    def _drop(self, settings: Settings) -> None:
        if settings in self.singles:
            self.singles.remove(settings)

    def _cases(self, search: Search[Rows]) -> Iterator[Rows]:
        count = min(self.experiment.adapter.effort.cases, MOST_CASES)
        found = self.finding.case, self.finding.origin
        cases = chain(found, search.small_cases(count, may_add=True))
        for n, case in enumerate(islice(cases, count + 2 * FRUITLESS)):
            if n >= FRUITLESS and not search.informative:
                return
            yield case

    def _closes_many(self, settings: Settings) -> bool:
        """Luck may close a few small gaps, but not that on an ordinary table as well."""
        varied = self.experiment.under(settings)

        def closes(case: Rows | None) -> bool:
            if case is None or not self._closes(varied, case):
                return False
            found = varied.judge(case) if self.experiment.widest_gap(case) else None
            return isinstance(found, Outcome) and found.sort == "agreed"

        if not closes(varied.cases.ordinary(varied.adapter, self.finding.case)):
            return False
        closed = filter(closes, Search(varied).small_cases(MOST_CASES))
        return len(list(islice(closed, varied.cases.enough))) == varied.cases.enough
