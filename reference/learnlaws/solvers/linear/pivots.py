"""ExactArray pivots, for when HiGHS makes no more progress. They are slow, but always terminate."""

from collections.abc import Sequence

import numpy as np

from learnlaws.solvers.linear.program import ExactArray, LinearProgram, Vertex


def criss_cross(program: LinearProgram, start: Sequence[int]) -> Vertex:
    """The least-index criss-cross method. It needs no feasible start and never cycles."""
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
