"""A definition as an oracle: its exact answer on a table."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import cast

from learnlaws.definitions.confusion import Confusion, accuracy, balanced_accuracy, confusion
from learnlaws.definitions.costs import ACCEPT, REJECT, Costs
from learnlaws.definitions.distribution import Distribution, variance
from learnlaws.definitions.errors import zero_one
from learnlaws.definitions.ideal import Interval, ideal
from learnlaws.definitions.weights import error_per_weight
from learnlaws.exact.numbers import Number, NumberLike
from learnlaws.laws.cases.rows import Cell, Rows, Vector
from learnlaws.laws.failures import Inapplicable

Answers = Interval | frozenset[Cell | Fraction]


@dataclass(frozen=True)
class Oracle:
    """An exact reference: a metric's weighted mean error, or else the minimiser of that error.

    `per_example` multiplies the result by Σw/N, for weights that are costs. With a `threshold`,
    predictions are scores, and a score at or above it predicts the label 1.
    """

    name: str
    error: Callable[..., NumberLike]
    per_example: bool = field(default=False, kw_only=True)
    threshold: float | None = field(default=None, kw_only=True)

    @property
    def domain(self) -> str:
        """The kind of values that the definition takes: "labels" or "reals"."""
        return "labels" if self.error is zero_one or self.costs else "reals"

    @property
    def costs(self) -> Costs | None:
        """The cost matrix, if that is the error."""
        return self.error if isinstance(self.error, Costs) else None

    @property
    def is_binary(self) -> bool:
        """True if it treats the label 1 as positive and one other label as negative."""
        return bool(self.costs)

    def right_answers(self, rows: Rows) -> Answers:
        """Return every correct answer, so that any tied optimum passes. Labels match the rows'."""
        if isinstance(rows.truth[0], tuple):
            raise Inapplicable("the definition takes one output")
        weights = [Fraction(w) if isinstance(w, float) else w for w in rows.row_weights]
        if self.threshold is not None:
            truths = tuple(int(y == 1) for y in rows.truth)
            scores = cast(Vector, rows.columns["y_pred"])
            decisions = tuple(int(score >= self.threshold) for score in scores)
            rows = replace(rows, columns={"y_true": truths, "y_pred": decisions})
        right = self._per_weight(rows, weights)
        if self.per_example and isinstance(right, Interval):
            share = sum(weights) / Fraction(len(rows))
            return Interval(right.low * share, right.high * share)
        return right

    def allows(self, rows: Rows, value: object) -> bool:
        """True if the value is exactly right, with no allowance for rounding."""
        right = self.right_answers(rows)
        is_number = isinstance(value, float | Fraction) and math.isfinite(value)
        return (is_number or not isinstance(right, Interval)) and value in right

    def show(self, rows: Rows) -> str:
        """Format the correct answers for a report."""
        right = self.right_answers(rows)
        if isinstance(right, Interval):
            return str(right.low) if right.low == right.high else f"{right.low} to {right.high}"
        return " or ".join(map(str, sorted(right)))

    def _per_weight(self, rows: Rows, weights: list[Fraction]) -> Answers:
        if "y_pred" in rows.columns:
            columns = (map(self._exactly, rows.columns[name]) for name in ("y_pred", "y_true"))
            sample = list(zip(*columns, strict=True))
            value = error_per_weight(self.error, lambda prediction: prediction, sample, weights)
            return Interval(value, value)
        best: Answers = ideal(self.error, self._truths(rows, weights))
        if self.costs and not isinstance(best, Interval):
            return frozenset(1 if y == ACCEPT else min(rows.truth) for y in best)
        return best

    def _truths(self, rows: Rows, weights: list[Fraction]) -> Distribution[Cell | Fraction]:
        truths = list(map(self._exactly, rows.truth))
        return Distribution(dict(enumerate(weights))).map(truths.__getitem__)

    def _exactly(self, cell: Cell) -> Cell | Fraction:
        if self.costs:
            return ACCEPT if cell == 1 else REJECT
        return Fraction(cell) if isinstance(cell, float) else cell


@dataclass(frozen=True)
class Variance(Oracle):
    """The weighted variance: the least squared error of a constant."""

    def _per_weight(self, rows: Rows, weights: list[Fraction]) -> Answers:
        value = variance(self._truths(rows, weights))
        return Interval(value, value)


@dataclass(frozen=True)
class Ratio(Oracle):
    """A ratio of the cells of the confusion matrix."""

    ratio: Callable[[Confusion], Number | None]

    @property
    def is_binary(self) -> bool:
        """True unless it is defined for any number of classes."""
        return self.ratio not in (accuracy, balanced_accuracy)

    def _per_weight(self, rows: Rows, weights: list[Fraction]) -> Answers:
        matrix = confusion(rows.columns["y_pred"], rows.truth, weights)
        value = self.ratio(matrix)
        # The usual formula for two classes, (recall + specificity) / 2, has a 0/0 on one class.
        has_one_class = len({truth for _, truth in matrix.masses}) == 1
        if value is None or (self.ratio is balanced_accuracy and has_one_class):
            raise Inapplicable("the ratio is 0/0, so any answer passes")
        return Interval(value, value)
