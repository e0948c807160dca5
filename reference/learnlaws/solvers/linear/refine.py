"""Iterative refinement: solve in floats, measure the error exactly, magnify it, solve again."""

from collections.abc import Sequence
from math import lcm

import numpy as np

from learnlaws.definitions.arithmetic import Number, Rational
from learnlaws.solvers.linear.guide import Guide, magnified
from learnlaws.solvers.linear.pivots import criss_cross
from learnlaws.solvers.linear.program import Program, Vertex
from learnlaws.solvers.rationals import rationals

MAX_SETBACKS = 10  # Rounds that may fail to halve the error before exact pivots take over.
WHOLE_BITS = 4096  # Past this, a common denominator costs more than the fractions that it saves.


def clear_denominators(numbers: Sequence[Number | int]) -> list[Rational]:
    """Exact numbers times their common denominator, or as they are if that is too long.

    >>> from fractions import Fraction
    >>> clear_denominators([Fraction(1, 2), Fraction(1, 3), 2])
    [3, 2, 12]
    """
    values, common = rationals(numbers), 1
    for denominator in {value.denominator for value in values}:
        common = lcm(common, denominator)
        if common.bit_length() > WHOLE_BITS:
            return list(values)
    return [value.numerator * (common // value.denominator) for value in values]


def minimise(program: Program, start: Sequence[int]) -> Vertex:
    """An exact optimum of a program that has one, from any basis.

    >>> best = minimise(Program([{0: 1}, {0: 1}], b=[5], c=[10**30 + 1, 10**30]), start=[0])
    >>> best.x.tolist(), best.prices[0] == 10**30
    ([0, 5], True)
    """
    guide, basis = Guide(program), list(start)
    x, prices = np.zeros(len(program.c), dtype=object), np.zeros(len(program.b), dtype=object)
    b, c, lower = program.b, program.c, np.zeros(len(x))
    b_unit, whole_cost = abs(b).max() or 1, abs(c).max() or 1
    c_unit, setbacks = whole_cost, 0
    while setbacks < MAX_SETBACKS:
        proposed = guide.propose(basis, magnified(b, b_unit), magnified(c, c_unit), lower)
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
    return criss_cross(program, basis)
