"""Score perceptrons on a sample under costs, and average the scores of several runs."""

from collections.abc import Sequence
from fractions import Fraction
from operator import mul
from statistics import mean, variance
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learnlaws.definitions.costs import ACCEPT, Costs
from learnlaws.definitions.perceptron import Vector
from learnlaws.exact.numbers import exact
from learnlaws.solvers.columns import Column
from learnlaws.solvers.cumulative import CumulativeWeights
from learnlaws.solvers.decimals import Decimals
from learnlaws.solvers.pocket import Prepared


class Score(NamedTuple):
    """A classifier's error on a sample, and the count, or weight, of both kinds of mistake."""

    error: Fraction  # per example, under the costs
    false_accepts: Fraction
    false_rejects: Fraction


class Scorer:
    """A sample on which any number of perceptrons are scored. Weights multiply the costs.

    >>> from learnlaws.definitions.costs import CIA
    >>> Scorer(Decimals(("0", "1")), [-1, +1], CIA).of((1, 0)).error
    Fraction(500, 1)
    """

    def __init__(
        self,
        xs: Decimals,
        ys: Sequence[int],
        costs: Costs,
        weights: Sequence[Fraction] | None = None,
        *,
        training: bool = False,
    ) -> None:
        cost = {y: costs.of_misclassifying(y) for y in set(ys)}
        prices = (
            (cost[y] for y in ys) if weights is None else map(mul, (cost[y] for y in ys), weights)
        )
        self.prepared = Prepared.from_decimals(xs, ys, list(prices) if training else None)
        self._weights = None if weights is None else CumulativeWeights(Column.of(weights))
        self._accepted = np.array(ys) == ACCEPT
        self._costs = exact(costs.false_accept), exact(costs.false_reject)

    def of(self, w: Vector, sign_of_zero: int = -1) -> Score:
        """The score of the perceptron w."""
        return self._score(self.prepared.mistakes(w, sign_of_zero=sign_of_zero))

    def of_constant(self, label: int) -> Score:
        """The score of the baseline that always predicts this label."""
        return self._score(self._accepted != (label == ACCEPT))

    def _score(self, wrong: NDArray[np.bool_]) -> Score:
        accepts, rejects = self._weigh(wrong & ~self._accepted), self._weigh(wrong & self._accepted)
        total = self._costs[0] * accepts + self._costs[1] * rejects
        return Score(total / len(wrong), accepts, rejects)

    def _weigh(self, rows: NDArray[np.bool_]) -> Fraction:
        if self._weights is None:
            return Fraction(int(np.count_nonzero(rows)))
        return Fraction(self._weights.count(np.flatnonzero(rows))[1], self._weights.denominator)


class Summary(NamedTuple):
    """The means over the runs, and the square of the error's standard error, which is rational."""

    mean: Score
    squared_standard_error: Fraction | None


def summarise(scores: Sequence[Score]) -> Summary:
    """Average the scores of the runs. A single run has no standard error.

    >>> summarise([Score(*map(Fraction, (e, 0, e))) for e in (1, 5)]).squared_standard_error
    Fraction(4, 1)
    """
    spread = squared_standard_error([score.error for score in scores])
    return Summary(Score(*map(mean, zip(*scores, strict=True))), spread)


def squared_standard_error(values: Sequence[Fraction | int]) -> Fraction | None:
    """The squared standard error of their mean: the sample variance over their number."""
    return variance(map(Fraction, values)) / len(values) if len(values) > 1 else None
