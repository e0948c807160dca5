"""The definitions that `--matches` can name, and their exact answer on a table."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from learnlaws.definitions.costs import ACCEPT, REJECT, Costs
from learnlaws.definitions.distribution import Distribution
from learnlaws.definitions.errors import PointwiseError, absolute, squared, zero_one
from learnlaws.definitions.ideal import Interval, ideal
from learnlaws.definitions.weights import error_per_weight
from learnlaws.files.costs import MEASURES, read_costs
from learnlaws.laws.rows import Cell, Rows
from learnlaws.verify.target import CannotVerify

MINIMISERS: dict[str, PointwiseError] = {"mode": zero_one, "mean": squared, "median": absolute}


@dataclass(frozen=True)
class Definition:
    """For a metric, the error per unit of weight; for other kinds, what minimises that error."""

    name: str
    error: PointwiseError

    @property
    def domain(self) -> str:
        return "reals" if self.error in (squared, absolute) else "labels"

    def right_answers(self, rows: Rows) -> Interval | frozenset[Any]:
        weights = list(map(Fraction, rows.row_weights))
        truths = list(map(self._exactly, rows.truth))
        if "y_pred" in rows.columns:
            sample = list(zip(map(self._exactly, rows.columns["y_pred"]), truths, strict=True))
            value = error_per_weight(self.error, lambda prediction: prediction, sample, weights)
            return Interval(value, value)
        return ideal(self.error, Distribution(dict(enumerate(weights))).map(truths.__getitem__))

    def nearest(self, rows: Rows, answer: float | str) -> float | str:
        """The right answer that is closest to the subject's, so that any tied optimum passes."""
        right = self.right_answers(rows)
        if isinstance(right, Interval):
            low, high = float(right.low), float(right.high)
            return low if isinstance(answer, str) else min(high, max(low, answer))
        labels = self._as_given(rows, right)
        if isinstance(answer, str):  # An estimator's label is held as its repr.
            is_bare = answer in rows.truth and "X" not in rows.columns
            names = labels if is_bare else list(map(repr, labels))
            return answer if answer in names else str(names[0])
        return min(map(float, labels), key=lambda y: abs(y - answer))

    def show(self, rows: Rows) -> str:
        right = self.right_answers(rows)
        if isinstance(right, Interval):
            return str(right.low) if right.low == right.high else f"{right.low} to {right.high}"
        return " or ".join(map(str, self._as_given(rows, right)))

    def _exactly(self, cell: Cell) -> Any:
        if isinstance(self.error, Costs):
            return ACCEPT if cell == 1 else REJECT
        return Fraction(cell) if isinstance(cell, float) else cell

    def _as_given(self, rows: Rows, labels: frozenset[Any]) -> list[Any]:
        if not isinstance(self.error, Costs):
            return sorted(labels)
        return sorted(1 if y == ACCEPT else min(rows.truth) for y in labels)


def read_definition(name: str, kind: str) -> Definition:
    known = MEASURES if kind == "metric" else MEASURES | MINIMISERS
    if name in known:
        return Definition(name, known[name])
    if not name.startswith("costs:"):
        choices = ", ".join([*known, "costs:ACCEPT,REJECT"])
        raise CannotVerify(f"a subject of the kind {kind} can match {choices}; not {name!r}")
    try:
        return Definition(name, read_costs(name.removeprefix("costs:")))
    except ValueError as error:
        raise CannotVerify(str(error)) from None
