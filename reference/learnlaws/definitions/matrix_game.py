"""Two-player matrix games. The row player earns A[i][j], and the column player B[i][j]."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from learnlaws.exact.collections import in_order, vector
from learnlaws.exact.finite import total
from learnlaws.exact.numbers import Number, NumberLike, non_negative, number

Matrix: TypeAlias = Iterable[Iterable[NumberLike]]
Strategy: TypeAlias = Iterable[NumberLike]

_ROUNDING = 1e-14  # how far a float may be from the simple fraction that it stands for
_SLACK = 1e-9  # how far floats may be from adding up to 1, and one of them below 0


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
    """A Nash equilibrium: neither player has any regret."""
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


def mixture(strategy: Strategy, name: str) -> list[Number]:
    """The chances, which add up to 1. Floats need do so only as nearly as rounding allows."""
    given = vector(strategy, name)
    chances = [non_negative(_unrounded(chance), f"a chance in {name}") for chance in given]
    mass, slack = total(chances), _SLACK if any(isinstance(p, float) for p in given) else 0
    if not isinstance(mass, Fraction):
        return chances
    if abs(mass - 1) > slack:
        raise ValueError(f"the chances in {name} must add up to 1, not {mass}")
    return [chance / mass for chance in chances]


def _unrounded(chance: NumberLike) -> NumberLike:
    """A solver's float, such as 0.33333333333333337 or -1e-17, as the fraction that it missed."""
    if isinstance(chance, float) and -_SLACK <= chance <= 1 + _SLACK:
        simple = Fraction(chance).limit_denominator(10**5)
        if chance < 0 or abs(simple - chance) <= _ROUNDING:
            return simple
    return chance


def _dot(chances: Iterable[Number], values: Iterable[Number]) -> Number:
    return total(p * value for p, value in zip(chances, values, strict=True) if p)
