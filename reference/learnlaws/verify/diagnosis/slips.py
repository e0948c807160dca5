"""The usual slips, each as a prediction of what the subject answers if it makes that slip."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.weights.costs import mean_weight
from learnlaws.verify.adapters.probing import easy_table
from learnlaws.verify.adapters.table import TableAdapter
from learnlaws.verify.judge.answers import Answer, gaps

MOST_COPIES = 20_000
TABLES, TELLING_TABLES = 8, 3


def _with_whole_weights(rows: Rows, variant: int) -> Rows:
    """They are squares, and on every other table some are zero."""
    return rows.weighted((1, 4, 9, variant % 2)[(n + int(w)) % 4] for n, w in _numbered(rows))


def _with_weights_just_short(rows: Rows, variant: int) -> Rows:
    return rows.weighted(w - 0.01 * (n % 2) for n, w in _numbered(rows))


def _in_uneven_batches(rows: Rows, variant: int) -> Rows:
    rows = replace(rows, batches=tuple((n >= 3) + (n >= 7) for n in range(len(rows))))
    return rows if variant % 2 else rows.unweighted()


def _numbered(rows: Rows) -> Iterator[tuple[int, float]]:
    return enumerate(rows.row_weights)


@dataclass(frozen=True)
class Slip:
    """`predict` gives None for a table about which it says nothing. `aim` makes one that tells."""

    sentence: str
    predict: Callable[[TableAdapter, Rows], Answer | None]
    aim: Callable[[Rows, int], Rows] = _with_whole_weights

    def is_made_by(self, subject: TableAdapter) -> bool:
        """On each table where the slip would show, and there are several, it shows exactly."""
        telling = 0
        for variant in range(TABLES):
            schema = subject.schemas[variant // 2 % len(subject.schemas)]
            rows = self.aim(easy_table(schema, variant), variant)
            predicted, right = self.predict(subject, rows), _right(subject, rows, round)
            if predicted and right and not subject.ask(rows).failure and gaps(predicted, right):
                if not _is_near(subject.ask(rows), predicted, right):
                    return False
                telling += 1
            if telling > TELLING_TABLES:
                break
        return telling >= TELLING_TABLES

    def explains(self, subject: TableAdapter, rows: Rows) -> bool:
        """Whether the subject, which makes this slip, goes wrong by it on these rows."""
        answer, predicted = subject.ask(rows), self.predict(subject, rows)
        right = _right(subject, rows, float)
        if answer.failure or (predicted and predicted.failure):
            return bool(answer.failure and predicted and predicted.failure)
        if predicted and right:
            return bool(gaps(answer, right)) and _is_near(answer, predicted, right)
        return not gaps(answer, predicted) if predicted else not right or bool(gaps(answer, right))


def _is_near(answer: Answer, predicted: Answer, right: Answer) -> bool:
    """A solver's tolerance may keep it from the very answer."""
    miss, error = (
        max((g.relative for g in gaps(answer, x)), default=0) for x in (predicted, right)
    )
    return miss <= error / 100


def _copies(subject: TableAdapter, rows: Rows, count: Callable[[float], float]) -> Answer | None:
    """The plain answer, if each weight stands for a whole number of copies."""
    counts = list(map(count, rows.row_weights))
    if any(n % 1 for n in counts) or not 0 < sum(counts) <= MOST_COPIES:
        return None
    return subject.ask(rows.weighted(counts).repeated())


def _right(subject: TableAdapter, rows: Rows, count: Callable[[float], float]) -> Answer | None:
    answer = subject.ask(rows.plain()) if rows.batches else _copies(subject, rows, count)
    return None if not answer or answer.failure else answer


def _divided_by_rows(subject: TableAdapter, rows: Rows) -> Answer | None:
    copies = _copies(subject, rows, float)
    return copies and subject.combination([(mean_weight(rows), copies)])


def _mean_of_batches(subject: TableAdapter, rows: Rows, *, by_size: bool = False) -> Answer:
    batches = rows.in_batches()
    shares = [
        Fraction(len(b), len(rows)) if by_size else Fraction(1, len(batches)) for b in batches
    ]
    return subject.combination(zip(shares, (subject.ask(b.plain()) for b in batches), strict=True))


DIVIDED_BY_ROWS = Slip(
    "It divides by the number of rows, not by the total weight", _divided_by_rows
)
OF_WEIGHTS = (
    Slip("It ignores the weights", lambda subject, rows: subject.ask(rows.unweighted())),
    Slip(
        "It uses the weights as a mask: any weight above zero counts as 1",
        lambda subject, rows: _copies(subject, rows, bool),
    ),
    Slip(
        "It truncates the weights to whole numbers",
        lambda subject, rows: subject.ask(rows.weighted(float(int(w)) for w in rows.row_weights)),
        _with_weights_just_short,
    ),
    Slip(
        "It uses the weights squared",
        lambda subject, rows: _copies(subject, rows, lambda weight: weight * weight),
    ),
    Slip(
        "It uses the square roots of the weights",
        lambda subject, rows: _copies(subject, rows, math.sqrt),
    ),
    DIVIDED_BY_ROWS,
)
OF_BATCHES = (
    Slip("It takes the mean of its batches' answers", _mean_of_batches, _in_uneven_batches),
    Slip(
        "It takes the mean of its batches' answers, each counted by its number of rows",
        lambda subject, rows: _mean_of_batches(subject, rows, by_size=True),
        _in_uneven_batches,
    ),
    Slip(
        "It keeps the last batch only",
        lambda subject, rows: subject.ask(rows.in_batches()[-1].plain()),
        _in_uneven_batches,
    ),
)
