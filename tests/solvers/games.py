"""Seeded games whose masses and costs come from a function of a random generator."""

from fractions import Fraction
from itertools import product
from random import Random

from learnlaws.definitions.game import FLAG, PASS, Game, Measure, Profile, Utilities, flag_chances
from learnlaws.definitions.game.trees import split
from learnlaws.laws.cases.binary_games import amount

CLASSIFIER = Utilities(true_positive=1, false_negative=-1, true_negative=1, false_positive=-2)
ADVERSARY = Utilities(true_positive=0, false_negative=4, true_negative=0, false_positive=0)
HAIR = Fraction(1, 10**30)

NUMBERS = {
    "ordinary": lambda r: Fraction(r.randrange(400), 100),
    "ties and zeros": lambda r: r.randrange(3),
    "a hair apart": lambda r: r.randint(1, 3) + r.randint(-9, 9) * HAIR,
    "huge beside small": lambda r: r.randrange(4) * r.choice([1, 1, 10**30]),
    "below any float": lambda r: Fraction(r.randrange(4), r.choice([1, 10**400])),
    "every scale": lambda r: Fraction(r.randint(1, 3), 10 ** r.randrange(60)),
    "many denominators": lambda r: Fraction(r.randrange(3 * 10**6), r.randint(10**6, 2 * 10**6)),
}


def game(instances, masses, costs, seed=0, moves=5, **measuring):
    r, instances, mass, cost = Random(seed), list(instances), NUMBERS[masses], NUMBERS[costs]
    return Game(
        positive={x: mass(r) for x in instances},
        negative={x: mass(r) for x in instances} | {instances[0]: 1},
        classifier=CLASSIFIER,
        adversary=ADVERSARY,
        moves={x: {to: cost(r) for to in r.sample(instances, moves) if to != x} for x in instances},
        **measuring,
    )


def measured(bits, masses, costs, seed=0, moves=5):
    instances, r = list(product((0, 1), repeat=bits)), Random(seed)
    features = {x: dict(enumerate(x)) for x in instances}
    prices = {i: Fraction(NUMBERS[costs](r), 100) for i in range(bits)}
    return game(instances, masses, costs, seed, moves, features=features, measuring_costs=prices)


def any_game(r, measuring):
    """Up to six instances, some of them empty, with utilities of any sign."""
    names = "abcdef"[: r.randint(1, 6)]

    def utilities():
        outcomes = "true_positive", "false_negative", "true_negative", "false_positive"
        return Utilities(**{outcome: amount(r) - amount(r) for outcome in outcomes})

    return Game(
        {x: amount(r) for x in names},
        {x: amount(r) for x in names} | {r.choice(names): 1 + amount(r)},
        utilities(),
        utilities(),
        {x: {to: amount(r) for to in names if to != x and r.random() < 0.5} for x in names},
        {x: {name: r.randrange(3) for name in "fgh"} for x in names} if measuring else None,
        {name: amount(r) / 10 for name in "fgh"} if measuring else None,
    )


def any_profile(r, game):
    """Chances of 0 and 1 are common, and an instance with no positive mass may have no play."""

    def chances(count):
        weights = [amount(r) for _ in range(count)]
        weights[r.randrange(count)] += 1
        return [weight / sum(weights) for weight in weights]

    def tree(group, depth):
        if not depth or r.random() < 0.3:
            return r.choice([FLAG, PASS])
        name = r.choice(list(game.measuring_costs))  # It may be one that was read before.
        parts = split(game, group, name).items()
        return Measure(name, tuple((value, tree(part, depth - 1)) for value, part in parts))

    play = {
        x: dict(zip(game.options(x), chances(len(game.options(x))), strict=True))
        for x, mass in game.positive.items()
        if mass or r.random() < 0.5
    }
    if not game.measuring_costs:
        return Profile({x: chances(2)[0] for x in game.instances}, play)
    drawn = list(dict.fromkeys(tree(tuple(game.instances), 3) for _ in range(3)))
    trees = dict(zip(drawn, chances(len(drawn)), strict=True))
    return Profile(flag_chances(game, trees), play, trees)
