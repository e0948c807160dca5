"""Iterative refinement: solve in floats, measure the error exactly, magnify it, solve again."""

from collections.abc import Sequence

import numpy as np

from learnlaws.solvers.linear.guide import Guide, magnified
from learnlaws.solvers.linear.pivots import criss_cross
from learnlaws.solvers.linear.program import Program, Vertex
from learnlaws.solvers.progress import Progress, silent

MAX_SETBACKS = 10  # Rounds that may fail to halve the error before exact pivots take over.


def minimise(
    program: Program, start: Sequence[int], progress: Progress = silent, is_proposed: bool = False
) -> Vertex:
    """An exact optimum of a program that has one, from any basis.

    A start that `is_proposed` by HiGHS already is tried as it is.

    >>> best = minimise(Program([{0: 1}, {0: 1}], b=[5], c=[10**30 + 1, 10**30]), start=[0])
    >>> best.x.tolist(), best.prices[0] == 10**30
    ([0, 5], True)
    """
    guide, basis = Guide(program, progress), list(start)
    x, prices = np.zeros(len(program.c), dtype=object), np.zeros(len(program.b), dtype=object)
    b, c, lower = program.b, program.c, np.zeros(len(x))
    b_unit, whole_cost = abs(b).max() or 1, abs(c).max() or 1
    c_unit, setbacks = whole_cost, 0
    while setbacks < MAX_SETBACKS:
        proposed = basis
        if not is_proposed:
            proposed = guide.propose(basis, magnified(b, b_unit), magnified(c, c_unit), lower)
        is_proposed = False
        progress("solving the basis exactly")
        try:
            vertex = program.vertex(proposed, prices)
        except ZeroDivisionError:
            break
        # Reduced costs are corrected first, at the present scale of x. An optimum then lies near
        # x, so the next round, at a finer scale, cannot reach a bound that `magnified` clipped.
        if vertex.suboptimality:
            setbacks += 2 * vertex.suboptimality > c_unit
            c_unit = vertex.suboptimality
        elif vertex.infeasibility:
            setbacks += 2 * vertex.infeasibility > b_unit
            b_unit, c_unit = vertex.infeasibility, whole_cost
        else:
            return vertex
        guide.set_simplex_strategy(primal=bool(vertex.suboptimality))
        basis, x, prices = proposed, vertex.x, vertex.prices
        b, c, lower = program.residual(x), vertex.reduced_costs, -magnified(x, b_unit)
    progress("exact pivots")
    return criss_cross(program, basis)
