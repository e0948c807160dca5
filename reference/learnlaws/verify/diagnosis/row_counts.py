"""Test whether a gap comes from counting rows. Zero-weight rows change only the counts."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import islice, product, tee
from random import Random

from learnlaws.laws import matches
from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.weights.tables import duplication, split, zero
from learnlaws.verify.adapters.probing import easy_table
from learnlaws.verify.adapters.table import TableAdapter
from learnlaws.verify.diagnosis.bugs import FEWEST_INFORMATIVE, MOST_COPIES, is_near
from learnlaws.verify.judge.answers import Gap, gaps
from learnlaws.verify.search import Finding

COUNTS_ROWS = "it counts the rows where it should add up their weights"
UNWEIGHTED_STEP = "a step is unweighted: it counts each row once, whatever its weight"
SIZES = (15, 5, 15, 7, 4, 6) * 3
ENOUGH = 5
ALMOST_ZERO = 2.0**-30
"""The weight of the added rows, for code that first drops those of weight zero."""


class RowCounts:
    """Tests one subject for counting rows where it should sum weights."""

    def __init__(self, subject: TableAdapter, ordinary: Rows | None) -> None:
        self._subject, self._ordinary = subject, ordinary

    @property
    def has_unweighted_step(self) -> bool:
        """True if some step was shown to ignore the weights."""
        return self._shown[0] == UNWEIGHTED_STEP

    def cause(self, law: str, finding: Finding[Rows]) -> str:
        """Return the cause, if it is true of the subject and explains this violation; else ""."""
        case = finding.case
        if law not in (duplication.id, split.id, zero.id, matches.definition.id):
            return ""
        if not (case.weights and self._shown[0]):
            return ""
        sentence, pad_weight = self._shown
        if law == split.id:
            return sentence * self._explains_split(case, pad_weight)
        if law == zero.id:
            return sentence * self._explains_zero(case, finding.fault.gap)
        return sentence * bool(self._closes(case, sentence, pad_weight))

    @cached_property
    def _shown(self) -> tuple[str, float]:
        """The cause that holds on every table with a gap, and the weight for the added rows."""
        subject = self._subject
        applies = subject.takes_weights and subject.meaning == "frequency"
        pad_weights = (0.0, ALMOST_ZERO)[: 1 + subject.takes_fractions] if applies else ()
        for sentence, pad_weight in product((COUNTS_ROWS, UNWEIGHTED_STEP), pad_weights):
            results = (self._closes(rows, sentence, pad_weight) for rows in self._tables())
            informative, counted = tee(islice((r for r in results if r is not None), ENOUGH))
            if all(informative) and sum(counted) >= FEWEST_INFORMATIVE:
                return sentence, pad_weight
        return "", 0

    def _tables(self) -> Iterator[Rows]:
        schemas, ordinary = self._subject.schemas, self._ordinary
        for variant, size in enumerate(SIZES):
            yield easy_table(Random(variant).choice(schemas), variant, size)
        if ordinary:  # Its columns are related, which a model may need in order to learn at all.
            for start in range(0, min(len(ordinary), 120), 30):
                rows = ordinary.take(range(len(ordinary))[start : start + 30])
                yield rows.weighted(float(min(math.ceil(w) or 1, 5)) for w in rows.row_weights)

    def _closes(self, rows: Rows, sentence: str, pad_weight: float) -> bool | None:
        """True if padding with zero-weight rows closes the gap to the copies; None without a gap.

        The padding is each row's missing copies. If only the row count matters, any rows must do
        too.
        """
        weights = rows.row_weights
        if any(weight % 1 or not weight for weight in weights) or sum(weights) > MOST_COPIES:
            return None
        answer, right = self._subject.ask(rows), self._subject.ask(rows.repeated())
        if answer.failure or right.failure:
            return None
        missing = [n for n, weight in enumerate(weights) for _ in range(int(weight) - 1)]
        others = [[n] * len(missing) for n in (0, len(rows) - 1)] if sentence == COUNTS_ROWS else []
        padded = (
            rows.take([*range(len(rows)), *added]).weighted([*weights, *[pad_weight] * len(added)])
            for added in (*others, missing)
        )
        if not all(is_near(self._subject.ask(each), right, answer) for each in padded):
            return False
        return True if gaps(answer, right) else None

    def _explains_split(self, case: Rows, pad_weight: float) -> bool:
        """True if the merged rows, padded with zero-weight copies, give the split answer."""
        ask, merged = self._subject.ask, case.merged()
        totals = dict(zip((run[0] for run in case.runs()), merged.row_weights, strict=True))
        weights = (totals.get(n, pad_weight * w) for n, w in enumerate(case.row_weights))
        padded = case.weighted(weights)
        return bool(gaps(ask(case), ask(merged))) and is_near(ask(padded), ask(case), ask(merged))

    def _explains_zero(self, case: Rows, gap: Gap) -> bool:
        """True if doubling the zero-weight rows moves the answer further."""
        zero_rows = [n for n, weight in enumerate(case.row_weights) if not weight]
        doubled = case.take([*range(len(case)), *zero_rows])
        before, after = (self._subject.ask(rows).at(gap.feature) for rows in (case, doubled))
        return before is not None and after is not None and abs(before - after) >= gap.size / 100
