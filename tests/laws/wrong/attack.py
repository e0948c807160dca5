"""Wrong definitions of naive Bayes under attack, of repeated play and of drift."""

from dataclasses import replace
from fractions import Fraction
from itertools import repeat

from learnlaws.definitions.camouflage import CamouflageStrategy, minimum_cost_camouflage
from learnlaws.definitions.drift import answering, nature, repeated_play
from learnlaws.definitions.features import FeatureCosts, game_from_rows
from learnlaws.definitions.naive_bayes import fit


def fewest_changes(model, costs, x, below=None):
    unit = FeatureCosts(dict.fromkeys(table, 1) for table in costs.tables)
    found = minimum_cost_camouflage(model, unit, x)
    if found is None:
        return None
    prices = zip(costs.options(x), found.instance, strict=True)
    cost = sum(options[value] for options, value in prices)
    return (found.instance, cost) if below is None or cost < below else None


def also_at_break_even(model, costs, delta):
    return CamouflageStrategy(model, costs, delta + Fraction(1, 100))


def forgetting_who_left(attack, sent):
    return attack.model.flags(sent)


def stayers_only(attack, sent):
    return attack.model.joint(sent, +1) if attack(sent) == sent else 0


def one_change_fewer(rows, costs, classifier, adversary):
    modest = replace(adversary, false_negative=adversary.false_negative - 1)
    game = game_from_rows(rows, costs, classifier, modest)
    return type(game)(game.positive, game.negative, classifier, adversary, game.moves)


WRONG = {
    "bayes.best-response": lambda model, x: model.joint(x, +1) > model.joint(x, -1),
    "camouflage.cheapest": fewest_changes,
    "camouflage.knapsack": fewest_changes,
    "camouflage.best-response": also_at_break_even,
    "aware.arrivals": stayers_only,
    "aware.best-response": forgetting_who_left,
    "rows.dear-changes": one_change_fewer,
    "play.rests-at-equilibrium": lambda game: repeat(next(repeated_play(game))),
    "drift.answered": lambda game: lambda time, deployed: answering(game)(time, frozenset()),
    "drift.no-schedule": lambda environment, times, deployed: nature(environment, [0], deployed),
    "rows.reachable": lambda costs, x, below=None: costs.reachable(
        x, below and below + Fraction(1, 100)
    ),
    "bayes.fit": lambda rows, utilities, smoothing=0: fit(rows, utilities, smoothing),
}
