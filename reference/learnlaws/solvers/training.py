"""`Training`, for following a run that another program makes in floating point."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from learnlaws.definitions.perceptron import Vector
from learnlaws.definitions.pocket import Training

ROUNDING = 1e-5  # The relative error of single precision, over a few updates.


class AmbiguousSign(Exception):
    """A score is so near zero that the other program's rounding decides its sign."""


class FloatTraining(Training):
    """The definition's own `start` and `step`. Only the search for mistakes is done by numpy.

    Its signs are exact, as it refuses a score near zero. With `exact_zeros` it takes a score of
    exactly zero between short binary fractions, on which floats do not round.
    """

    def __init__(
        self,
        X: Sequence[Sequence[float]],
        y: Sequence[int],
        weights: Sequence[float] | None,
        *,
        start: Sequence[float] | None = None,
        step_size: float = 1,
        sign_of_zero: int = -1,
        exact_zeros: bool = True,
    ) -> None:
        super().__init__(
            [(fractions(x), label) for x, label in zip(X, y, strict=True)],
            None if weights is None else fractions(weights),
            start=None if start is None else fractions(start),
            step_size=Fraction(step_size),
            sign_of_zero=sign_of_zero,
        )
        self._rows, self._labels = np.c_[np.ones(len(y)), X], np.array(y)
        self._counts = np.array([weight != 0 for weight in self.weights])
        self._exact_zeros = exact_zeros and are_short(self._rows)
        self._known: dict[tuple[float, ...], list[int]] = {}

    def mistakes(self, w: Vector) -> list[int]:
        """As in the definition. Raises AmbiguousSign."""
        if (key := tuple(map(float, w))) not in self._known:
            scores, size = self._rows @ key, np.abs(self._rows).sum(axis=1) * max(map(abs, key))
            is_near_zero = (np.abs(scores) < ROUNDING * size).any()
            if is_near_zero and not (self._exact_zeros and are_short(key)):
                raise AmbiguousSign
            is_wrong = np.where(scores == 0, self.sign_of_zero, np.sign(scores)) != self._labels
            self._known[key] = np.flatnonzero(is_wrong & self._counts).tolist()
        return self._known[key]


def fractions(values: Sequence[float]) -> tuple[Fraction, ...]:
    """The exact binary value of each float."""
    return tuple(map(Fraction, values))


def are_short(values: ArrayLike) -> bool:
    """Whether all are multiples of 1/64 below 4,096, so that sums of their products are exact."""
    scaled = np.asarray(values, float) * 64
    return bool(((scaled == np.rint(scaled)) & (np.abs(scaled) < 2**18)).all())
