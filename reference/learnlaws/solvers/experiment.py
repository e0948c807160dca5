"""Seeded runs of the pocket algorithm under costs, each judged on the training and test sets."""

from collections.abc import Sequence
from fractions import Fraction
from statistics import mean, variance
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learnlaws.definitions.arguments import pairs_in
from learnlaws.definitions.arithmetic import exact
from learnlaws.definitions.costs import ACCEPT, Costs
from learnlaws.definitions.perceptron import Vector, VectorSample
from learnlaws.definitions.weights import class_weights
from learnlaws.solvers.pocket import Prepared


class Score(NamedTuple):
    error: Fraction  # per example, under the costs
    false_accepts: Fraction
    false_rejects: Fraction


class Scorer:
    """A sample on which any number of perceptrons are scored.

    >>> from learnlaws.definitions.costs import CIA
    >>> Scorer([((0,), -1), ((1,), +1)], CIA).of((1, 0)).error
    Fraction(500, 1)
    """

    def __init__(self, sample: VectorSample, costs: Costs, *, training: bool = False) -> None:
        sample = pairs_in(sample)
        self.prepared = Prepared(sample, class_weights(costs, sample) if training else None)
        self._accepted = np.array([y == ACCEPT for _, y in sample])
        self._costs = exact(costs.false_accept), exact(costs.false_reject)

    def of(self, w: Vector) -> Score:
        return self._score(self.prepared.mistakes(w))

    def of_constant(self, label: int) -> Score:
        """The baseline that gives everyone this label."""
        return self._score(self._accepted != (label == ACCEPT))

    def _score(self, wrong: NDArray[np.bool_]) -> Score:
        rejects = int(np.count_nonzero(wrong & self._accepted))
        accepts = int(np.count_nonzero(wrong)) - rejects
        total = self._costs[0] * accepts + self._costs[1] * rejects
        return Score(total / len(wrong), Fraction(accepts), Fraction(rejects))


class Summary(NamedTuple):
    """The means over the runs, and the square of the error's standard error, which is rational."""

    mean: Score
    squared_standard_error: Fraction | None


def summarise(scores: Sequence[Score]) -> Summary:
    """A single run has no standard error.

    >>> summarise([Score(*map(Fraction, (e, 0, e))) for e in (1, 5)]).squared_standard_error
    Fraction(4, 1)
    """
    errors = [score.error for score in scores]
    spread = variance(errors) / len(errors) if len(errors) > 1 else None
    return Summary(Score(*map(mean, zip(*scores, strict=True))), spread)
