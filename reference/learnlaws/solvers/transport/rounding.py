"""Worths too long for int64: find the flow from their leading bits, then exact prices for it."""

import numpy as np

from learnlaws.solvers.transport.market import Market, Whole
from learnlaws.solvers.transport.paths import relax

LEADING_BITS = 59
SCANS = 20  # Times that each arc may be read. Prices that never stop moving prove nothing.


def rounded(worth: Whole) -> Whole | None:
    """The leading bits, or None if they would make a tie: the flow is then seldom the best."""
    given = worth.tolist()
    shift = max(0, max(given, default=0).bit_length() - LEADING_BITS)
    short = [value >> shift for value in given]
    return np.array(short, np.int64) if len(set(short)) == len(set(given)) else None


def price_exactly(market: Market, worth: Whole) -> bool:
    """Whether some prices prove the market's flow the best for these worths. If so, set them.

    Bellman–Ford: a bidder's price is the least that no arc beats, and a seller's is the most that
    all its holders would pay, or 0 where there is room.
    """
    bidders, sellers, held = market.bidders, market.sellers, market.held()
    minus_bid = np.zeros(len(bidders.mass), object)
    ask = np.full(len(sellers.mass), worth.max(initial=0), object)
    ask[sellers.rest > 0] = 0
    last_arcs = [np.zeros(len(side.mass), np.intp) for side in (bidders, sellers)]
    changed, scans = np.arange(len(minus_bid)), 0
    while len(changed):
        places, counts = held.places(changed)
        arcs = held.arcs[places]
        offers = worth[arcs] + minus_bid[changed].repeat(counts)
        changed = relax(ask, last_arcs[1], sellers.end[arcs], offers, held.arcs, places)
        if not scans:
            changed = np.arange(len(ask))
        places, counts = sellers.arcs.places(changed)
        arcs = sellers.arcs.arcs[places]
        offers = ask[changed].repeat(counts) - worth[arcs]
        nodes = bidders.end[arcs]
        changed = relax(minus_bid, last_arcs[0], nodes, offers, sellers.arcs.arcs, places)
        if (scans := scans + len(arcs) + 1) > SCANS * (len(worth) + 1):
            return False
    if (ask < 0).any() or minus_bid[bidders.rest > 0].any():
        return False
    bidders.price, sellers.price = -minus_bid, ask
    return True
