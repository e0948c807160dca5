"""A classification-game solver is called as f(game), and returns `flag` and `play`."""

import copy
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import permutations
from random import Random
from typing import Any

from learnlaws.definitions.arithmetic import exact
from learnlaws.definitions.game import Game, Profile, regrets
from learnlaws.files.game import OUTCOMES, parse_game
from learnlaws.verify.equilibria.claims import ASSUMES, STATEMENTS, prefixed
from learnlaws.verify.equilibria.games import ROUNDING, Flaw, Games, Request, mixture
from learnlaws.verify.equilibria.plan import plan, replay
from learnlaws.verify.kind import Kind
from learnlaws.verify.loading import Loaded

SHAPE = "flag, a chance for each instance, and play, a list of from, to and probability"


def _solve(loaded: Loaded, request: Request) -> Any:
    result = loaded.call(request["game"])
    is_pair = isinstance(result, tuple | list) and len(result) == 2
    return {"flag": result[0], "play": result[1]} if is_pair else result


class ClassificationGames(Games):
    kind = "game"

    def draw(self, random: Random, progress: float) -> Request:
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

    def size(self, game: Request) -> int:
        return len(game["game"]["instances"])

    def rescaled(self, game: Request, units: Sequence[tuple[float, float]]) -> Request:
        changed = copy.deepcopy(game["game"])
        for player, (factor, shift) in zip(("classifier", "adversary"), units, strict=True):
            changed[player] = {name: factor * u + shift for name, u in changed[player].items()}
        for move in changed["moves"]:
            move["cost"] *= units[1][0]
        return {"game": changed}

    def smaller(self, game: Request) -> Iterator[Request]:
        whole = game["game"]
        masses, moves = whole["instances"], whole["moves"]
        parts = [{"moves": moves[:n] + moves[n + 1 :]} for n in range(len(moves))]
        for x, mass in masses.items():
            rest = {other: m for other, m in masses.items() if other != x}
            kept = [move for move in moves if x not in (move["from"], move["to"])]
            parts.insert(0, {"instances": rest, "moves": kept})
            parts += [
                {"instances": {**masses, x: {**mass, y: m // 2}}} for y, m in mass.items() if m
            ]
        for part in parts:
            if any(any(mass.values()) for mass in part.get("instances", masses).values()):
                yield {"game": {**whole, **part}}

    def regrets(self, game: Request, result: Any) -> Iterator[tuple[Fraction, Fraction]]:
        rules = parse_game(game["game"])
        gains = regrets(rules, _profile(rules, result))
        dearest = max((exact(move["cost"]) for move in game["game"]["moves"]), default=0)
        yield exact(gains.classifier), exact(rules.a + rules.b)
        yield exact(gains.adversary), exact(rules.delta) + dearest

    def table(self, game: Request) -> Mapping[str, Sequence[Any]]:
        masses, moves = game["game"]["instances"], game["game"]["moves"]
        return {
            "instance": list(masses),
            **{y: [mass[y] for mass in masses.values()] for y in ("positive", "negative")},
            "moves": [
                ", ".join(f"{m['to']} for {m['cost']:g}" for m in moves if m["from"] == x)
                for x in masses
            ],
        }

    def caption(self, game: Request) -> str:
        rules = parse_game(game["game"])
        return f"with a = {rules.a}, b = {rules.b} and Δ = {rules.delta}"

    def show(self, result: Any) -> str:
        return str(result)[:300]


def _utilities(*values: int) -> dict[str, int]:
    return dict(zip(OUTCOMES, values, strict=True))


def _profile(game: Game, result: Any) -> Profile:
    play: dict[str, dict[str, Any]] = defaultdict(dict)
    try:
        flag = {x: result["flag"][x] for x in game.instances}
        moves = result["play"]
        for move in moves.values() if isinstance(moves, dict) else moves:  # Or it was a tuple.
            x, to, chance = move["from"], move["to"], move["probability"]
            if to in game.options(x):
                play[x][to] = chance
            elif abs(exact(chance)) > ROUNDING:
                raise Flaw("shape", f"no move from {x} to {to}, which the game does not allow")
    except (KeyError, TypeError, ValueError):
        raise Flaw("shape", SHAPE) from None
    senders = [x for x in game.instances if game.positive[x]]
    if missing := [x for x in senders if x not in play]:
        raise Flaw("shape", f"a play for {missing[0]}, staying included")
    return Profile(
        flag={x: _chance(given) for x, given in flag.items()},
        play={x: dict(zip(play[x], mixture(list(play[x].values())), strict=True)) for x in senders},
    )


def _chance(given: Any) -> Fraction:
    try:
        return mixture([given, 1 - exact(given)])[0]
    except ValueError:
        raise Flaw("probabilities", "finite numbers") from None


KIND = Kind(
    "game",
    prefixed("solver", STATEMENTS),
    fields=("game",),
    fits=lambda traits: traits.data == ("game",),
    call=_solve,
    plan=partial(plan, ClassificationGames()),
    replay=partial(replay, ClassificationGames()),
    assumes=prefixed("solver", ASSUMES),
)
