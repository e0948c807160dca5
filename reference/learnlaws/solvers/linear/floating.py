"""The floating-point step of refinement: HiGHS solves the rescaled residual for a basis."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from learnlaws.exact.numbers import Rational
from learnlaws.solvers.linear.highs import Highs
from learnlaws.solvers.linear.program import ExactArray, LinearProgram
from learnlaws.solvers.progress import Progress

SCALE = 2.0**10  # HiGHS accepts errors of 1e-7, so a round gains ten digits.
CLIP = 2**24  # A bound or a cost of more than this many units is clipped to it.
PIVOTS_PER_ROW = 100  # Far more than HiGHS needs; the limit ends a round that cycles.
DUAL, PRIMAL, DEVEX = 1, 4, 1  # HiGHS's own codes


def rescaled(values: ExactArray, unit: Rational) -> NDArray[np.float64]:
    """The values in this unit, clipped and multiplied by SCALE, as floats."""
    clip = np.array([unit * CLIP], dtype=object)
    cut: ExactArray = np.maximum(np.minimum(values, clip), -clip)
    return SCALE * np.array([value / unit for value in cut.tolist()], dtype=np.float64)


def pivot_limit(rows: int) -> int:
    """The iteration limit for a program with this many rows."""
    return min(PIVOTS_PER_ROW * (rows + 10), 2**31 - 1)


class FloatSolver:
    """HiGHS on one constraint matrix, restarted with new right-hand sides and costs."""

    def __init__(self, program: LinearProgram, progress: Progress) -> None:
        self.program = program
        self.highs = Highs(
            progress,
            simplex_scale_strategy=0,
            simplex_dual_edge_weight_strategy=DEVEX,
            simplex_iteration_limit=pivot_limit(len(program.b)),
        )

    def set_simplex_strategy(self, primal: bool) -> None:
        """Primal simplex repairs negative reduced costs, and dual simplex an infeasible x."""
        self.highs.model.setOptionValue("simplex_strategy", PRIMAL if primal else DUAL)

    def propose(
        self,
        basis: Sequence[int],
        b: NDArray[np.float64],
        c: NDArray[np.float64],
        lower: NDArray[np.float64],
    ) -> list[int]:
        """The basis at which HiGHS stops, from this one, for min cx, Ax = b, x ≥ lower."""
        highs, program, kind = self.highs.model, self.program, self.highs.highspy.HighsBasisStatus
        highs.clearModel()
        highs.addRows(len(b), b, b, 0, np.zeros(len(b), np.int32), [], [])
        matrix = len(program.rows), program.starts[:-1], program.rows, program.entries * 1.0
        highs.addCols(len(c), c, lower, np.full(len(c), np.inf), *matrix)
        statuses, basic = [kind.kLower] * (len(c) + len(b)), kind.kBasic
        for j in basis:
            statuses[j if j >= 0 else len(c) + ~j] = basic
        start = self.highs.highspy.HighsBasis()
        start.col_status, start.row_status = statuses[: len(c)], statuses[len(c) :]
        start.valid, start.alien = True, False
        highs.setBasis(start)
        return self.highs.basic_variables() or list(basis)
