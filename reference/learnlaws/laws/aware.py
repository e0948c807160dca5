"""Laws of the classifier that expects the camouflage."""

from collections.abc import Callable
from typing import TypeAlias

from learnlaws.definitions.camouflage import CamouflageStrategy, attacked_mass, aware_flags
from learnlaws.definitions.features import Row
from learnlaws.definitions.game import arrivals, classifier_best_response, pure, regrets
from learnlaws.exact.numbers import Number
from learnlaws.laws.cases.attacks import MODEL_IS_TRUE, Attacked, attacks
from learnlaws.laws.law import Sides, law

AttackedMass: TypeAlias = Callable[[CamouflageStrategy, Row], Number]
AwareFlags: TypeAlias = Callable[[CamouflageStrategy, Row], bool]


@law("aware.arrivals", attacks(), about=attacked_mass, assumes=MODEL_IS_TRUE)
def aware_counts_arrivals(attacked_mass: AttackedMass, case: Attacked) -> Sides:
    """P(+) P_A(x'|+) is the positive mass that the camouflage strategy sends as x'."""
    game, attack = case.game, CamouflageStrategy(case.model, case.costs, case.delta)
    profile = pure(game, frozenset(), {x: attack(x) for x in case.instances})
    return Sides({x: attacked_mass(attack, x) for x in case.instances}, arrivals(game, profile))


@law("aware.best-response", attacks(), about=aware_flags, assumes=MODEL_IS_TRUE)
def aware_is_best(aware_flags: AwareFlags, case: Attacked) -> Sides:
    """The adversary-aware classifier is a best response to the camouflage; a tie passes."""
    game, attack = case.game, CamouflageStrategy(case.model, case.costs, case.delta)
    flagged = frozenset(x for x in case.instances if aware_flags(attack, x))
    profile = pure(game, flagged, {x: attack(x) for x in case.instances})
    best = classifier_best_response(game, profile)
    return Sides((regrets(game, profile).classifier, flagged), (0, best))
