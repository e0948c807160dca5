"""The classification games that a solver is tried on, as the dictionaries of game files."""

import copy
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from fractions import Fraction
from itertools import permutations
from random import Random
from typing import TypedDict, cast

from learnlaws.definitions.game import Game, Profile, Utilities, regrets
from learnlaws.definitions.game.rules import Instance
from learnlaws.exact.numbers import exact
from learnlaws.laws.cases.solvers import ROUNDING, Arguments, Games, Malformed, Units, mixture

SHAPE = "flag, a chance for each instance, and play, a list of from, to and probability"


_Move = TypedDict("_Move", {"from": str, "to": str, "cost": float})
_Play = TypedDict("_Play", {"from": str, "to": str, "probability": object})


class _GameFile(TypedDict):
    instances: dict[str, dict[str, int]]
    classifier: dict[str, float]
    adversary: dict[str, float]
    moves: list[_Move]


class _Answer(TypedDict):
    flag: dict[Instance, object]
    play: list[_Play]


class ClassificationGames(Games):
    """Games of up to six instances, with free measuring."""

    def draw(self, random: Random, progress: float) -> Arguments:
        names = "abcdef"[: random.randint(1, 3) if progress < 0.7 else random.randint(4, 6)]
        most = random.choice((2, 5, 50))  # Few values make ties.
        masses = {x: {y: random.randint(0, most) for y in ("positive", "negative")} for x in names}
        masses[names[0]]["positive"] += 1
        masses[names[-1]]["negative"] += 1
        costs = random.choice(((1,), (0, 1, 2), (0.25, 0.5, 1, 2, 3, 7)))
        moves = [
            {"from": x, "to": to, "cost": random.choice(costs)}
            for x, to in permutations(names, 2)
            if random.random() < 0.6
        ]
        a, b, delta = (random.choice((1, 2, 3, 4, 10)) for _ in range(3))
        low = [random.choice((0, -1, 2)) for _ in range(5)]
        classifier = _utilities(low[0] + a, low[0], low[1] + b, low[1])
        adversary = _utilities(low[2], low[2] + delta, low[3], low[4])
        parts = {"classifier": classifier, "adversary": adversary, "moves": moves}
        return {"game": {"instances": masses, **parts}}

    def size(self, game: Arguments) -> int:
        return len(_file(game)["instances"])

    def traits(self, game: Arguments) -> Mapping[str, bool]:
        costs = [move["cost"] for move in _file(game)["moves"]]
        masses = [m for mass in _file(game)["instances"].values() for m in mass.values()]
        return {
            "with moves": bool(costs),
            "with costs other than 1": any(cost != 1 for cost in costs),
            "with free moves": 0 in costs,
            "with fractional costs": any(cost % 1 for cost in costs),
            "with a mass of zero": 0 in masses,
        }

    def rescaled(self, game: Arguments, units: Units) -> Arguments:
        changed = copy.deepcopy(_file(game))
        players = changed["classifier"], changed["adversary"]
        for utilities, (factor, shift) in zip(players, units, strict=True):
            utilities.update({name: factor * u + shift for name, u in utilities.items()})
        for move in changed["moves"]:
            move["cost"] *= units[1][0]
        return {"game": changed}

    def smaller(self, game: Arguments) -> Iterator[Arguments]:
        whole = _file(game)
        masses, moves = whole["instances"], whole["moves"]
        parts = [(masses, moves[:n] + moves[n + 1 :]) for n in range(len(moves))]
        for x, mass in masses.items():
            rest = {other: m for other, m in masses.items() if other != x}
            parts.insert(0, (rest, [m for m in moves if x not in (m["from"], m["to"])]))
            parts += [({**masses, x: {**mass, y: m // 2}}, moves) for y, m in mass.items() if m]
        for instances, kept in parts:
            if any(any(mass.values()) for mass in instances.values()):
                yield {"game": {**whole, "instances": instances, "moves": kept}}

    def regrets(self, game: Arguments, result: object) -> Iterator[tuple[Fraction, Fraction]]:
        rules = as_game(game)
        gains = regrets(rules, _profile(rules, cast(_Answer, result)))
        max_cost = max((exact(move["cost"]) for move in _file(game)["moves"]), default=0)
        yield exact(gains.classifier), exact(rules.a + rules.b)
        yield exact(gains.adversary), exact(rules.delta) + max_cost

    def table(self, game: Arguments) -> Mapping[str, Sequence[object]]:
        masses, moves = _file(game)["instances"], _file(game)["moves"]
        return {
            "instance": list(masses),
            **{y: [mass[y] for mass in masses.values()] for y in ("positive", "negative")},
            "moves": [
                ", ".join(f"{m['to']} for {m['cost']:g}" for m in moves if m["from"] == x)
                for x in masses
            ],
        }

    def caption(self, game: Arguments) -> str:
        rules = as_game(game)
        return f"with a = {rules.a}, b = {rules.b} and Δ = {rules.delta}"


def as_game(arguments: Arguments) -> Game:
    """The Game that these arguments describe."""
    given = _file(arguments)
    moves: dict[str, dict[str, float]] = defaultdict(dict)
    for move in given["moves"]:
        moves[move["from"]][move["to"]] = move["cost"]
    return Game(
        {x: mass["positive"] for x, mass in given["instances"].items()},
        {x: mass["negative"] for x, mass in given["instances"].items()},
        Utilities(**given["classifier"]),
        Utilities(**given["adversary"]),
        moves,
    )


def _file(arguments: Arguments) -> _GameFile:
    return cast(_GameFile, arguments["game"])


def _utilities(*values: int) -> dict[str, int]:
    return dict(zip((field.name for field in fields(Utilities)), values, strict=True))


def _profile(game: Game, result: _Answer) -> Profile:
    """Raises Malformed unless the answer has this shape."""
    play: dict[Instance, dict[Instance, object]] = defaultdict(dict)
    try:
        flag = {x: result["flag"][x] for x in game.instances}
        for move in result["play"]:
            x, to, chance = move["from"], move["to"], move["probability"]
            if to in game.options(x):
                play[x][to] = chance
            elif abs(exact(chance)) > ROUNDING:
                raise Malformed("shape", f"no move from {x} to {to}, which the game does not allow")
    except (KeyError, TypeError, ValueError):
        raise Malformed("shape", SHAPE) from None
    senders = [x for x in game.instances if game.positive[x]]
    if missing := [x for x in senders if x not in play]:
        raise Malformed("shape", f"a play for {missing[0]}, staying included")
    return Profile(
        flag={x: _chance(given) for x, given in flag.items()},
        play={x: dict(zip(play[x], mixture(list(play[x].values())), strict=True)) for x in senders},
    )


def _chance(given: object) -> Fraction:
    try:
        return mixture([given, 1 - exact(given)])[0]
    except ValueError:
        raise Malformed("probabilities", "finite numbers") from None
