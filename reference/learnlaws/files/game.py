"""Game files, and the JSON of a profile."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import TypeVar

from learnlaws.definitions.game import Game, Instance, Measure, Profile, Tree, Utilities
from learnlaws.exact.numbers import ONE
from learnlaws.files.entries import Keys, Numbers, Numeral, load, named, shown, suggestion

MAX_BYTES = 256 * 2**20
MAX_INSTANCES = 500_000
MAX_MOVES = 2_500_000

OUTCOMES = [field.name for field in fields(Utilities)]
GAME = Keys(
    ["instances", "classifier", "adversary"], ["moves", "measuring_costs", "name", "description"]
)
INSTANCE = Keys([], ["positive", "negative", "features"])
MOVE = Keys(["from", "to", "cost"])

T = TypeVar("T")


def read_game(path: str | Path) -> Game:
    """The game in a JSON file. A ValueError names the file and the entry at fault."""
    with open(path, "rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise ValueError(f"{path}: a game file is limited to {MAX_BYTES // 2**20} MiB")
    dictionary = _in_context(str(path), lambda: load(content))
    game = _in_context(str(path), lambda: parse_game(dictionary))
    # Ctrl-C would have to wait while millions of moves were freed in one step.
    for part in dictionary.values() if isinstance(dictionary, dict) else ():
        while isinstance(part, list) and part:
            del part[-10_000:]
    return game


def parse_game(dictionary: object) -> Game:
    """The game that the dictionary of a game file describes.

    >>> from learnlaws.definitions.game import DISGUISE
    >>> parse_game(game_json(DISGUISE)) == DISGUISE
    True
    """
    top, numbers = GAME.of(dictionary), Numbers()
    instances = _in_context("instances", lambda: named(top["instances"]))
    if len(instances) > MAX_INSTANCES:
        raise ValueError(f"instances: a game is limited to {MAX_INSTANCES:,}")

    def amounts(key: str, keys: Callable[[object], Mapping[str, object]]) -> dict[str, Fraction]:
        entry = _in_context(key, lambda: keys(top.get(key, {})))
        return {k: numbers.read(value, f"{key}: {shown(k)}") for k, value in entry.items()}

    classifier = Utilities(**amounts("classifier", Keys(OUTCOMES).of))
    adversary = Utilities(**amounts("adversary", Keys(OUTCOMES).of))
    measuring = amounts("measuring_costs", named)

    positive, negative, features = {}, {}, {}
    for x, given in instances.items():
        try:
            entry = INSTANCE.of(given)
            positive[x] = numbers.read(entry.get("positive", 0), "the positive mass")
            negative[x] = numbers.read(entry.get("negative", 0), "the negative mass")
            if "features" in entry:
                values = named(entry["features"]).items()
                features[x] = {name: _value(name, value, numbers) for name, value in values}
        except ValueError as error:
            raise ValueError(f"instance {shown(x)}: {error}") from None
    moves = _moves(top.get("moves", []), instances, numbers)
    game = Game(positive, negative, classifier, adversary, moves, features, measuring)
    for name in measuring:
        _refuse_lookalikes(name, dict.fromkeys(values[name] for values in features.values()))
    return game


def _moves(
    listed: object, instances: Mapping[str, object], numbers: Numbers
) -> dict[str, dict[str, Fraction]]:
    if not isinstance(listed, list | tuple):
        raise ValueError(f"moves: expected a list in square brackets, not {shown(listed)}")
    if len(listed) > MAX_MOVES:
        raise ValueError(f"moves: a game is limited to {MAX_MOVES:,}")
    moves: dict[str, dict[str, Fraction]] = {x: {} for x in instances}
    names = dict(zip(moves, moves, strict=True))  # One object for each name makes lookups faster.
    for place, given in enumerate(listed, 1):
        try:
            move = MOVE.of(given)
            try:
                x, to = names[move["from"]], names[move["to"]]  # type: ignore[index]
            except (KeyError, TypeError):
                raise _unknown_instance([move["from"], move["to"]], list(names)) from None
            if to in (costs := moves[x]):
                raise ValueError(f"the move from {shown(x)} to {shown(to)} is repeated")
            costs[to] = numbers.read(move["cost"], "the cost")
        except ValueError as error:
            raise ValueError(f"move {place}: {error}") from None
    return moves


def _unknown_instance(ends: list[object], instances: list[str]) -> ValueError:
    name = next(end for end in ends if end not in instances)
    hint = suggestion(str(name), instances[:10_000])
    return ValueError(f"{shown(name)} is not an instance{hint}")


def _value(name: str, value: object, numbers: Numbers) -> object:
    """A feature's value. 1 and 1.0 are one value, and so are 0.5 and 0.50."""
    if isinstance(value, Numeral | float):
        number = numbers.read(value, f"the feature {shown(name)}")
        return int(number) if number.denominator == 1 else f"{Decimal(str(value)):f}".rstrip("0")
    if value is None or isinstance(value, str | int):
        return value
    raise ValueError(f"the feature {shown(name)} must be one value, not {shown(value)}")


