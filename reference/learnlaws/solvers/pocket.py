"""The pocket algorithm in floats, checked so that it takes exactly the steps of its definition."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import lcm
from operator import add
from typing import NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from learnlaws.definitions.arithmetic import NumberLike, numerators
from learnlaws.definitions.perceptron import Vector, VectorExamples, check_size, examples
from learnlaws.definitions.pocket import Step, check_run
from learnlaws.definitions.sampling import generator
from learnlaws.definitions.weights import weights_for
from learnlaws.display.tables import shown_as_table
from learnlaws.solvers.signs import Signs
from learnlaws.solvers.sums import Array, binary_values
from learnlaws.solvers.tickets import Tickets

# A vector as stretched numerators and their denominator, and the tickets that its mistakes hold.
_Visit: TypeAlias = tuple[list[int], int, int]


class Run(NamedTuple):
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
        self._tickets = Tickets(None if weights is None else weights_for(rows, weights))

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
        if not (len(xs) and np.isin(labels, (+1, -1)).all() and _are_doubles(xs)):
            # The general way, which also names whatever is wrong.
            return cls(list(zip(map(binary_values, xs), labels.tolist(), strict=True)), given)
        prepared = cls.__new__(cls)
        prepared._signs = Signs.of_floats(xs.astype(np.float64, copy=False), labels)
        prepared._tickets = Tickets(None if given is None else weights_for(xs, given))
        return prepared

    def mistakes(self, w: Sequence[NumberLike]) -> NDArray[np.bool_]:
        """For each row, whatever its weight, whether w gets it wrong."""
        check_size(w, self._signs.width - 1)
        mask = np.zeros(self._signs.size, dtype=np.bool_)
        mask[self._signs.wrong(self._signs.stretched(numerators(w)[0]))] = True
        return mask

    @shown_as_table
    def trace(self, updates: int, order: str = "random", seed: int = 0) -> Iterator[Step]:
        """The steps of `definitions.pocket.trace`."""
        per_example = self._tickets.denominator * self._signs.size
        for row, visit, best in self._walk(updates, order, seed):
            w, error = self._vector(visit), Fraction(visit[2], per_example)
            if visit is best:
                pocket, pocket_error = w, error
            if row >= 0:
                yield Step(row, w, error, pocket, pocket_error, replaced=visit is best)

    def run(self, updates: int, order: str = "random", seed: int = 0) -> Run:
        """Where that trace ends."""
        made, (_, last, best) = deque(enumerate(self._walk(updates, order, seed)), maxlen=1)[0]
        return Run(self._vector(best), self._vector(last), made)

    def _walk(self, updates: int, order: str, seed: int) -> Iterator[tuple[int, _Visit, _Visit]]:
        """(row, running vector, pocket) at the start, and then after each update."""
        check_run(updates, order)
        signs, tickets, random = self._signs, self._tickets, generator(seed)
        row, w, denominator = -1, [0] * signs.width, 1
        best: _Visit | None = None
        each = tickets.each
        for made in range(updates + 1):
            wrong = signs.wrong(w)
            if each:
                total = each * len(wrong)
            else:
                wrong, total, place_of = tickets.count(wrong)
            visit = (w, denominator, total)
            if best is None or total < best[2]:
                best = visit
            yield row, visit, best
            if total == 0 or made == updates:
                return
            if order == "cyclic":
                row = wrong.item(int(wrong.searchsorted(row, "right")) % len(wrong))
            else:
                ticket = random.randrange(total)
                row = wrong.item(ticket // each if each else place_of(ticket))
            step, below = signs.step(row)
            if below != denominator:
                common = lcm(denominator, below)
                w = [entry * (common // denominator) for entry in w]
                step, denominator = [entry * (common // below) for entry in step], common
            w = list(map(add, w, step))

    def _vector(self, visit: _Visit) -> Vector:
        return tuple(Fraction(entry, visit[1]) for entry in self._signs.unstretched(visit[0]))


def _are_doubles(xs: Array) -> bool:
    """Whether every entry is finite, and is held by a double without rounding."""
    if xs.dtype.kind in "biu":
        return xs.size == 0 or max(-int(xs.min()), int(xs.max())) <= 2**53
    return xs.dtype.kind == "f" and xs.itemsize <= 8 and bool(np.isfinite(xs).all())
