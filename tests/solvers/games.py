"""Seeded games whose masses and costs come from a function of a random generator."""

from fractions import Fraction
from itertools import product
from random import Random

from learnlaws.definitions.game import Game, Utilities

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
