"""Decision trees: classifiers that pay for each feature that they read."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Final, TypeAlias

from learnlaws.definitions.game.rules import Feature, Game, Instance, Value
from learnlaws.exact.finite import total
from learnlaws.exact.numbers import ZERO, Number

FLAG: Final = True
PASS: Final = False
MAX_ASSIGNMENTS = 100_000


@dataclass(frozen=True)
class Measure:
    """Read one feature, then follow the branch of its value: a pair (value, tree)."""

    feature: Feature
    branches: tuple[tuple[Value, "Tree"], ...]


Tree: TypeAlias = bool | Measure
"""FLAG, PASS, or measure one more feature."""


def walk(tree: Tree, features: Mapping[Feature, Value]) -> tuple[bool, tuple[Feature, ...]]:
    """Whether the tree flags an instance with these features, and X_C(x): those that it read.

    >>> walk(Measure("link", ((0, PASS), (1, FLAG))), {"link": 1, "shouts": 0})
    (True, ('link',))
    """
    read = []
    while isinstance(tree, Measure):
        name, branches = tree.feature, dict(tree.branches)
        if name not in features or features[name] not in branches:
            raise ValueError(f"the tree measures {name!r}, but has no branch for {features}")
        read.append(name)
        tree = branches[features[name]]
    return bool(tree), tuple(dict.fromkeys(read))  # A feature is paid for once.


def split(
    game: Game, group: Sequence[Instance], name: Feature
) -> dict[Value, tuple[Instance, ...]]:
    """The group's instances, by their value of one feature."""
    parts: dict[Value, list[Instance]] = {}
    for x in group:
        parts.setdefault(game.features[x][name], []).append(x)
    return {value: tuple(part) for value, part in parts.items()}


def every_tree(game: Game, group: Sequence[Instance]) -> Iterator[Tree]:
    """Each tree for these instances, except those that measure what is already known."""
    yield PASS
    yield FLAG
    for name in game.measuring_costs:
        if len(parts := split(game, group, name)) > 1:
            for subtrees in product(*(every_tree(game, part) for part in parts.values())):
                yield Measure(name, tuple(zip(parts, subtrees, strict=True)))


def best_tree(game: Game, gain: Mapping[Instance, Number]) -> tuple[Number, Tree]:
    """The greatest Σ gain[x] over flagged x, less the cost of measuring, and a tree that earns it.

    A dynamic programme over partial assignments, each known by the instances that agree with it:

        best(S) = max(0, Σ_S gain, max over i of Σ_v best(S with x_i = v) - P(S) V_i)
    """

    @cache
    def best(group: tuple[Instance, ...]) -> tuple[Number, Tree]:
        if best.cache_info().misses > MAX_ASSIGNMENTS:
            raise ValueError(f"the features have more than {MAX_ASSIGNMENTS:,} partial assignments")
        mass = total(side[x] for side in (game.positive, game.negative) for x in group)
        choices: list[tuple[Number, Tree]] = [(ZERO, PASS), (total(gain[x] for x in group), FLAG)]
        for name, price in game.measuring_costs.items():
            if len(parts := split(game, group, name)) > 1:
                earned, subtrees = zip(*map(best, parts.values()), strict=True)
                tree = Measure(name, tuple(zip(parts, subtrees, strict=True)))
                choices.append((total(earned) - mass * price, tree))
        return max(choices, key=lambda choice: choice[0])

    return best(tuple(game.instances))
