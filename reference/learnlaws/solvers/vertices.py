"""Every extreme equilibrium of a tiny matrix game. The work grows exponentially with its size."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, product
from typing import TypeAlias

from learnlaws.definitions.matrix_game import Matrix, is_equilibrium, payoff_matrix
from learnlaws.exact.numbers import exact
from learnlaws.solvers.linear.equations import Terms, solve

Mixture: TypeAlias = tuple[Fraction, ...]


def extreme_equilibria(A: Matrix, B: Matrix) -> list[tuple[Mixture, Mixture]]:
    """The pairs of vertices of the two best-response polytopes that are equilibria, in order.

    >>> [(str(p[0]), str(q[0])) for p, q in extreme_equilibria([[2, 0], [0, 1]], [[1, 0], [0, 2]])]
    [('0', '0'), ('2/3', '1/3'), ('1', '1')]
    """
    a, b = ([list(map(exact, row)) for row in payoff_matrix(m, "a matrix")] for m in (A, B))
    rows, columns = set(_vertices(list(zip(*b, strict=True)))), set(_vertices(a))
    return sorted(pair for pair in product(rows, columns) if is_equilibrium(a, b, *pair))


def _vertices(replies: Sequence[Sequence[Fraction]]) -> Iterator[Mixture]:
    """The vertices of x ≥ 0, replies · x ≤ 1, scaled to add up to 1. Payoffs are made positive."""
    least, size = min(map(min, replies)), len(replies[0])
    lines = [[v - least + 1 for v in line] for line in replies]
    for k in range(1, size + 1):
        for played, tied in product(combinations(range(size), k), combinations(lines, k)):
            equations: list[Terms] = [{j: line[j] for j in played} for line in tied]
            try:
                x = solve(equations, [1] * k)
            except ZeroDivisionError:
                continue
            if min(x.values()) >= 0 and all(sum(c[j] * x[j] for j in x) <= 1 for c in lines):
                yield tuple(Fraction(x.get(j, 0), sum(x.values())) for j in range(size))
