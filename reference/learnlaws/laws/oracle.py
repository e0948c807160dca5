"""A definition as an oracle: its exact answer on a table."""

import math
from dataclasses import dataclass
from fractions import Fraction

from learnlaws.definitions.costs import ACCEPT, REJECT, Costs
from learnlaws.definitions.distribution import Distribution
from learnlaws.definitions.errors import PointwiseError, absolute, squared
from learnlaws.definitions.ideal import Interval, ideal
from learnlaws.definitions.weights import error_per_weight
from learnlaws.laws.cases.rows import Cell, Rows


@dataclass(frozen=True)
class Oracle:
    """For a metric, the error per unit of weight; for other subjects, what minimises that error."""

    name: str
    error: PointwiseError[Cell, Cell]

    @property
    def domain(self) -> str:
        return "reals" if self.error in (squared, absolute) else "labels"

    @property
    def costs(self) -> Costs | None:
        return self.error if isinstance(self.error, Costs) else None

    def right_answers(self, rows: Rows) -> Interval | frozenset[Cell]:
        """All of them, so that any tied optimum passes. Labels are spelt as in the rows."""
        weights = list(map(Fraction, rows.row_weights))
        truths = list(map(self._exactly, rows.truth))
        if "y_pred" in rows.columns:
            sample = list(zip(map(self._exactly, rows.columns["y_pred"]), truths, strict=True))
            value = error_per_weight(self.error, lambda prediction: prediction, sample, weights)
            return Interval(value, value)
        best = ideal(self.error, Distribution(dict(enumerate(weights))).map(truths.__getitem__))
        if self.costs and not isinstance(best, Interval):
            return frozenset(1 if y == ACCEPT else min(rows.truth) for y in best)
        return best

    def allows(self, rows: Rows, value: Cell) -> bool:
        """Whether the value is right, with no allowance for rounding."""
        right = self.right_answers(rows)
        is_number = isinstance(value, float | Fraction) and math.isfinite(value)
        return (is_number or not isinstance(right, Interval)) and value in right

    def show(self, rows: Rows) -> str:
        right = self.right_answers(rows)
        if isinstance(right, Interval):
            return str(right.low) if right.low == right.high else f"{right.low} to {right.high}"
        return " or ".join(map(str, sorted(right)))

    def _exactly(self, cell: Cell) -> Cell:
        if self.costs:
            return ACCEPT if cell == 1 else REJECT
        return Fraction(cell) if isinstance(cell, float) else cell
