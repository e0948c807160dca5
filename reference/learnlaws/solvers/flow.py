"""With free measuring, the game is a minimum-cost flow.

Each x supplies P(x,+). A move costs W/Δ. Each x' absorbs (b/a) P(x',-) at no cost, and any more
at cost 1. The flow is the adversary's strategy, and the potential at x' is P(flagging x').
"""

from fractions import Fraction
from functools import cache

import numpy as np

from learnlaws.definitions.game import Game, Instance, Profile
from learnlaws.definitions.game.rules import K
from learnlaws.exact.numbers import ONE, ZERO, Number, Rational
from learnlaws.solvers.network import Network, Solution
from learnlaws.solvers.progress import Progress, silent
from learnlaws.solvers.transport.primal_dual import maximise
from learnlaws.solvers.transport.problem import Side


def equilibrium(game: Game, progress: Progress = silent) -> Profile:
    """An equilibrium from the primal-dual method or, if that gives up, the simplex method."""
    network = Network(game)
    found = _by_transport(network, progress) if network.is_integral else None
    if found is None:
        from learnlaws.solvers.flow_program import by_simplex  # Most games never need it.

        found = by_simplex(network, progress)

    names, used = game.instances, np.flatnonzero(found.flow)
    play: dict[Instance, dict[Instance, Number]] = {}
    tails, heads = network.tails[used], network.heads[used]
    columns = tails, heads, found.flow[used], network.supply[tails]
    probability = cache(_share)
    for x, to, part, whole in zip(*(column.tolist() for column in columns), strict=True):
        play.setdefault(names[x], {})[names[to]] = probability(part, whole)
    flags = [probability(potential, network.delta) for potential in found.potentials.tolist()]
    return Profile(dict(zip(names, flags, strict=True)), play)


def _by_transport(network: Network, progress: Progress) -> Solution | None:
    """Mass that reaches spare capacity saves Δ less its cost. The rest stays, and is flagged."""
    has_capacity = network.capacity[network.heads] > 0
    profit = network.delta - network.costs
    senders = Side(network.tails[has_capacity], network.supply)
    targets = Side(network.heads[has_capacity], network.capacity)
    placed = maximise(senders, targets, profit[has_capacity], progress)
    if placed is None:
        return None
    flow = np.zeros(len(profit), placed.dtype)
    flow[has_capacity] = placed
    stays = network.tails == network.heads
    flow[stays] += senders.residual[network.tails[stays]]
    # An instance with no capacity is flagged just often enough that no sender prefers it.
    potentials = np.where(network.capacity > 0, targets.potential, 0)
    tails, heads = network.tails[~has_capacity], network.heads[~has_capacity]
    np.maximum.at(potentials, heads, profit[~has_capacity] - senders.potential[tails])
    return Solution(flow, potentials)


def _share(part: Rational, whole: Rational) -> Number:
    return ZERO if not part else ONE if part == whole else Fraction(part, whole)


def shares(amounts: dict[K, Rational]) -> dict[K, Number]:
    """The amounts as probabilities that add up to 1."""
    whole = sum(amounts.values())
    return {key: _share(amount, whole) for key, amount in amounts.items()}
