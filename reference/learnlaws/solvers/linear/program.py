"""A linear program in standard form, and the exact solution that belongs to a basis."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from learnlaws.exact.numbers import Rational
from learnlaws.solvers.linear.equations import Terms, solve

ExactArray: TypeAlias = NDArray[np.object_]
"""An array of Python integers and fractions."""


@dataclass(frozen=True)
class Vertex:
    """x with Ax = b that is 0 off the basis, and duals y that make c - yA zero on it.

    Both are optimal if x ≥ 0 and c - yA ≥ 0, since then cx = yb.
    """

    x: ExactArray
    duals: ExactArray
    reduced_costs: ExactArray
    infeasibility: Rational
    suboptimality: Rational


class LinearProgram:
    """Minimise cx where Ax = b and x ≥ 0. A has full row rank, small int entries, no zero column.

    A basis lists one column for each row. HiGHS may leave a row without one, as ~row: that row's
    dual is then free, and whatever the row misses b by counts as infeasibility.
    """

    def __init__(
        self, columns: Sequence[Terms], b: Sequence[Rational], c: Sequence[Rational]
    ) -> None:
        self.columns = columns
        self.b, self.c = np.array(b, dtype=object), np.array(c, dtype=object)
        self.starts = np.cumsum([0, *map(len, columns)], dtype=np.int32)
        self.rows = np.fromiter(chain.from_iterable(columns), np.int32)
        self.entries = np.fromiter(chain.from_iterable(map(dict.values, columns)), np.int64)

    def column(self, j: int) -> Terms:
        """Column j of A or, for ~row, the slack of that row."""
        return self.columns[j] if j >= 0 else {~j: 1}

    def solve_primal(self, basis: Sequence[int], target: Sequence[Rational]) -> dict[int, Rational]:
        """The x with Bx = target, where B is the basic columns."""
        rows: list[Terms] = [{} for _ in basis]
        for j in basis:
            for i, entry in self.column(j).items():
                rows[i][j] = entry
        return solve(rows, target)

    def solve_dual(
        self, basis: Sequence[int], costs: Sequence[Rational]
    ) -> tuple[ExactArray, ExactArray]:
        """The y with yB = costs, and yA."""
        found = solve([self.column(j) for j in basis], costs)
        y = np.array([found[i] for i in range(len(basis))], dtype=object)
        terms, scaled = y[self.rows], self.entries != 1
        terms[scaled] *= self.entries[scaled].astype(object)
        return y, np.add.reduceat(terms, self.starts[:-1])

    def vertex(self, basis: Sequence[int], free_duals: ExactArray) -> Vertex:
        """The basic solution, exactly. A singular basis raises ZeroDivisionError."""
        x, infeasibility = np.zeros(len(self.c), dtype=object), [0 * self.b[0]]
        for j, amount in self.solve_primal(basis, self.b.tolist()).items():
            if j >= 0:
                x[j] = amount
            if j < 0 or amount < 0:
                infeasibility.append(abs(amount))
        y, y_a = self.solve_dual(basis, [self.c[j] if j >= 0 else free_duals[~j] for j in basis])
        reduced = self.c - y_a
        return Vertex(x, y, reduced, max(infeasibility), -reduced[reduced < 0].min(initial=0))

    def residual(self, x: ExactArray) -> ExactArray:
        """b - Ax."""
        rest = self.b.copy()
        for j in np.flatnonzero(x).tolist():
            for i, entry in self.columns[j].items():
                rest[i] -= entry * x[j]
        return rest
