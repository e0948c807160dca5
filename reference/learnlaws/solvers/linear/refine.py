"""Iterative refinement: solve in floats, measure the error exactly, rescale it, solve again."""

from collections.abc import Sequence

import numpy as np

from learnlaws.solvers.linear.highs import FloatSolver, rescaled
from learnlaws.solvers.linear.program import ExactArray, LinearProgram, Vertex
from learnlaws.solvers.progress import Progress, silent

MAX_SETBACKS = 10  # Rounds that may fail to halve the error before exact pivots take over.


def minimise(
    program: LinearProgram,
    start: Sequence[int],
    progress: Progress = silent,
    is_proposed: bool = False,
) -> Vertex:
    """An exact optimum of a program that has one, from any basis.

    A start that `is_proposed` by HiGHS already is tried as it is.

    >>> best = minimise(LinearProgram([{0: 1}, {0: 1}], b=[5], c=[10**30 + 1, 10**30]), start=[0])
    >>> best.x.tolist(), best.duals[0] == 10**30
    ([0, 5], True)
    """
    solver, basis = FloatSolver(program, progress), list(start)
    x, duals = np.zeros(len(program.c), dtype=object), np.zeros(len(program.b), dtype=object)
    b, c, lower = program.b, program.c, np.zeros(len(x))
    b_unit, max_cost = abs(b).max() or 1, abs(c).max() or 1
    c_unit, setbacks = max_cost, 0
    while setbacks < MAX_SETBACKS:
        proposed = basis
        if not is_proposed:
            proposed = solver.propose(basis, rescaled(b, b_unit), rescaled(c, c_unit), lower)
        is_proposed = False
        progress("solving the basis exactly")
        try:
            vertex = program.vertex(proposed, duals)
        except ZeroDivisionError:
            break
        # Reduced costs are corrected first, at the present scale of x. An optimum then lies near
        # x, so the next round, at a finer scale, cannot reach a bound that `rescaled` clipped.
        if vertex.suboptimality:
            setbacks += 2 * vertex.suboptimality > c_unit
            c_unit = vertex.suboptimality
        elif vertex.infeasibility:
            setbacks += 2 * vertex.infeasibility > b_unit
            b_unit, c_unit = vertex.infeasibility, max_cost
        else:
            return vertex
        solver.set_simplex_strategy(primal=bool(vertex.suboptimality))
        basis, x, duals = proposed, vertex.x, vertex.duals
        b, c, lower = program.residual(x), vertex.reduced_costs, -rescaled(x, b_unit)
    progress("exact pivots")
    return criss_cross(program, basis)


def criss_cross(program: LinearProgram, start: Sequence[int]) -> Vertex:
    """The least-index criss-cross method: exact and slow. It takes any start, and never cycles."""
    basis = list(start)

    def row_of(leaving: int) -> ExactArray:
        return program.solve_dual(basis, [int(j == leaving) for j in basis])[1]

    for place, j in enumerate(basis):
        if j < 0:
            basis[place] = int(np.flatnonzero(row_of(j))[0])
    while True:
        vertex = program.vertex(basis, np.zeros(len(basis), dtype=object))
        wrong = np.flatnonzero((vertex.x < 0) | (vertex.reduced_costs < 0)).tolist()
        if not wrong:
            return vertex
        if vertex.x[wrong[0]] < 0:
            leaving = wrong[0]
            entering = int(np.flatnonzero(row_of(leaving) < 0)[0])
        else:
            entering = wrong[0]
            column = [program.columns[entering].get(i, 0) for i in range(len(basis))]
            leaving = min(j for j, rate in program.solve_primal(basis, column).items() if rate > 0)
        basis[basis.index(leaving)] = entering
