"""The pocket algorithm in floats, checked so that it takes exactly the steps of its definition."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from random import Random
from typing import NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from learnlaws.definitions.perceptron import (
    Vector,
    VectorExamples,
    VectorLike,
    check_size,
    checked_sign,
    checked_start,
    checked_step,
    examples,
)
from learnlaws.definitions.pocket import Step, check_run
from learnlaws.definitions.weights import weights_for
from learnlaws.display.tables import shown_as_table
from learnlaws.exact.labels import binary_labels
from learnlaws.exact.numbers import Number, NumberLike, generator, numerators
from learnlaws.solvers.cumulative import CumulativeWeights
from learnlaws.solvers.decimals import Decimals, SparseDecimals
from learnlaws.solvers.signs import Rows, Signs
from learnlaws.solvers.sparse_signs import SparseSigns
from learnlaws.solvers.sums import Array, binary_values

# A vector over the step size, as stretched numerators and their denominator, and the integer weight
# of its mistakes. Dividing by the step size changes no sign, and makes each step y (1, x).
_Iterate: TypeAlias = tuple[list[int], int, int]


class Run(NamedTuple):
    """The end of one run of the pocket algorithm."""

    pocket: Vector
    last: Vector  # the running w at the end
    updates: int  # fewer than the budget if the running w ran out of mistakes


class Prepared:
    """A weighted sample, converted once for any number of runs.

    >>> Prepared([((0,), -1), ((1,), +1)], weights=[1000, 1]).run(50).pocket
    (Fraction(0, 1), Fraction(1, 1))
    """

    def __init__(self, sample: VectorExamples, weights: Iterable[NumberLike] | None = None) -> None:
        rows = examples(sample)
        self._signs = Signs.of_fractions(rows)
        self._weights = CumulativeWeights(None if weights is None else weights_for(rows, weights))

    @classmethod
    def from_arrays(cls, X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> Self:
        """From a matrix, its labels and weights. Here a float stands for its exact binary value.

        >>> Prepared.from_arrays([[0.1]], [+1]).run(1).pocket[1] == Fraction(0.1)
        True
        """
        xs, labels = np.array(X), np.asarray(y)  # a copy, since rows are read again later
        if xs.ndim != 2 or labels.shape != xs.shape[:1]:
            raise ValueError(f"X must be N × d and y of length N, not {xs.shape}, {labels.shape}")
        given = None if weights is None else binary_values(np.asarray(weights, dtype=object))
        if np.isin(labels, (0, 1)).all():
            labels = np.where(labels == 0, -1, +1)
        if not (len(xs) and np.isin(labels, (+1, -1)).all() and _are_doubles(xs)):
            # The slow path, which also reports invalid input.
            return cls(list(zip(map(binary_values, xs), labels.tolist(), strict=True)), given)
        prepared = cls.__new__(cls)
        prepared._signs = Signs.of_floats(xs.astype(np.float64, copy=False), labels)
        prepared._weights = CumulativeWeights(None if given is None else weights_for(xs, given))
        return prepared

    @classmethod
    def from_decimals(
        cls, xs: Decimals, ys: Sequence[int], weights: Iterable[NumberLike] | None = None
    ) -> Self:
        """From the `xs` and `ys` of a table, without making a fraction of each cell."""
        if len(xs) != len(ys):
            raise ValueError(f"the lengths differ: {len(xs)} inputs, {len(ys)} labels")
        prepared = cls.__new__(cls)
        labels = binary_labels(ys, "the labels")
        prepared._signs = (
            SparseSigns(xs, labels)
            if isinstance(xs, SparseDecimals)
            else Signs.of_decimals(xs, labels)
        )
        prepared._weights = CumulativeWeights(None if weights is None else weights_for(xs, weights))
        return prepared

    def mistakes(self, w: Sequence[NumberLike], *, sign_of_zero: int = -1) -> NDArray[np.bool_]:
        """For each row, whatever its weight, whether w gets it wrong."""
        signs = self._signs
        check_size(w, signs.width - 1)
        mask = np.zeros(signs.size, dtype=np.bool_)
        mask[signs.wrong(signs.stretched(numerators(w)[0]), checked_sign(sign_of_zero))] = True
        return mask

    @shown_as_table
    def trace(
        self,
        updates: int,
        order: str = "random",
        seed: int = 0,
        *,
        start: VectorLike | None = None,
        step_size: NumberLike = 1,
        sign_of_zero: int = -1,
    ) -> Iterator[Step]:
        """The steps of `definitions.pocket.trace`."""
        per_example, size = self._weights.denominator * self._signs.size, checked_step(step_size)
        for row, iterate, best in self._walk(updates, order, seed, start, size, sign_of_zero):
            w, error = self._vector(iterate, size), Fraction(iterate[2], per_example)
            if iterate is best:
                pocket, pocket_error = w, error
            if row >= 0:
                yield Step(row, w, error, pocket, pocket_error, replaced=iterate is best)

    def run(
        self,
        updates: int,
        order: str = "random",
        seed: int = 0,
        *,
        start: VectorLike | None = None,
        step_size: NumberLike = 1,
        sign_of_zero: int = -1,
    ) -> Run:
        """The pocket, the running w and the number of updates at the end of `trace`."""
        size = checked_step(step_size)
        walk = self._walk(updates, order, seed, start, size, sign_of_zero)
        made, (_, last, best) = deque(enumerate(walk), maxlen=1)[0]
        return Run(self._vector(best, size), self._vector(last, size), made)

    def _walk(
        self,
        updates: int,
        order: str,
        seed: int,
        start: VectorLike | None,
        step_size: Number,
        sign_of_zero: int,
    ) -> Iterator[tuple[int, _Iterate, _Iterate]]:
        """(row, running vector, pocket) at the start, and then after each update."""
        check_run(updates, order)
        signs, weights, random = self._signs, self._weights, generator(seed)
        row, w, denominator, tie = -1, [0] * signs.width, 1, checked_sign(sign_of_zero)
        if start is not None:
            w, denominator = numerators(entry / step_size for entry in checked_start(start, w[1:]))
            w = signs.stretched(w)
        following = _shuffled(signs.size, random) if order == "shuffled" else _following
        best: _Iterate | None = None
        each = weights.each
        for made in range(updates + 1):
            wrong = signs.wrong(w, tie)
            if each:
                total = each * len(wrong)
            else:
                wrong, total, place_of = weights.count(wrong)
            iterate = (w, denominator, total)
            if best is None or total < best[2]:
                best = iterate
            yield row, iterate, best
            if total == 0 or made == updates:
                return
            if order == "random":
                draw = random.randrange(total)
                row = wrong.item(draw // each if each else place_of(draw))
            else:
                row = following(wrong, row)
            w, denominator = signs.updated(w, denominator, row)

    def _vector(self, iterate: _Iterate, step_size: Number) -> Vector:
        (above,), below = numerators([step_size])
        entries = self._signs.unstretched(iterate[0])
        zero = Fraction(0)  # shared, since on sparse data most entries are 0
        return tuple(Fraction(e * above, iterate[1] * below) if e else zero for e in entries)


def _following(wrong: Rows, last: int) -> int:
    """The first of these sorted rows after row `last`, cyclically. -1 is before them all."""
    return int(wrong.item(int(wrong.searchsorted(last, "right")) % len(wrong)))


def _shuffled(size: int, random: Random) -> Callable[[Rows, int], int]:
    """`_following`, in the order of the definition's shuffle."""
    rows = list(range(size))
    random.shuffle(rows)
    positions = np.argsort(rows)

    def following(wrong: Rows, last: int) -> int:
        # The position after that of the last row; the first search starts at 0.
        after = positions.item(last) + 1 if last >= 0 else 0
        return int(wrong.item(((positions[wrong] - after) % size).argmin()))

    return following


def _are_doubles(xs: Array) -> bool:
    """Whether every entry is finite, and is held by a double without rounding."""
    if xs.dtype.kind in "biu":
        return xs.size == 0 or max(-int(xs.min()), int(xs.max())) <= 2**53
    return xs.dtype.kind == "f" and xs.itemsize <= 8 and bool(np.isfinite(xs).all())
