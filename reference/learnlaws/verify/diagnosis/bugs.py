"""Common bugs, each as a prediction of what a subject with that bug would answer."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain

from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.cases.schemas import Pool
from learnlaws.laws.weights.costs import mean_weight
from learnlaws.verify.adapters.probing import easy_table
from learnlaws.verify.adapters.table import TableAdapter
from learnlaws.verify.judge.answers import Answer, gaps
from learnlaws.verify.judge.noise import SMALL_GAP

MOST_COPIES = 20_000
TABLES, FEWEST_INFORMATIVE = 8, 3


def _with_square_weights(rows: Rows, variant: int) -> Rows:
    """Use perfect squares as weights, with some zeros in every other table."""
    return rows.weighted((1, 4, 9, variant % 2)[(n + int(w)) % 4] for n, w in _numbered(rows))


def _with_almost_integer_weights(rows: Rows, variant: int) -> Rows:
    return rows.weighted(w - 0.01 * (n % 2) for n, w in _numbered(rows))


def _in_uneven_batches(rows: Rows, variant: int) -> Rows:
    rows = replace(rows, batches=tuple((n >= 3) + (n >= 7) for n in range(len(rows))))
    return rows if variant % 2 else rows.unweighted()


def _numbered(rows: Rows) -> Iterator[tuple[int, float]]:
    return enumerate(rows.row_weights)


def _right(subject: TableAdapter, rows: Rows) -> Answer | None:
    return subject.ask(rows.plain()) if rows.batches else _copies(subject, rows, float)


@dataclass(frozen=True)
class Bug:
    """A bug. `predict` returns the answer with it and `right` the answer without, or None.

    `tailor` turns an easy table into one that exposes the bug. If it `is_exact`, the prediction is
    the very same computation, so no tolerance is allowed.
    """

    sentence: str
    predict: Callable[[TableAdapter, Rows], Answer | None]
    tailor: Callable[[Rows, int], Rows] = _with_square_weights
    right: Callable[[TableAdapter, Rows], Answer | None] = _right
    is_exact: bool = False

    def is_present_in(self, subject: TableAdapter, ordinary: Rows | None) -> bool:
        """True if it predicts the whole answer on every kind of table, and matters on several."""
        informative = 0
        for variant in range(TABLES):
            schema = subject.schemas[variant // 2 % len(subject.schemas)]
            if (shows := self._shows(subject, easy_table(schema, variant), variant)) is False:
                return False
            if (informative := informative + bool(shows)) == FEWEST_INFORMATIVE:
                others = chain(_of_each_kind(subject), [ordinary] if ordinary else [])
                return all(self._shows(subject, rows, 1) is not False for rows in others)
        return False

    def _shows(self, subject: TableAdapter, rows: Rows, variant: int) -> bool | None:
        rows = self.tailor(replace(rows.plain(), class_weights={}), variant)
        predicted, right = self.predict(subject, rows), self.right(subject, rows)
        answer = subject.ask(rows)
        if not (predicted and right) or answer.failure or predicted.failure or right.failure:
            return None
        if not is_near(answer, predicted, right) or (self.is_exact and gaps(answer, predicted)):
            return False
        return True if gaps(predicted, right) else None

    def explains(self, subject: TableAdapter, rows: Rows) -> bool:
        """True if this bug, which the subject has, causes the wrong answer on these rows."""
        answer, predicted = subject.ask(rows), self.predict(subject, rows)
        right = self.right(subject, rows)
        if answer.failure or (predicted and predicted.failure):
            both_fail = answer.failure and predicted and predicted.failure
            return bool(both_fail) and not (right and right.failure)
        if predicted and right:
            return bool(gaps(answer, right)) and is_near(answer, predicted, right)
        return not gaps(answer, predicted) if predicted else not right or bool(gaps(answer, right))


def is_near(answer: Answer, predicted: Answer, other: Answer) -> bool:
    """True if every part is much closer to the predicted answer than to the other one."""
    apart = gaps(predicted, other)
    errors = {gap.feature.key.output: gap.relative for gap in apart}
    if apart and not any(gap.feature.key in answer.values for gap in apart):
        return False  # A parameter has renamed the parts that differ.
    return not answer.failure and all(
        gap.relative <= min(errors.get(gap.feature.key.output, SMALL_GAP), 1) / 100
        for gap in gaps(answer, predicted)
    )


def _of_each_kind(subject: TableAdapter) -> Iterator[Rows]:
    """Yield a table for every pool that the subject accepts, including the wide ones."""
    seen: set[Pool] = set()
    for schema in subject.schemas:
        if not seen.issuperset(schema.values()):
            seen.update(schema.values())
            yield easy_table(schema, 1)


def _rounded(subject: TableAdapter, rows: Rows, rounding: Callable[[float], int]) -> Answer:
    return subject.ask(rows.weighted(float(rounding(weight)) for weight in rows.row_weights))


def _copies(subject: TableAdapter, rows: Rows, count: Callable[[float], float]) -> Answer | None:
    """Return the answer on `count(weight)` copies of each row, if those are integers."""
    counts = list(map(count, rows.row_weights))
    if any(n % 1 for n in counts) or not 0 < sum(counts) <= MOST_COPIES:
        return None
    counted = rows.weighted(counts)
    answer = subject.ask(counted.repeated())
    is_mean_cost = subject.meaning == "cost" and not subject.is_estimator
    if is_mean_cost and not subject.why_not_normalised():
        return subject.combination([(mean_weight(counted), answer)])
    return answer


def _divided_by_rows(subject: TableAdapter, rows: Rows) -> Answer | None:
    copies = _copies(subject, rows, float)
    return copies and subject.combination([(mean_weight(rows), copies)])


def _mean_of_batches(subject: TableAdapter, rows: Rows, *, by_size: bool = False) -> Answer:
    batches = rows.in_batches()
    shares = [
        Fraction(len(b), len(rows)) if by_size else Fraction(1, len(batches)) for b in batches
    ]
    return subject.combination(zip(shares, (subject.ask(b.plain()) for b in batches), strict=True))


DIVIDED_BY_ROWS = Bug("It divides by the number of rows, not by the total weight", _divided_by_rows)
OF_WEIGHTS = (
    Bug(
        "It ignores the weights",
        lambda subject, rows: subject.ask(rows.unweighted()),
        is_exact=True,
    ),
    Bug(
        "It uses the weights as a mask: any weight above zero counts as 1",
        lambda subject, rows: _copies(subject, rows, bool),
    ),
    Bug(
        "It truncates the weights to integers",
        lambda subject, rows: _rounded(subject, rows, math.floor),
        _with_almost_integer_weights,
        lambda subject, rows: _rounded(subject, rows, math.ceil),
    ),
    Bug(
        "It uses the weights squared",
        lambda subject, rows: _copies(subject, rows, lambda weight: weight * weight),
    ),
    Bug(
        "It uses the square roots of the weights",
        lambda subject, rows: _copies(subject, rows, math.sqrt),
    ),
    DIVIDED_BY_ROWS,
)
OF_BATCHES = (
    Bug("It takes the mean of its batches' answers", _mean_of_batches, _in_uneven_batches),
    Bug(
        "It takes the mean of its batches' answers, each counted by its number of rows",
        lambda subject, rows: _mean_of_batches(subject, rows, by_size=True),
        _in_uneven_batches,
    ),
    Bug(
        "It keeps the last batch only",
        lambda subject, rows: subject.ask(rows.in_batches()[-1].plain()),
        _in_uneven_batches,
    ),
)
