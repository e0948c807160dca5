"""Which laws the verifier runs on which subjects."""

from typing import Any, TypeAlias

from learnlaws.laws import arguments, matches, solver, stream, transformer
from learnlaws.laws.law import Law
from learnlaws.laws.pocket import draws, results
from learnlaws.laws.pocket.subject import Pocket
from learnlaws.laws.weights import costs, tables
from learnlaws.laws.weights.meanings import MEANINGS
from learnlaws.laws.weights.subject import RunningSubject, WeightedSubject
from learnlaws.verify.adapters.adapter import Adapter

AnyLaw: TypeAlias = Law[Any, Any]
"""A law of any subject and any case, such as one that a user wrote."""

# An adapter gets the laws of each of these classes that it derives from.
LAWS: dict[type, tuple[AnyLaw, ...]] = {
    RunningSubject: (stream.batches,),
    WeightedSubject: (
        matches.definition,
        costs.per_example,
        *tables.LAWS,
        costs.linear,
        arguments.unmodified,
        arguments.form,
        arguments.missing,
        matches.large,
    ),
    transformer.Transformer: (transformer.fit_transform,),
    Pocket: (results.reachable, results.separable, results.monotone, draws.distribution),
    solver.MatrixSolver: solver.MATRIX_LAWS,
    solver.GameSolver: solver.GAME_LAWS,
}


def laws_for(adapter: type) -> dict[str, AnyLaw]:
    """Return the laws that an adapter class gets, by id."""
    found = (law for base, laws in LAWS.items() if issubclass(adapter, base) for law in laws)
    # No definition describes a transformer.
    left_out = (matches.definition, matches.large) * issubclass(adapter, transformer.Transformer)
    own = adapter.own_laws() if issubclass(adapter, Adapter) else ()
    return {law.id: law for law in (*found, *own) if law not in left_out}


def applies_to(meaning: str, law: AnyLaw) -> bool:
    """True if the law belongs to this meaning of weights, or is not about weights at all."""
    return law in MEANINGS[meaning] or not any(law in laws for laws in MEANINGS.values())
