"""The pocket algorithm in floats, checked so that it takes exactly the steps of its definition."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain
from random import Random
from typing import Any, NamedTuple, Self, TypeAlias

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
from learnlaws.display.tables import shown_as_table
from learnlaws.exact.labels import binary_labels
from learnlaws.exact.numbers import ZERO, Number, NumberLike, generator, numerators
from learnlaws.exact.results import Steps
from learnlaws.solvers.columns import Column, Values, binary, plain, unzipped, weights_column
from learnlaws.solvers.cumulative import CumulativeWeights
from learnlaws.solvers.decimals import Decimals, SparseDecimals
from learnlaws.solvers.floats import short_decimals
from learnlaws.solvers.integers import rationals
from learnlaws.solvers.signs import Rows, Signs
from learnlaws.solvers.sparse_signs import SparseSigns
from learnlaws.solvers.sums import Array, binary_values

# A vector over the step size, as stretched numerators and their denominator, and the integer weight
# of its mistakes. Dividing by the step size changes no sign, and makes each step y (1, x).
_Iterate: TypeAlias = tuple[list[int], int, int]

ROWS_AT_ONCE = 16  # Reading one row of floats alone takes about as long as so many together.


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
        self._signs = _signs_of(sample, updates=0)
        self._weights = CumulativeWeights(_weights_of(self._signs, weights))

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
        prepared._weights = CumulativeWeights(_weights_of(prepared._signs, given))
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
        prepared._weights = CumulativeWeights(_weights_of(prepared._signs, weights))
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
        above, below = rationals([step_size])[0].as_integer_ratio()
        entries = self._signs.unstretched(iterate[0])
        below *= iterate[1]  # ZERO is shared, since on sparse data most entries are 0.
        return tuple([Fraction(e * above, below) if e else ZERO for e in entries])


def pocket(
    sample: VectorExamples,
    updates: int,
    weights: Iterable[NumberLike] | None = None,
    order: str = "random",
    seed: int = 0,
    *,
    start: VectorLike | None = None,
    step_size: NumberLike = 1,
    sign_of_zero: int = -1,
) -> Vector:
    """The vector in the pocket at the end of the trace.

    >>> pocket([((-2.5,), -1), ((0.7,), +1)], 9)
    (Fraction(1, 1), Fraction(7, 10))
    """
    check_run(updates, order)
    rules, options = _for_one_run(sample, updates, weights, start, step_size, sign_of_zero)
    return rules.run(updates, order, seed, **options).pocket


def trace(
    sample: VectorExamples,
    updates: int,
    weights: Iterable[NumberLike] | None = None,
    order: str = "random",
    seed: int = 0,
    *,
    start: VectorLike | None = None,
    step_size: NumberLike = 1,
    sign_of_zero: int = -1,
) -> Iterator[Step]:
    """One step for each update, until the budget is spent or the running w makes no mistake."""
    check_run(updates, order)
    rules, options = _for_one_run(sample, updates, weights, start, step_size, sign_of_zero)
    return Steps(rules.trace(updates, order, seed, **options))


def _for_one_run(
    sample: VectorExamples,
    updates: int,
    weights: Iterable[NumberLike] | None,
    start: VectorLike | None,
    step_size: NumberLike,
    sign_of_zero: int,
) -> tuple[Prepared, dict[str, Any]]:
    """Checked in the definition's order. Like that, it sets no limit on the weights."""
    rules = Prepared.__new__(Prepared)
    rules._signs = signs = _signs_of(sample, int(updates))
    rules._weights = CumulativeWeights(_weights_of(signs, weights), is_limited=False)
    return rules, {
        "start": None if start is None else checked_start(start, range(signs.width - 1)),
        "step_size": checked_step(step_size),
        "sign_of_zero": checked_sign(sign_of_zero),
    }


def _weights_of(signs: Signs, weights: Iterable[NumberLike] | None) -> Column | None:
    return None if weights is None else weights_column(range(signs.size), weights)


def _signs_of(sample: VectorExamples, updates: int) -> Signs:
    """Floats are read by `exact`: all at once, unless the updates can reach only a few rows."""
    rows, ys = unzipped(sample)
    cells, labels = _cells(rows), binary(ys)
    if cells is None or labels is None:
        return Signs.of_fractions(examples(zip(rows, ys, strict=True)))
    xs, width = cells.reshape(len(ys), -1), len(rows[0])
    is_long = cells.dtype == np.float64 and short_decimals(cells) is None
    if is_long and len(xs) > ROWS_AT_ONCE * updates:
        return Signs.of_rounded(xs, labels, lambda n: numerators(xs[n].tolist()), None)
    column = Column.of_plain(cells)
    whole, apart = column.numerators.reshape(xs.shape), {k // width for k in column.apart}

    def features(n: int) -> tuple[list[int], int]:
        return (
            numerators(cells[n * width : (n + 1) * width])
            if n in apart
            else (whole[n].tolist(), column.denominator)
        )

    if cells.dtype == np.float32:  # It is too far from its decimal to stand for it.
        xs = (whole.astype(object) / column.denominator).astype(np.float64)
        xs.flat[list(column.apart)] = list(map(float, column.apart.values()))
    return Signs.of_rounded(xs, labels, features, None if apart else column.denominator)


def _cells(rows: Values) -> Array | None:
    """A copy of the features, row after row, if they are `plain` and the rows have one width."""
    types = set(map(type, rows))
    if types == {np.ndarray} and len(forms := {(x.shape, x.dtype) for x in rows}) == 1:
        return plain(np.concatenate(rows)) if len(forms.pop()[0]) == 1 else None
    if types <= {tuple, list} and len(set(map(len, rows))) == 1:
        return plain(list(chain.from_iterable(rows)))
    return None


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
