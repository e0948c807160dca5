"""Ablation: find the parameter that causes a fault, by running the law with other values."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, takewhile
from typing import NamedTuple

from learnlaws.laws.cases.rows import Rows
from learnlaws.verify.adapters import traits
from learnlaws.verify.adapters.adapter import Settings
from learnlaws.verify.adapters.effort import COSTLIEST, effort_for
from learnlaws.verify.adapters.probing import easy_table
from learnlaws.verify.adapters.table import TableAdapter
from learnlaws.verify.diagnosis.parameters import Parameters, Suspect
from learnlaws.verify.experiment import Experiment
from learnlaws.verify.judge.answers import gaps
from learnlaws.verify.judge.judge import Fault
from learnlaws.verify.judge.noise import CLEAR_FACTOR, Trial
from learnlaws.verify.search import Finding, Search

MOST_CASES = 40
MOST_VALUES = 2
MOST_SLOWDOWN = 10
SAME_ROWS = "weights.order", "weights.unit", "weights.class", "arguments.", "stream."
"""The laws whose sides have the same rows and total weight."""
MOST_UNINFORMATIVE = 8
"""If the first this many cases are all uninformative, the change made the subject trivial."""


@dataclass(frozen=True)
class Ablation:
    """Settings that remove a gap. The law then holds, unless it still fails on the case `left`."""

    claim: str
    settings: Settings
    evidence: str = ""
    left: Rows | None = None


class Behaviour(NamedTuple):
    """How a subject behaves on an ordinary table, to tell whether a change made it trivial.

    `range` is that of a model's predictions, or a function's distance from 0. `variety` counts
    distinct outputs, and `noise` is the change under another seed.
    """

    range: float
    variety: int
    noise: float


@dataclass
class Ablator:
    """Searches for an ablation. `spent` returns the fraction of the budget that has been used."""

    subject: TableAdapter
    experiment: Experiment[Rows]
    finding: Finding[Rows]
    spent: Callable[[], float]

    def find(self, parameters: Parameters) -> Ablation | None:
        """Return the first parameter change that removes the gap, within the budget."""
        for name in takewhile(lambda _: self.spent() < 1, parameters.names):
            if ablation := next(filter(None, map(self._tried, parameters.suspects(name))), None):
                parameters.names.sort(key=name.__ne__)  # The next law tries it first.
                return ablation
        return None

    def _tried(self, suspect: Suspect) -> Ablation | None:
        """Every accepted value must close the gap, and none by making the subject trivial."""
        if suspect.counts_rows and self.experiment.law.id.startswith(SAME_ROWS):
            return None
        taken: list[Settings] = []
        for value in suspect.values:
            if (closes := self._closes({suspect.name: value}, self.finding.case)) is False:
                return None
            taken += [{suspect.name: value}] if closes else []
        if not (taken := taken[:MOST_VALUES]) or any(map(self._makes_trivial, taken)):
            return None
        if any(map(self._is_too_costly, taken)):
            return None
        if suspect.is_option and any(map(self._fails_on_ordinary, taken)):
            return None
        values = " or ".join(repr(settings[suspect.name]) for settings in taken)
        for settings in taken:
            search = Search(self.experiment.under(settings), quickly=True)
            search.examine(self._cases(search, MOST_CASES // len(taken)))
            if search.holds:
                continue
            # One value may close some gaps by luck, which is no evidence by itself.
            if not search.finding or (suspect.is_option and len(taken) == 1):
                return None
            ordinary = self._ordinary()
            if not (ordinary and all(self._closes(each, ordinary) for each in taken)):
                return None
            evidence = f"this gap, but not every other, closes with {suspect.name}={values}"
            left = search.finding.case
            return Ablation(suspect.claim, settings, evidence * suspect.is_option, left)
        evidence = f"the law holds with {suspect.name}={values}"
        return Ablation(suspect.claim, taken[0], evidence * suspect.is_option)

    def _ordinary(self) -> Rows | None:
        """Return the ordinary table, if it shows a gap."""
        ordinary = self.experiment.cases.ordinary(self.subject, self.finding.case)
        return ordinary if ordinary and self.experiment.widest_gap(ordinary) else None

    def _fails_on_ordinary(self, settings: Settings) -> bool:
        """True if the ordinary table keeps its fault, which noise may hide on a few rows."""
        if not (ordinary := self._ordinary()) or self._closes(settings, ordinary):
            return False
        return isinstance(self.experiment.under(settings).judge(ordinary), Fault)

    def _is_too_costly(self, settings: Settings) -> bool:
        """True if each call becomes so costly that a budget of calls no longer bounds a search."""
        subject, request = self.subject, self.subject.request(self.finding.case)
        if subject.is_program:  # Its function calls cannot be counted.
            return False
        with subject.under(Trial(), settings):
            work = subject.work(request)
        return effort_for(work) == COSTLIEST and work > MOST_SLOWDOWN * subject.work(request)

    def _closes(self, settings: Settings, case: Rows) -> bool | None:
        """True if the settings close the gap; None if the subject rejects them."""
        varied = self.experiment.under(settings)
        left, right = varied.evaluate(case, Trial()).answers
        if left.failure and right.failure:
            # With no smoothing at all, a few rows may have no answer where many have.
            ordinary = self._ordinary() if left.failure.category == "undefined" else None
            return self._closes(settings, ordinary) if ordinary and ordinary != case else None
        if left.failure or right.failure:
            return False
        before = self.experiment.widest_gap(case) or 1
        return varied.widest_gap(case) <= before / (2 if self.finding.fault.shift else CLEAR_FACTOR)

    def _cases(self, search: Search[Rows], most: int) -> Iterator[Rows]:
        """Yield the failing cases, then enough fresh ones for a pass."""
        count = min(self.subject.effort.cases, most)
        found = self.finding.case, self.finding.origin
        cases = chain(found, search.small_cases(count, may_add=True))
        for n, case in enumerate(islice(cases, count + 2 * MOST_UNINFORMATIVE)):
            is_enough = search.informative >= 2 * search.experiment.cases.enough
            is_trivial = n >= MOST_UNINFORMATIVE and not search.informative
            if is_trivial or (is_enough and self.spent() >= 1):
                return
            yield case

    def _makes_trivial(self, settings: Settings) -> bool:
        """True if the settings leave a constant, a maximum or noise, which obey many laws."""
        subject, before, now = self.subject, self._behaviour({}), self._behaviour(settings)
        if before.range > 100 * now.range or before.variety > 4 * now.variety:
            return True
        if now.noise > 2 * before.noise > 0 and not self._has_equal_sides(settings):
            return True
        if not subject.takes_weights or subject.weights_are_mask:
            return False
        with subject.under(Trial(), settings):
            return traits.weights_are_mask(subject.ask, subject.schemas)

    def _has_equal_sides(self, settings: Settings) -> bool:
        """True if no gap at all is left under one seed, so that noise cannot be hiding one."""
        if not (ordinary := self._ordinary()):
            return False
        varied = self.experiment.under(settings)
        pairs = (varied.evaluate(case, Trial()).answers for case in (self.finding.case, ordinary))
        return not any(left.failure or gaps(left, right) for left, right in pairs)

    def _behaviour(self, settings: Settings) -> Behaviour:
        subject, easy = self.subject, easy_table(self.subject.schemas[0]).unweighted()
        rows = self.experiment.cases.ordinary(subject, easy) or easy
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
