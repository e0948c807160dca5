"""Two-player matrix games. The row player earns A[i][j], and the column player B[i][j]."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from learnlaws.exact.collections import in_order, mixture, vector
from learnlaws.exact.finite import total
from learnlaws.exact.numbers import Number, NumberLike, number

Matrix: TypeAlias = Iterable[Iterable[NumberLike]]
Strategy: TypeAlias = Iterable[NumberLike]


class Players(NamedTuple):
    """One number for each player."""

    row: Number
    column: Number


def payoffs(A: Matrix, B: Matrix, row: Strategy, column: Strategy) -> Players:
    """rowᵀ A column and rowᵀ B column.

    >>> payoffs([[3, 0], [5, 1]], [[3, 5], [0, 1]], [1, 0], ["1/2", "1/2"])
    Players(row=Fraction(3, 2), column=Fraction(4, 1))
    """
    return Players(*(_dot(mix, earned) for mix, earned in _sides(A, B, row, column)))


def best_responses(
    A: Matrix, B: Matrix, row: Strategy, column: Strategy
) -> tuple[list[int], list[int]]:
    """Every row that earns most against `column`, and every column that does against `row`.

    >>> best_responses([[1, 0], [0, 1]], [[0, 1], [1, 0]], [1, 0], ["1/2", "1/2"])
    ([0, 1], [1])
    """
    rows, columns = (
        [k for k, value in enumerate(earned) if value == max(earned)]
        for _, earned in _sides(A, B, row, column)
    )
    return rows, columns


def regrets(A: Matrix, B: Matrix, row: Strategy, column: Strategy) -> Players:
    """max_i (A column)_i - rowᵀ A column, and max_j (rowᵀ B)_j - rowᵀ B column.

    >>> regrets([[1, 0], [0, 1]], [[0, 1], [1, 0]], [1, 0], ["1/2", "1/2"])
    Players(row=Fraction(0, 1), column=Fraction(1, 2))
    """
    return Players(*(max(earned) - _dot(mix, earned) for mix, earned in _sides(A, B, row, column)))


def is_equilibrium(A: Matrix, B: Matrix, row: Strategy, column: Strategy) -> bool:
    """A Nash equilibrium: neither player has any regret.

    >>> A, B = [[2, 0], [0, 1]], [[1, 0], [0, 2]]
    >>> is_equilibrium(A, B, ["2/3", "1/3"], ["1/3", "2/3"]), is_equilibrium(A, B, [1, 0], [0, 1])
    (True, False)
    """
    return not any(regrets(A, B, row, column))


def payoff_matrix(matrix: Matrix, name: str) -> list[list[Number]]:
    """The matrix as rows of exact numbers."""
    rows = (vector(row, f"a row of {name}") for row in in_order(matrix, name))
    return [[number(value, "a payoff") for value in row] for row in rows]


def _sides(
    A: Matrix, B: Matrix, row: Strategy, column: Strategy
) -> list[tuple[list[Number], list[Number]]]:
    """For each player, its mixed strategy and what each of its pure strategies would earn."""
    p, q = mixture(row, "the row strategy"), mixture(column, "the column strategy")
    a, b = payoff_matrix(A, "A"), payoff_matrix(B, "B")
    for name, matrix in ("A", a), ("B", b):
        if [len(line) for line in matrix] != [len(q)] * len(p):
            raise ValueError(f"{name} must be {len(p)} x {len(q)}, as the strategies are")
    return [
        (p, [_dot(q, line) for line in a]),
        (q, [_dot(p, line) for line in zip(*b, strict=True)]),
    ]


def _dot(strategy: Iterable[Number], values: Iterable[Number]) -> Number:
    return total(p * value for p, value in zip(strategy, values, strict=True) if p)
