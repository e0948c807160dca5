"""Find the parameters under which a violated law holds."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, takewhile
from typing import NamedTuple

from learnlaws.laws.cases.ordinary import ordinary_table
from learnlaws.laws.cases.rows import Rows
from learnlaws.verify.adapters import traits
from learnlaws.verify.adapters.adapter import Settings
from learnlaws.verify.adapters.probing import easy_table
from learnlaws.verify.adapters.table import TableAdapter
from learnlaws.verify.diagnosis.parameters import double_changes, is_likely, single_changes
from learnlaws.verify.experiment import Experiment
from learnlaws.verify.judge.answers import gaps
from learnlaws.verify.judge.judge import Outcome
from learnlaws.verify.judge.noise import FAR, Trial
from learnlaws.verify.search import Finding, Search

MOST_CASES = 60
FRUITLESS = 8
"""If none of so many cases is informative, the change has made the subject trivial."""
FIRST_PAIRS, MOST_PAIRED = 10, 60


@dataclass(frozen=True)
class Closing:
    """Under the settings the law holds; or else many gaps close, but not the one that is `left`."""

    settings: Settings
    left: Rows | None = None


class Behaviour(NamedTuple):
    """On an ordinary table: the range of a model's answers over the queries, or of a function's
    from 0; how many of them are distinct; and how far another seed moves them."""

    range: float
    variety: int
    noise: float


class Changes:
    """The single changes that are worth trying on a subject. Those that have helped come first."""

    def __init__(self, subject: TableAdapter) -> None:
        self._subject = subject
        self.singles = single_changes(subject.signature)
        self.helpful: list[Settings] = []

    def is_likely(self, settings: Settings) -> bool:
        return settings in self.helpful or is_likely(self._subject.signature, settings)

    def drop(self, settings: Settings) -> None:
        if settings in self.singles:
            self.singles.remove(settings)

    def make_it_trivial(self, settings: Settings) -> bool:
        """Many laws hold, or seem to, of a model that learns nothing, a maximum, or mere noise."""
        subject, before, now = self._subject, self._behaviour({}), self._behaviour(settings)
        if before.range > 100 * now.range or before.variety > 4 * now.variety:
            return True
        if now.noise > 2 * before.noise > 0:
            return True
        if not subject.takes_weights or subject.only_masks:
            return False
        with subject.under(Trial(), settings):
            return traits.only_masks(subject.ask, subject.schemas)

    def _behaviour(self, settings: Settings) -> Behaviour:
        subject, schema = self._subject, self._subject.schemas[0]
        rows = ordinary_table(schema, easy_table(schema).unweighted())
        answers = []
        for draw in 0, 1:
            with subject.under(Trial(draw), settings):
                answers.append(subject.answer(rows))
        columns: dict[tuple[str, object], set[float | str]] = defaultdict(set)
        for key, value in answers[0].values.items():
            columns[key.output, key.position[1:]].add(value)
        zero = [] if subject.is_estimator else [0.0]
        numbers = ([x for x in column if isinstance(x, float)] for column in columns.values())
        ranges = [max(x + zero) - min(x + zero) for x in numbers if x]
        variety = max(
            (len(column) for (output, _), column in columns.items() if output != "predict_proba"),
            default=0,
        )
        noise = max((g.relative for g in gaps(*answers) if g.feature.label is None), default=0)
        return Behaviour(max(ranges, default=float(variety > 1)), variety, noise)


@dataclass
class Closer:
    """`spent` is the share of the budget that has been used."""

    experiment: Experiment[Rows]
    finding: Finding[Rows]
    changes: Changes
    spent: Callable[[], float]
    _partial: list[Closing] = field(default_factory=list)

    def find(self) -> Closing | None:
        helpful = self.changes.helpful
        closing = self._find([*helpful, *(s for s in self.changes.singles if s not in helpful)])
        if closing and closing.settings not in helpful:
            helpful.append(closing.settings)
        return closing

    def _find(self, singles: list[Settings]) -> Closing | None:
        """The likely changes, alone and in pairs; then the others."""
        case, likely = self.finding.case, [s for s in singles if self.changes.is_likely(s)]
        others = [s for s in singles if s not in likely]
        for changes in likely, others:
            if whole := self._first(changes, case):
                return whole
            for partial in self._partial[:2]:
                more = (s for s in changes if not s.keys() & partial.settings.keys())
                both = [{**partial.settings, **other} for other in more]
                if partial.left and (whole := self._first(both, partial.left)):
                    return whole
            if mostly := next(filter(self._closes_many, self._partial[:2]), None):
                return mostly
            pairs = self._pairs(likely if changes is likely else singles)
            if whole := self._first(
                islice(pairs, FIRST_PAIRS if changes is likely else None), case
            ):
                return whole
        return None

    def _pairs(self, singles: list[Settings]) -> Iterator[Settings]:
        return double_changes([s for s in singles if s in self.changes.singles][:MOST_PAIRED])

    def _first(self, changes: Iterable[Settings], case: Rows) -> Closing | None:
        for settings in takewhile(lambda _: self.spent() < 1, changes):
            varied = self.experiment.under(settings)
            if not self._closes(varied, case):
                continue
            if self.changes.make_it_trivial(settings):
                self.changes.drop(settings)
                continue
            lefts = (each.left for each in self._partial if each.settings.keys() == settings.keys())
            if not all(self._closes(varied, left) for left in lefts if left):
                continue
            # It may have closed this one gap by luck.
            search = Search(varied, quickly=True)
            search.examine(self._cases(search))
            if search.holds:
                return Closing(settings)
            if search.finding and search.finding.case != self.finding.case:
                self._partial.append(Closing(settings, search.finding.case))
            elif not search.finding and not search.informative:
                self.changes.drop(settings)
        return None

    def _closes(self, varied: Experiment[Rows], case: Rows) -> bool:
        left, right = varied.evaluate(case, Trial()).answers
        if left.failure and right.failure:
            # With no smoothing at all, a few rows may have no answer where many have.
            ordinary = varied.cases.ordinary(varied.adapter, case)
            if left.failure.sort == "undefined" and ordinary and len(case) < len(ordinary):
                return bool(self.experiment.widest_gap(ordinary)) and self._closes(varied, ordinary)
            self.changes.drop(varied.varied)
        if left.failure or right.failure:
            return False
        before = self.experiment.widest_gap(case) or 1
        return varied.widest_gap(case) <= before / (2 if self.finding.fault.shift else FAR)

    def _cases(self, search: Search[Rows]) -> Iterator[Rows]:
        """Those that showed the fault, and fresh ones: at least enough for a pass."""
        count = min(self.experiment.adapter.effort.cases, MOST_CASES)
        found = self.finding.case, self.finding.origin
        cases = chain(found, search.small_cases(count, may_add=True))
        for n, case in enumerate(islice(cases, count + 2 * FRUITLESS)):
            is_enough = search.informative >= 2 * search.experiment.cases.enough
            if (n >= FRUITLESS and not search.informative) or (is_enough and self.spent() >= 1):
                return
            yield case

    def _closes_many(self, partial: Closing) -> bool:
        """Luck may close a few small gaps, but not that on an ordinary table as well."""
        varied = self.experiment.under(partial.settings)

        def closes(case: Rows | None) -> bool:
            if case is None or not self.experiment.widest_gap(case):
                return False
            found = varied.judge(case) if self._closes(varied, case) else None
            return isinstance(found, Outcome) and found.sort == "agreed"

        if not closes(varied.cases.ordinary(varied.adapter, self.finding.case)):
            return False
        closed = filter(closes, Search(varied).small_cases(MOST_CASES))
        return len(list(islice(closed, varied.cases.enough))) == varied.cases.enough
