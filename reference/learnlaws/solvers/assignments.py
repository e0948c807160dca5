"""Partial assignments of the features, and mixed decision trees as a unit flow through them."""

from collections.abc import Iterator
from itertools import islice, starmap
from typing import NamedTuple

from learnlaws.definitions.game import FLAG, PASS, Game, Measure, Tree
from learnlaws.definitions.game.rules import Feature, Value
from learnlaws.definitions.game.trees import Group, partial_assignments
from learnlaws.exact.numbers import Rational

MAX_STATES = 2_500
MAX_INSTANCES = 2_000
MAX_COMBINATIONS = 500
MAX_MOVES = 20_000


class Split(NamedTuple):
    """Measure one more feature: the state that each of its values leads to."""

    feature: Feature
    children: tuple[tuple[Value, int], ...]


Action = bool | Split


class State(NamedTuple):
    """A partial assignment, as the instances that agree with it, and the actions open there."""

    group: Group
    actions: list[Action]


def states(game: Game) -> list[State]:
    """Every state that measuring can reach. The first is the one where nothing is known."""
    combinations = {frozenset(features.items()) for features in game.features.values()}
    for size, limit, what in (
        (len(game.positive), MAX_INSTANCES, "instances"),
        (len(combinations), MAX_COMBINATIONS, "combinations of feature values"),
        (sum(map(len, game.moves.values())), MAX_MOVES, "moves"),
    ):
        if size > limit:
            raise _too_large(f"{limit:,} {what}")
    reached = list(islice(partial_assignments(game), MAX_STATES + 1))[::-1]
    if len(reached) > MAX_STATES:
        raise _too_large(f"{MAX_STATES:,} partial assignments of the features")
    number = {group: s for s, (group, _) in enumerate(reached)}

    def split(name: Feature, parts: dict[Value, Group]) -> Split:
        return Split(name, tuple((value, number[part]) for value, part in parts.items()))

    return [State(group, [PASS, FLAG, *starmap(split, by.items())]) for group, by in reached]


def trees(flow: list[dict[Action, Rational]]) -> Iterator[tuple[Tree, Rational]]:
    """Decompose the flow into weighted trees. Each uses up at least one action."""

    def grow(state: int, used: dict[int, Action]) -> Tree:
        action = used[state] = max(flow[state], key=flow[state].__getitem__)
        if isinstance(action, bool):
            return action
        return Measure(action.feature, tuple((v, grow(s, used)) for v, s in action.children))

    while any(flow[0].values()):
        used: dict[int, Action] = {}
        tree = grow(0, used)
        amount = min(flow[state][action] for state, action in used.items())
        for state, action in used.items():
            flow[state][action] -= amount
        yield tree, amount


def _too_large(limit: str) -> ValueError:
    return ValueError(
        f"with measuring costs the solver takes at most {limit}, and this game has more: "
        "its linear program has a row for each move and each partial assignment (3^n of n binary "
        "features); use a smaller game, or leave out the measuring costs"
    )
