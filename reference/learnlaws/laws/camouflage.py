"""Laws of the cheapest camouflage against naive Bayes, and of the classifier that expects it."""

from collections.abc import Callable
from typing import TypeAlias

from learnlaws.definitions.camouflage import (
    CamouflageStrategy,
    attacked_mass,
    aware_flags,
    minimum_cost_camouflage,
)
from learnlaws.definitions.features import FeatureCosts, Row
from learnlaws.definitions.game import (
    adversary_best_response,
    arrivals,
    classifier_best_response,
    pure,
    regrets,
)
from learnlaws.definitions.naive_bayes import NaiveBayes
from learnlaws.exact.numbers import Number
from learnlaws.laws.cases.attacks import MODEL_IS_TRUE, Attacked, attacks
from learnlaws.laws.law import Sides, law
from learnlaws.solvers import camouflage as knapsack

Cheapest: TypeAlias = Callable[[NaiveBayes, FeatureCosts, Row], tuple[Row, Number] | None]
CheapestBelow: TypeAlias = Callable[
    [NaiveBayes, FeatureCosts, Row, Number | None], tuple[Row, Number] | None
]
Strategy: TypeAlias = Callable[[NaiveBayes, FeatureCosts, Number], Callable[[Row], Row]]
AttackedMass: TypeAlias = Callable[[CamouflageStrategy, Row], Number]
AwareFlags: TypeAlias = Callable[[CamouflageStrategy, Row], bool]


@law("camouflage.cheapest", attacks(), about=minimum_cost_camouflage)
def cheapest(camouflage: Cheapest, case: Attacked) -> Sides:
    """The minimum cost camouflage is the first of the cheapest changes that pass, of all."""
    passing = {x for x in case.instances if not case.model.flags(x)}

    def by_brute_force(x: Row) -> tuple[Row, Number] | None:
        changes = (change for change in case.changes(x).items() if change[0] in passing)
        return min(changes, key=lambda change: change[1], default=None)

    found = [camouflage(case.model, case.costs, x) for x in case.instances]
    return Sides(found, list(map(by_brute_force, case.instances)))


@law("camouflage.knapsack", attacks(), about=knapsack.minimum_cost_camouflage)
def knapsack_is_argmin(fast: CheapestBelow, case: Attacked) -> Sides:
    """The knapsack search finds the definition's camouflage, with or without Δ as a limit."""
    asked = [(case.model, case.costs, x, at) for x in case.instances for at in (None, case.delta)]
    return Sides([fast(*one) for one in asked], [minimum_cost_camouflage(*one) for one in asked])


@law("camouflage.best-response", attacks(), about=CamouflageStrategy)
def camouflage_is_best(strategy: Strategy, case: Attacked) -> Sides:
    """The camouflage strategy is a best response to naive Bayes, and moves only if that gains."""
    game, attack = case.game, strategy(case.model, case.costs, case.delta)
    flagged = frozenset(filter(case.model.flags, case.instances))
    profile = pure(game, flagged, {x: attack(x) for x in case.instances})
    movers = {x for x, to in adversary_best_response(game, profile).items() if to != x}
    moved = {x for x in case.instances if attack(x) != x}
    return Sides((regrets(game, profile).adversary, moved), (0, movers))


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
