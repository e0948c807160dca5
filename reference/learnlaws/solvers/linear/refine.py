"""Iterative refinement: solve in floats, measure the error exactly, rescale it, solve again."""

from collections.abc import Sequence

import numpy as np

from learnlaws.solvers.linear.floating import FloatSolver, rescaled
from learnlaws.solvers.linear.pivots import criss_cross
from learnlaws.solvers.linear.program import LinearProgram, Vertex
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
