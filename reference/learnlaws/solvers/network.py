"""A game with free measuring as the arrays of its flow."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from learnlaws.definitions.game import Game
from learnlaws.exact.numbers import Rational
from learnlaws.solvers.integers import scaled
from learnlaws.solvers.sums import Array

INT64_SAFE = 2**60  # A few numbers below this can be added in int64.


class Solution(NamedTuple):
    """The flow on each arc, and Δ q for each instance."""

    flow: Array
    potentials: Array


class Network:
    """Masses and costs are each scaled, to integers if they can be, which changes no optimum.

    Instances are numbered. Each one with positive mass is the tail of an arc for staying, and then
    of one for each move that costs less than Δ: a costlier move is never better than staying.
    """

    def __init__(self, game: Game) -> None:
        n = len(game.positive)
        (b, a), _ = scaled([game.b / game.a, 1])
        masses, _ = scaled(chain(game.positive.values(), game.negative.values()))
        supply, capacity = [a * m for m in masses[:n]], [b * m for m in masses[n:]]
        integral_masses = type(supply[0]) is type(capacity[0]) is int
        fits = integral_masses and sum(supply) + sum(capacity) < INT64_SAFE
        self.supply, self.capacity = _array(supply, fits), _array(capacity, fits)

        number = dict(zip(game.positive, range(n), strict=True))
        senders = np.flatnonzero(self.supply)
        moves = [game.moves[x] for x, mass in zip(number, supply, strict=True) if mass]
        (self.delta, *costs), _ = scaled(
            chain([game.delta], chain.from_iterable(each.values() for each in moves))
        )
        self.is_integral = integral_masses and type(self.delta) is int
        fits = type(self.delta) is int and max(self.delta, max(costs, default=0)) < INT64_SAFE
        heads = np.array([number[to] for each in moves for to in each], np.intp)

        tails = np.r_[senders, senders.repeat(np.fromiter(map(len, moves), np.intp))]
        arc_costs = _array([0] * len(senders) + costs, fits)
        kept = np.flatnonzero(arc_costs < self.delta)
        kept = kept[np.argsort(tails[kept], kind="stable")]
        self.tails, self.heads, self.costs = (
            tails[kept],
            np.r_[senders, heads][kept],
            arc_costs[kept],
        )


def _array(values: Sequence[Rational], fits: bool) -> Array:
    return np.fromiter(values, np.int64 if fits else object, len(values))
