"""With free measuring, the game is a minimum-cost flow.

Each x supplies P(x,+). A move costs W/Δ. Each x' absorbs (b/a) P(x',-) for nothing, and any more
at cost 1. The flow is the adversary's strategy, and the price at x' is the chance of flagging it.
"""

from fractions import Fraction
from functools import cache

import numpy as np

from learnlaws.definitions.game import Game, Instance, Profile
from learnlaws.definitions.game.rules import K
from learnlaws.exact.numbers import ONE, ZERO, Number, Rational
from learnlaws.solvers.network import Network, Solution
from learnlaws.solvers.progress import Progress, silent
from learnlaws.solvers.transport.market import Side
from learnlaws.solvers.transport.settle import settle


def equilibrium(game: Game, progress: Progress = silent) -> Profile:
    network = Network(game)
    found = _by_transport(network, progress) if network.is_whole else None
    if found is None:
        from learnlaws.solvers.flow_program import by_simplex  # Most games never need it.

        found = by_simplex(network, progress)

    names, used = game.instances, np.flatnonzero(found.flow)
    play: dict[Instance, dict[Instance, Number]] = {}
    tails, heads = network.tails[used], network.heads[used]
    columns = tails, heads, found.flow[used], network.supply[tails]
    chance = cache(share)
    for x, to, part, whole in zip(*(column.tolist() for column in columns), strict=True):
        play.setdefault(names[x], {})[names[to]] = chance(part, whole)
    flags = [chance(price, network.delta) for price in found.prices.tolist()]
    return Profile(dict(zip(names, flags, strict=True)), play)


def _by_transport(network: Network, progress: Progress) -> Solution | None:
    """Mass that finds room saves Δ less the cost of its move. The rest stays, and is flagged."""
    has_room = network.room[network.heads] > 0
    worth = network.delta - network.costs
    senders = Side(network.tails[has_room], network.supply)
    targets = Side(network.heads[has_room], network.room)
    placed = settle(senders, targets, worth[has_room], progress)
    if placed is None:
        return None
    flow = np.zeros(len(worth), placed.dtype)
    flow[has_room] = placed
    stays = network.tails == network.heads
    flow[stays] += senders.rest[network.tails[stays]]
    # An instance with no room is flagged just often enough that no sender prefers it.
    prices = np.where(network.room > 0, targets.price, 0)
    tails, heads = network.tails[~has_room], network.heads[~has_room]
    np.maximum.at(prices, heads, worth[~has_room] - senders.price[tails])
    return Solution(flow, prices)


def share(part: Rational, whole: Rational) -> Number:
    return ZERO if not part else ONE if part == whole else Fraction(part, whole)


def shares(amounts: dict[K, Rational]) -> dict[K, Number]:
    """The amounts as chances that add up to 1."""
    whole = sum(amounts.values())
    return {key: share(amount, whole) for key, amount in amounts.items()}
