"""Which laws the verifier runs on which subjects."""

from typing import Any, TypeAlias

from learnlaws.laws import arguments, matches, solver
from learnlaws.laws.law import Law
from learnlaws.laws.pocket import results
from learnlaws.laws.pocket.subject import Pocket
from learnlaws.laws.weights import tables
from learnlaws.laws.weights.subject import WeightedSubject

AnyLaw: TypeAlias = Law[Any, Any]
"""A law of any subject and any case, such as one that a user wrote."""

# An adapter gets the laws of each of these classes that it derives from.
LAWS: dict[type, tuple[AnyLaw, ...]] = {
    WeightedSubject: (matches.definition, *tables.LAWS, arguments.unmodified, matches.large),
    Pocket: results.LAWS,
    solver.MatrixSolver: solver.MATRIX_LAWS,
    solver.GameSolver: solver.GAME_LAWS,
}


def laws_for(adapter: type) -> dict[str, AnyLaw]:
    return {law.id: law for base, laws in LAWS.items() if issubclass(adapter, base) for law in laws}
