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
from learnlaws.laws.cases.attacks import MODEL_IS_TRUE, Attacked, attacks, limited_attacks
from learnlaws.laws.cases.strategies import unless_default
from learnlaws.laws.law import Sides, law
from learnlaws.solvers import camouflage as knapsack

Cheapest: TypeAlias = Callable[..., tuple[Row, Number] | None]
Strategy: TypeAlias = Callable[[NaiveBayes, FeatureCosts, Number], Callable[[Row], Row]]
AttackedMass: TypeAlias = Callable[[CamouflageStrategy, Row], Number]
AwareFlags: TypeAlias = Callable[[CamouflageStrategy, Row], bool]


@law("camouflage.cheapest", limited_attacks(), about=minimum_cost_camouflage)
def cheapest(camouflage: Cheapest, case: tuple[Attacked, Number | None]) -> Sides:
    """The minimum cost camouflage is the first of the cheapest changes that pass, of all those
    that cost less than the limit, if there is one."""
    attacked, below = case
    model, costs, _, xs = attacked
    passing = {x for x in xs if not model.flags(x)}

    def by_brute_force(x: Row) -> tuple[Row, Number] | None:
        cheap = ((to, w) for to, w in attacked.changes(x).items() if below is None or w < below)
        changes = (change for change in cheap if change[0] in passing)
        return min(changes, key=lambda change: change[1], default=None)

    found = [camouflage(model, costs, x, **unless_default("below", below, None)) for x in xs]
    return Sides(found, list(map(by_brute_force, xs)))


@law("camouflage.knapsack", limited_attacks(), about=knapsack.minimum_cost_camouflage)
def knapsack_is_argmin(fast: Cheapest, case: tuple[Attacked, Number | None]) -> Sides:
    """The knapsack search finds the definition's camouflage, with or without a limit."""
    attacked, below = case
    model, costs, _, xs = attacked
    found = [fast(model, costs, x, **unless_default("below", below, None)) for x in xs]
    return Sides(found, [minimum_cost_camouflage(model, costs, x, below) for x in xs])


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
