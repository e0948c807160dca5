"""Decision trees: classifiers that pay for each feature that they read."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Final, TypeAlias

from learnlaws.definitions.game.rules import Feature, Game, Instance, Value
from learnlaws.exact.finite import total
from learnlaws.exact.numbers import ZERO, Number

FLAG: Final = True
PASS: Final = False
MAX_ASSIGNMENTS = 100_000

Group: TypeAlias = tuple[Instance, ...]
"""The instances that agree with a partial assignment of the features."""
Splits: TypeAlias = dict[Feature, dict[Value, Group]]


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


def split(game: Game, group: Sequence[Instance], name: Feature) -> dict[Value, Group]:
    """The group's instances, by their value of one feature."""
    parts: dict[Value, list[Instance]] = {}
    for x in group:
        parts.setdefault(game.features[x][name], []).append(x)
    return {value: tuple(part) for value, part in parts.items()}


def splits(game: Game, group: Group) -> Splits:
    """The group's parts under each feature that is not constant on it."""
    names = game.measuring_costs if len(group) > 1 else ()
    return {name: parts for name in names if len(parts := split(game, group, name)) > 1}


def partial_assignments(game: Game) -> Iterator[tuple[Group, Splits]]:
    """Each group that measuring can reach, with its splits. A group comes after its parts."""
    seen: set[Group] = set()

    def visit(group: Group) -> Iterator[tuple[Group, Splits]]:
        seen.add(group)
        if len(seen) > MAX_ASSIGNMENTS:
            raise ValueError(f"the features have more than {MAX_ASSIGNMENTS:,} partial assignments")
        found = splits(game, group)
        for part in (part for parts in found.values() for part in parts.values()):
            if part not in seen:
                yield from visit(part)
        yield group, found

    return visit(tuple(game.instances))


def every_tree(game: Game, group: Sequence[Instance]) -> Iterator[Tree]:
    """Each tree for these instances, except those that measure what is already known."""
    yield PASS
    yield FLAG
    for name, parts in splits(game, tuple(group)).items():
        for subtrees in product(*(every_tree(game, part) for part in parts.values())):
            yield Measure(name, tuple(zip(parts, subtrees, strict=True)))


def best_tree(game: Game, gain: Mapping[Instance, Number]) -> tuple[Number, Tree]:
    """The greatest Σ gain[x] over flagged x, less the cost of measuring, and a tree that earns it.

    A dynamic programme over partial assignments:

        best(S) = max(0, Σ_S gain, max over i of Σ_v best(S with x_i = v) - P(S) V_i)
    """
    best: dict[Group, tuple[Number, Tree]] = {}
    for group, by_feature in partial_assignments(game):
        mass = total(side[x] for side in (game.positive, game.negative) for x in group)
        choices: list[tuple[Number, Tree]] = [(ZERO, PASS), (total(gain[x] for x in group), FLAG)]
        for name, parts in by_feature.items():
            earned = total(best[part][0] for part in parts.values())
            tree = Measure(name, tuple((value, best[part][1]) for value, part in parts.items()))
            choices.append((earned - mass * game.measuring_costs[name], tree))
        best[group] = max(choices, key=lambda choice: choice[0])
    return best[tuple(game.instances)]
