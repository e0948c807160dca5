"""Run phases until no excess is left, or until it is clear that they suit the problem badly."""

from collections import Counter

import numpy as np

from learnlaws.solvers.progress import Progress
from learnlaws.solvers.transport.hubs import bid, shed
from learnlaws.solvers.transport.market import Market, Side, Whole
from learnlaws.solvers.transport.paths import Unsuited, push, reprice, search
from learnlaws.solvers.transport.rounding import price_exactly, rounded

PHASES = 1000  # Balanced games of 100,000 instances take about a hundred.
SHEDS = 15  # A hub that overflows more often is in a price war with another, in small steps.


def settle(one: Side, other: Side, worth: Whole, progress: Progress) -> Whole | None:
    """The best flow, with prices that prove it left in the two sides; or None, on giving up."""
    # Paths are short while there is plenty of room, so the side with more of it sells.
    if _usable(one, other) > _usable(other, one):
        one, other = other, one
    try:
        if worth.dtype == object and (short := rounded(worth)) is not None:
            market = _run(Market(one, other, short), progress)
            if price_exactly(market, worth):
                return market.flow
        return _run(Market(one, other, worth), progress).flow
    except Unsuited:
        return None


def _run(market: Market, progress: Progress) -> Market:
    sheds: Counter[int] = Counter()
    for phase in range(1, PHASES + 1):
        bid(market, market.excess()[0])
        if (hub := shed(market, market.excess()[1])) is not None:
            sheds[hub] += 1
            if sheds[hub] > SHEDS:
                break
        waiting, overflowing = market.excess()
        if not (left := len(waiting) + len(overflowing)):
            return market
        progress(f"phase {phase:,}, {left:,} instances to settle")
        forest = search(market, market.held(), waiting, overflowing)
        reprice(market, forest, forest.farthest)
        push(market, forest, waiting, overflowing)
    raise Unsuited


def _usable(side: Side, other: Side) -> int:
    """The side's mass, less what a node has beyond that of all its neighbours."""
    nearby = np.zeros_like(side.mass)
    np.add.at(nearby, side.end, other.mass[other.end])
    return int(np.minimum(nearby, side.mass).sum())
