"""The law of equilibria in matrix games."""

from collections.abc import Callable
from typing import TypeAlias

from hypothesis import strategies as st

from learnlaws.definitions.matrix_game import Matrix, Strategy, best_responses, is_equilibrium
from learnlaws.laws.cases.games import matrices, mixtures
from learnlaws.laws.law import Sides, law

IsEquilibrium: TypeAlias = Callable[[Matrix, Matrix, Strategy, Strategy], bool]


@law(
    "matrix.support",
    st.tuples(matrices, matrices, mixtures(2), mixtures(3)),
    about=is_equilibrium,
)
def only_best_responses(
    is_equilibrium: IsEquilibrium, case: tuple[Matrix, Matrix, Strategy, Strategy]
) -> Sides:
    """Two mixed strategies are an equilibrium iff each plays only best responses to the other."""
    A, B, row, column = case
    responses = best_responses(A, B, row, column)
    sides = zip((row, column), responses, strict=True)
    only_best = all(k in best for mix, best in sides for k, chance in enumerate(mix) if chance)
    return Sides(is_equilibrium(A, B, row, column), only_best)
