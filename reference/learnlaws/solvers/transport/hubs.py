"""Longer steps for nodes with many arcs, where a phase would deal with only one arc at a time."""

import numpy as np

from learnlaws.solvers.transport.market import Indices, Market, Whole
from learnlaws.solvers.transport.paths import reprice, search

HUB_ARCS = 16  # A node with this many arcs is a hub.
FEW = 4  # An excess that this many typical arcs can carry is left to the phases.
BIDS = 8  # Hubs bid one after another, so only this many do before each phase.


def shed(market: Market, overflowing: Indices) -> int | None:
    """The fullest hub raises its price, and returns the mass of those who mind least.

    The result is that hub, if there was one.
    """
    bidders, sellers = market.bidders, market.sellers
    hubs = overflowing[sellers.arcs.size[overflowing] >= HUB_ARCS]
    arcs = sellers.arcs.of(hubs[np.argsort(sellers.rest[hubs], kind="stable")[:1]])
    arcs = arcs[market.flow[arcs] > 0]
    hub = sellers.end[arcs]
    if len(arcs) < HUB_ARCS or -sellers.rest[hub[0]] <= FEW * _median(market.flow[arcs]):
        return None
    # What a holder minds is its distance from room by a path that does not pass the hub.
    forest = search(market, market.held(but=arcs), bidders.end[arcs], hub[:0])
    arcs = arcs[np.argsort(forest.fall[bidders.end[arcs]], kind="stable")]
    returned = _first(market.flow[arcs], -sellers.rest[hub[0]])
    market.send(arcs, -returned)
    reprice(market, forest, forest.fall[bidders.end[arcs[returned > 0]]].max())
    return int(hub[0])


def bid(market: Market, waiting: Indices) -> None:
    """The hubs with most to place lower their prices, and buy it wherever that is cheapest."""
    bidders = market.bidders
    hubs = waiting[bidders.arcs.size[waiting] >= HUB_ARCS]
    for hub in hubs[np.argsort(-bidders.rest[hubs], kind="stable")[:BIDS]].tolist():
        _buy(market, hub)


def _buy(market: Market, hub: int) -> None:
    """A seller's room costs the slack of the arc to it, and a rival's mass its margin more."""
    bidders, sellers = market.bidders, market.sellers
    own = bidders.arcs.of(np.array([hub]))
    slack, near = market.slack(own), sellers.end[own]
    if bidders.rest[hub] <= FEW * _median(sellers.mass[near]):
        return
    places, counts = sellers.arcs.places(near)
    held, via = sellers.arcs.arcs[places], np.arange(len(own)).repeat(counts)
    is_rival = (market.flow[held] > 0) & (bidders.end[held] != hub)
    held, via = held[is_rival], via[is_rival]
    margin = _margins(market, held)

    costs = np.concatenate([slack, slack[via] + margin])
    amounts = np.concatenate([np.maximum(sellers.rest[near], 0), market.flow[held]])
    order = np.argsort(costs, kind="stable")
    order = order[costs[order] <= bidders.price[hub]]
    bought = np.zeros_like(amounts)
    bought[order] = _first(amounts[order], bidders.rest[hub])
    fall = costs[bought > 0].max(initial=0)

    gained, taken = bought[: len(own)], bought[len(own) :]
    np.add.at(gained, via, taken)
    market.send(own, gained)
    market.send(held, -taken)
    rise = np.maximum(np.full(1, fall, slack.dtype) - slack, 0)
    bidders.price[hub] -= fall
    sellers.price[near] += rise
    np.subtract.at(bidders.price, bidders.end[held], np.minimum(margin, rise[via]))


def _margins(market: Market, held: Indices) -> Whole:
    """How far the price of each arc's bidder can fall before another arc, or none, is as good."""
    bidders = market.bidders
    holders, margin = bidders.end[held], np.zeros(len(held), market.worth.dtype)
    # A bidder that uses a second arc has no margin.
    alone = np.flatnonzero(market.flow[held] == bidders.mass[holders] - bidders.rest[holders])
    places, counts = bidders.arcs.places(holders[alone])
    others = bidders.arcs.arcs[places]
    slack = market.slack(others)
    slack[others == held[alone].repeat(counts)] = bidders.price[holders[alone]]
    margin[alone] = np.minimum.reduceat(slack, counts.cumsum() - counts)
    return margin


def _median(amounts: Whole) -> int:
    return int(np.sort(amounts)[len(amounts) // 2])


def _first(amounts: Whole, wanted: int) -> Whole:
    """How much of each amount is taken, in order, until they add up to what is wanted."""
    missing = np.full(1, wanted, amounts.dtype) - (amounts.cumsum() - amounts)
    taken: Whole = np.minimum(amounts, np.maximum(missing, 0))
    return taken
