"""The answer of `evaluate`, and its JSON."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from learnlaws.definitions.confidence import Bounds
from learnlaws.definitions.costs import Costs
from learnlaws.display.numerals import printable
from learnlaws.evaluation.intervals import Draws
from learnlaws.exact.numbers import exact

SHORT_CURVE = 200
"""Up to this many distinct scores, the JSON has the average precision as a fraction."""


class Cells(NamedTuple):
    """The weight in each cell of the confusion matrix."""

    tp: Fraction
    fp: Fraction
    fn: Fraction
    tn: Fraction


@dataclass(frozen=True)
class Outcome:
    """What one threshold does on one table. A threshold of None accepts nobody."""

    threshold: Fraction | None
    cost: Fraction
    confusion: Cells

    @classmethod
    def of(cls, draws: Draws, threshold: Fraction | None) -> "Outcome":
        """Apply the threshold to these rows."""
        curve = draws.curve
        k = curve.point_at(threshold)
        fp, fn = curve.mistakes(k)
        counts = curve.positive - fn, fp, fn, curve.negative - fp
        cells = Cells(*(Fraction(count, draws.rows.denominator) for count in counts))
        return cls(threshold, curve.cost(draws.costs, k), cells)

    @property
    def false_accept_rate(self) -> Fraction | None:
        """FP / (FP + TN), the false positive rate, or None with no negative."""
        _, fp, _, tn = self.confusion
        return fp / (fp + tn) if fp + tn else None

    @property
    def false_reject_rate(self) -> Fraction | None:
        """FN / (FN + TP), the false negative rate, or None with no positive."""
        tp, _, fn, _ = self.confusion
        return fn / (fn + tp) if fn + tp else None

    def to_json(self) -> dict[str, object]:
        """Exact numbers are strings."""
        return {
            "threshold": None if self.threshold is None else as_typed(self.threshold),
            "cost": _text(self.cost),
            "false_accept_rate": _text(self.false_accept_rate),
            "false_reject_rate": _text(self.false_reject_rate),
            "confusion": {cell: _text(w) for cell, w in self.confusion._asdict().items()},
        }


@dataclass(frozen=True)
class Policy(Outcome):
    """An outcome with an interval for its E_out, which is from the `test` if there is one."""

    interval: Bounds
    test: Outcome | None

    def to_json(self) -> dict[str, object]:
        """The ends of the interval are rounded outwards."""
        ends = [f"{end:f}" for end in outwards(self.interval, 6)]
        return super().to_json() | {"interval": ends, "test": self.test and self.test.to_json()}


@dataclass(frozen=True, repr=False)
class Evaluation:
    """A scoring system under two costs. Print it for the report.

    `best` is the highest of the `tied` thresholds of least cost, and `at` is the threshold that was
    asked about. With one class, `auc` and `eer` are None.
    """

    best: Policy
    at: Policy | None
    accept_all: Outcome
    reject_all: Outcome
    tied: int
    auc: Fraction | None
    eer: Fraction | None
    warnings: Sequence[str]
    notes: Sequence[str]
    draws: Draws = field(compare=False)
    test_draws: Draws | None = field(compare=False)

    @property
    def rows(self) -> int:
        """The number of rows that were used."""
        return len(self.draws.rows.scores)

    @property
    def costs(self) -> Costs:
        """The cost of each kind of mistake."""
        return self.draws.costs

    @cached_property
    def average_precision(self) -> Fraction | None:
        """Exact, and so long and slow on many rows. It is None with no positive."""
        return printable(self.draws.curve.average_precision())

    def to_json(self) -> dict[str, object]:
        """The JSON of `learnlaws evaluate`."""
        curve, draws = self.draws.curve, self.test_draws or self.draws
        is_short = len(curve) <= SHORT_CURVE + 1 or not curve.positive
        return {
            "format": "learnlaws-evaluation",
            "version": 1,
            "rows": self.rows,
            "test_rows": self.test_draws and len(self.test_draws.rows.scores),
            "costs": {name: _text(cost) for name, cost in vars(self.costs).items()},
            "auc": _text(self.auc),
            "average_precision": _text(self.average_precision)
            if is_short
            else f"{curve.rounded_average_precision():.12f}",
            "eer": _text(self.eer),
            "best": self.best.to_json() | {"tied": self.tied},
            **({"at": self.at.to_json()} if self.at else {}),
            "accept_all": self.accept_all.to_json(),
            "reject_all": self.reject_all.to_json(),
            "confidence": as_typed(1 - draws.delta),
            "largest_weight": _text(draws.largest_weight),
            "warnings": list(self.warnings),
            "notes": list(self.notes),
        }

    def __repr__(self) -> str:
        from learnlaws.evaluation.report import report  # It imports this module.

        return report(self)


def outwards(interval: Bounds, digits: int) -> tuple[Decimal, Decimal]:
    """The two ends to this many digits, so that they hold the interval."""
    low, high = (
        Context(digits, rounding).divide(*end.as_integer_ratio())
        for end, rounding in zip(interval, (ROUND_FLOOR, ROUND_CEILING), strict=True)
    )
    return low, high


def as_typed(number: Fraction) -> str:
    """The decimal of the float that stands for this number, if there is one. Else the fraction.

    >>> as_typed(Fraction(1, 8)), as_typed(Fraction(1, 3)), as_typed(Fraction(10**17))
    ('0.125', '0.3333333333333333', '100000000000000000')
    """
    is_float = number.denominator > 1 and abs(number) < 1e300 and exact(float(number)) == number
    return repr(float(number)) if is_float else str(number)


def _text(number: object) -> str | None:
    return None if number is None else str(printable(exact(number)))
