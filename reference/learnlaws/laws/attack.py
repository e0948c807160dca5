"""Laws of naive Bayes under attack, of repeated play, and of drift."""

from collections import Counter
from itertools import islice, pairwise, product
from typing import Any

from learnlaws.definitions.camouflage import (
    CamouflageStrategy,
    attacked_mass,
    aware_flags,
    minimum_cost_camouflage,
)
from learnlaws.definitions.drift import answering, nature, repeated_play
from learnlaws.definitions.features import Row, game_from_rows
from learnlaws.definitions.game import (
    Game,
    adversary_best_response,
    adversary_utility,
    arrivals,
    classifier_best_response,
    classifier_utility,
    is_equilibrium,
    pure,
    regrets,
)
from learnlaws.definitions.naive_bayes import NaiveBayes
from learnlaws.laws import attack_cases as some
from learnlaws.laws.attack_cases import DEPLOYED, TIMES, WORLDS, Attacked
from learnlaws.laws.law import Sides, law

MODEL_IS_TRUE = "instances follow the model's own distribution, and measuring is free"


@law("bayes.best-response", some.attacks(), about=NaiveBayes.flags, assumes=MODEL_IS_TRUE)
def bayes_is_best(flags: Any, case: Attacked) -> Sides:
    """Naive Bayes is the best response to an adversary who changes nothing; a tie passes."""
    game = case.game
    flagged = {x for x in case.instances if flags(case.model, x)}
    return Sides(flagged, classifier_best_response(game, pure(game, frozenset(), {})))


@law("camouflage.cheapest", some.attacks(), about=minimum_cost_camouflage)
def cheapest(camouflage: Any, case: Attacked) -> Sides:
    """The minimum cost camouflage is the first of the cheapest changes that pass, of all."""
    passing = {x for x in case.instances if not case.model.flags(x)}

    def by_brute_force(x: Row) -> Any:
        changes = (change for change in case.changes(x).items() if change[0] in passing)
        return min(changes, key=lambda change: change[1], default=None)

    found = [camouflage(case.model, case.costs, x) for x in case.instances]
    return Sides(found, list(map(by_brute_force, case.instances)))


@law("camouflage.best-response", some.attacks(), about=CamouflageStrategy)
def camouflage_is_best(strategy: Any, case: Attacked) -> Sides:
    """The camouflage strategy is a best response to naive Bayes, and stays where that is one."""
    game, attack = case.game, strategy(case.model, case.costs, case.delta)
    flagged = frozenset(filter(case.model.flags, case.instances))
    profile = pure(game, flagged, {x: attack(x) for x in case.instances})
    movers = {x for x, to in adversary_best_response(game, profile).items() if to != x}
    moved = {x for x in case.instances if attack(x) != x}
    return Sides((regrets(game, profile).adversary, moved), (0, movers))


@law("aware.arrivals", some.attacks(), about=attacked_mass, assumes=MODEL_IS_TRUE)
def aware_counts_arrivals(attacked_mass: Any, case: Attacked) -> Sides:
    """P(+) P_A(x'|+) is the positive mass that the camouflage strategy sends as x'."""
    game, attack = case.game, CamouflageStrategy(case.model, case.costs, case.delta)
    profile = pure(game, frozenset(), {x: attack(x) for x in case.instances})
    return Sides({x: attacked_mass(attack, x) for x in case.instances}, arrivals(game, profile))


@law("aware.best-response", some.attacks(), about=aware_flags, assumes=MODEL_IS_TRUE)
def aware_is_best(aware_flags: Any, case: Attacked) -> Sides:
    """The adversary-aware classifier is a best response to the camouflage; a tie passes."""
    game, attack = case.game, CamouflageStrategy(case.model, case.costs, case.delta)
    flagged = frozenset(x for x in case.instances if aware_flags(attack, x))
    profile = pure(game, flagged, {x: attack(x) for x in case.instances})
    best = classifier_best_response(game, profile)
    return Sides((regrets(game, profile).classifier, flagged), (0, best))


@law("rows.dear-changes", some.sampled_attacks(), about=game_from_rows)
def dear_changes(game_from_rows: Any, case: tuple[Attacked, list[tuple[Row, int]]]) -> Sides:
    """The game built from rows leaves out no change that the adversary would gain by."""
    attacked, rows = case
    rules = attacked.game
    plus, minus = (Counter(x for x, y in rows if y == label) for label in (+1, -1))
    masses = {x: plus[x] for x in attacked.instances}
    full = Game(masses, minus, rules.classifier, rules.adversary, rules.moves)
    flagged = frozenset(filter(attacked.model.flags, attacked.instances))

    def earned(game: Game) -> Any:
        answer = adversary_best_response(game, pure(game, flagged, {}))
        return adversary_utility(game, pure(game, flagged, answer))

    built = game_from_rows(rows, attacked.costs, rules.classifier, rules.adversary)
    return Sides(earned(built), earned(full))


@law("play.rests-at-equilibrium", some.attacks(), about=repeated_play)
def rests_at_equilibrium(repeated_play: Any, case: Attacked) -> Sides:
    """Repeated play can rest only at a pure equilibrium, so without one it cycles for ever."""
    game = case.game
    rests = [now for now, then in pairwise(islice(repeated_play(game), 4)) if now == then]
    return Sides([now for now in rests if not is_equilibrium(game, pure(game, *now))], [])


@law("drift.answered", some.attacks(), about=answering, assumes="measuring is free")
def answered(answering: Any, case: Attacked) -> Sides:
    """In the answering environment, a classifier earns its U_C against the best response."""
    game, flagged = case.game, frozenset(filter(case.model.flags, case.instances))
    met = answering(game)(0, flagged)
    earned = met.expect(lambda pair: game.classifier(+1 if pair[0] in flagged else -1, pair[1]))
    answer = adversary_best_response(game, pure(game, flagged, {}))
    return Sides(earned, classifier_utility(game, pure(game, flagged, answer)))


@law("drift.no-schedule", some.environments, about=nature)
def no_schedule(nature: Any, table: dict[Any, Any]) -> Sides:
    """An environment is adversarial iff no sequence of distributions fixed in advance gives it."""
    scheduled = any(
        all(schedule[time] == met for (time, _), met in table.items())
        for schedule in product(WORLDS, repeat=len(TIMES))
    )
    found = nature(lambda time, deployed: table[time, deployed], TIMES, DEPLOYED)
    return Sides(found == "adversarial", not scheduled)