def _refuse_lookalikes(name: str, values: Iterable[object]) -> None:
    """A typo such as "Yes" for "yes", or "1" for 1, would count as a different value."""
    first: dict[str, object] = {}
    for value in values:
        other = first.setdefault(str(value).strip().casefold(), value)
        if other != value:
            raise ValueError(
                f"the feature {shown(name)} has the values {shown(other)} and {shown(value)}: "
                "write them alike, or rename one"
            )


def _in_context(place: str, read: Callable[[], T]) -> T:
    try:
        return read()
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None


def _names(game: Game) -> dict[Instance, str]:
    """The text for each instance, which must tell them apart."""
    names = {x: str(x) for x in game.instances}
    if len(set(names.values())) < len(names):
        twice = Counter(names.values()).most_common(1)[0][0]
        raise ValueError(f"two different instances would both be written {shown(twice)}")
    return names


def game_json(game: Game) -> dict[str, object]:
    """The dictionary of a game file, with the masses as they were given."""
    name = _names(game)
    instances: dict[str, dict[str, object]] = {
        name[x]: {
            "positive": str(game.positive[x] * game.total),
            "negative": str(game.negative[x] * game.total),
        }
        for x in game.instances
    }
    for x, values in game.features.items():
        instances[name[x]]["features"] = {str(k): _json_value(v) for k, v in values.items()}
    measuring = {str(feature): str(cost) for feature, cost in game.measuring_costs.items()}
    return {
        "instances": instances,
        "classifier": {key: str(getattr(game.classifier, key)) for key in OUTCOMES},
        "adversary": {key: str(getattr(game.adversary, key)) for key in OUTCOMES},
        "moves": [
            {"from": name[x], "to": name[to], "cost": str(cost)}
            for x, costs in game.moves.items()
            for to, cost in costs.items()
        ],
        **({"measuring_costs": measuring} if measuring else {}),
    }


def profile_json(game: Game, profile: Profile) -> dict[str, object]:
    """`flag`, `play` for each instance with positive mass, and `trees` if measuring is costly."""
    name = _names(game)
    trees = [{"probability": str(p), "tree": _tree(t)} for t, p in profile.trees.items() if p]
    return {
        "flag": {text: str(profile.flag[x]) for x, text in name.items()},
        "play": [
            {"from": text, "to": name[to], "probability": "1" if chance is ONE else str(chance)}
            for (x, text), mass in zip(name.items(), game.positive.values(), strict=True)
            if mass
            for to, chance in profile.play[x].items()
            if chance is ONE or chance
        ],
        **({"trees": trees} if trees else {}),
    }


def _tree(tree: Tree) -> object:
    if not isinstance(tree, Measure):
        return "flag" if tree else "pass"
    branches = [{"value": _json_value(value), "then": _tree(then)} for value, then in tree.branches]
    return {"measure": str(tree.feature), "branches": branches}


def _json_value(value: object) -> object:
    return value if value is None or isinstance(value, str | int | float) else str(value)
