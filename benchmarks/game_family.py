"""The seeded games that game.py times, as the dictionaries of game files."""

from itertools import product
from math import isqrt
from random import Random

OUTCOMES = ["true_positive", "false_negative", "true_negative", "false_positive"]


def anywhere(r, i, n, moves):
    return [(i + step) % n for step in r.sample(range(1, n), min(moves, n - 1))]


def chain(r, i, n, moves):
    return range(i + 1, min(i + 1 + moves, n))


def grid(r, i, n, moves):
    """The four neighbours, and one on a diagonal."""
    return [(i + step) % n for step in (1, -1, isqrt(n), -isqrt(n), isqrt(n) + 1)]


def hubs(r, i, n, moves):
    """Every move leads to one of the first hundredth of the instances."""
    return [to for to in r.sample(range(n // 100), moves + 1) if to != i][:moves]


def star(r, i, n, moves):
    """Every instance can change into the first, which can change into any."""
    return [0] if i else range(1, n)


def counts(r):
    return r.randrange(100)


def hundredths(r):
    return r.randrange(1, 400) / 100


def nearly_equal(r):
    return 1000 + r.randrange(3)


def binary(r):
    return 1


def zero_with_chance(chance):
    return lambda r: 0 if r.random() < chance else r.randrange(1, 100)


def generate(
    n, moves=5, to=anywhere, mass=counts, cost=hundredths, b=3, delta=4, first=None, bits=0, seed=0
):
    """The classifier's a is 2. The `first` instance may have masses of its own, times n.

    With `bits`, the instances are every value of that many costly features.
    """
    r = Random(seed)
    instances = {f"x{i}": {"positive": mass(r), "negative": mass(r)} for i in range(n)}
    if first:
        instances["x0"] = {"positive": first[0] * n, "negative": first[1] * n}
    game = {
        "instances": instances,
        "classifier": dict(zip(OUTCOMES, [1, -1, 1, round(1 - b, 9)], strict=True)),
        "adversary": dict(zip(OUTCOMES, [0, delta, 0, 0], strict=True)),
        "moves": [
            {"from": f"x{i}", "to": f"x{j}", "cost": cost(r)}
            for i in range(n)
            for j in to(r, i, n, moves)
        ],
    }
    if bits:
        names = [f"f{i}" for i in range(bits)]
        game["measuring_costs"] = {name: r.randint(1, 20) / 1000 for name in names}
        for x, values in zip(instances.values(), product((0, 1), repeat=bits), strict=True):
            x["features"] = dict(zip(names, values, strict=True))
    return game


FAMILY = {
    "Random, b/a = 3/2": {},
    "Random, b/a = 1": {"b": 2},
    "Random, b/a = 1/10": {"b": 0.2},
    "Random, b/a = 10": {"b": 20},
    "Random, b/a = 1, Δ = 1/2": {"b": 2, "delta": 0.5},
    "Random, b/a = 1, Δ = 100": {"b": 2, "delta": 100},
    "Random, b/a = 1, half the masses 0": {"b": 2, "mass": zero_with_chance(0.5)},
    "Random, b/a = 1, 9 masses in 10 are 0": {"b": 2, "mass": zero_with_chance(0.9)},
    "Binary, b/a = 3/2": {"cost": binary},
    "Binary, b/a = 1": {"cost": binary, "b": 2},
    "Binary, b/a = 1, Δ = 100, half the masses 0": {
        "cost": binary,
        "b": 2,
        "delta": 100,
        "mass": zero_with_chance(0.5),
    },
    "Ties: masses and costs of 0, 1 or 2": {
        "b": 2,
        "mass": lambda r: r.randrange(3),
        "cost": lambda r: r.randrange(3),
    },
    "Chain, b/a = 1, Δ = 100": {"to": chain, "b": 2, "delta": 100},
    "Grid, b/a = 1": {"to": grid, "b": 2},
    "Grid, binary, b/a = 1, Δ = 100": {"to": grid, "cost": binary, "b": 2, "delta": 100},
    "Hubs, b/a = 10": {"to": hubs, "b": 20},
    "Star, b/a = 1, centre all honest": {"to": star, "b": 2, "first": (0, 15)},
    "Star, b/a = 1, centre heavy in both classes": {"to": star, "b": 2, "first": (10, 15)},
    "Random, b/a = 1, floats of 17 digits": {
        "b": 2,
        "mass": lambda r: r.random(),
        "cost": lambda r: 4 * r.random(),
    },
    "Chain of 1 move, binary, b/a = 1, Δ = 10^6, masses nearly equal": {
        "to": chain,
        "moves": 1,
        "cost": binary,
        "b": 2,
        "delta": 10**6,
        "mass": nearly_equal,
    },
}

AWKWARD = {
    "A part in 10^30 apart": lambda r: f"{r.randint(1, 3)}.{r.randrange(10):030}",
    "10^30 beside 1": lambda r: r.randrange(4) * r.choice([1, 10**30]),
    "10^-400 beside 1": lambda r: f"{r.randrange(4)}e{r.choice([0, -400])}",
    "Every scale down to 10^-60": lambda r: f"{r.randint(1, 3)}e-{r.randrange(61)}",
    "Denominators up to 10,000": lambda r: f"{r.randrange(10**4)}/{r.randint(2500, 10**4)}",
}
