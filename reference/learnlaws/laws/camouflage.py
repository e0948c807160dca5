"""Laws of the cheapest camouflage against naive Bayes."""

from collections.abc import Callable
from typing import TypeAlias

from learnlaws.definitions.camouflage import CamouflageStrategy, minimum_cost_camouflage
from learnlaws.definitions.features import FeatureCosts, Row
from learnlaws.definitions.game import adversary_best_response, pure, regrets
from learnlaws.definitions.naive_bayes import NaiveBayes
from learnlaws.exact.numbers import Number
from learnlaws.laws.cases.attacks import Attacked, attacks
from learnlaws.laws.law import Sides, law
from learnlaws.solvers import camouflage as knapsack

Cheapest: TypeAlias = Callable[[NaiveBayes, FeatureCosts, Row], tuple[Row, Number] | None]
CheapestBelow: TypeAlias = Callable[
    [NaiveBayes, FeatureCosts, Row, Number | None], tuple[Row, Number] | None
]
Strategy: TypeAlias = Callable[[NaiveBayes, FeatureCosts, Number], Callable[[Row], Row]]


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
