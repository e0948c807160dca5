"""One phase: move the prices until all excess has a path of tight arcs, and push it along them."""

from math import isqrt
from typing import NamedTuple

import numpy as np

from learnlaws.solvers.transport.market import Groups, Indices, Market, Whole

NO_ARC = -1
DEPTH = 3  # Paths in a grid pass a few √n sellers. Far longer ones leave the arrays nearly empty.


class Unsuited(Exception):
    """The paths are so long, or the phases so many, that another method will be quicker."""


class Forest(NamedTuple):
    """Each node's distance from room, and the first arc of that path, or NO_ARC where it ends."""

    fall: Whole
    rise: Whole
    bidders: Indices
    sellers: Indices
    farthest: int


def search(market: Market, held: Groups, waiting: Indices, overflowing: Indices) -> Forest:
    """The cheapest paths to room, right up to the distance of the farthest of the given nodes.

    There is room at a seller that is not full, and at a bidder whose price is 0. A path goes from
    a bidder by any arc, at the cost of its slack, and back from a seller by one that is `held`.
    This is Bellman–Ford, on all the nodes that changed at once.
    """
    bidders, sellers = market.bidders, market.sellers
    holder = sellers.end[held.arcs]
    fall, rise = bidders.price.copy(), np.full_like(sellers.price, market.ceiling)
    up, down = np.full(len(fall), NO_ARC), np.full(len(rise), NO_ARC)
    nearer = np.flatnonzero(sellers.rest > 0)
    rise[nearer] = 0
    for depth in range(100 + DEPTH * isqrt(len(fall))):
        places, counts = sellers.arcs.places(nearer)
        nodes = market.offered_to[places]
        asked = (sellers.price[nearer] + rise[nearer]).repeat(counts)
        distances = asked + bidders.price[nodes] - market.offered_worth[places]
        nearer = relax(fall, up, nodes, distances, sellers.arcs.arcs, places)
        if not depth:  # Every bidder has a distance from the start: its own price.
            nearer = np.arange(len(fall))

        places, counts = held.places(nearer)
        nearer = relax(rise, down, holder[places], fall[nearer].repeat(counts), held.arcs, places)
        farthest = max(fall[waiting].max(initial=0), rise[overflowing].max(initial=0))
        if not len(nearer := nearer[rise[nearer] < farthest]):
            return Forest(fall, rise, up, down, farthest)
    raise Unsuited


def reprice(market: Market, forest: Forest, limit: int) -> None:
    """Move each price by its node's distance, up to the limit. Paths that short become tight."""
    most = np.full(1, limit, forest.fall.dtype)
    market.bidders.price -= np.minimum(forest.fall, most)
    market.sellers.price += np.minimum(forest.rise, most)


def relax(
    distance: Whole, first: Indices, nodes: Indices, offers: Whole, arcs: Indices, places: Indices
) -> Indices:
    """Give each node its least offer, if that is an improvement. Returns the nodes that changed."""
    better = np.flatnonzero(offers < distance[nodes])
    nodes, offers = nodes[better], offers[better]
    np.minimum.at(distance, nodes, offers)
    best = np.flatnonzero(offers == distance[nodes])
    nodes, by = nodes[best], arcs[places[better[best]]]
    first[nodes] = by  # Of equal offers, any one is kept.
    changed: Indices = nodes[first[nodes] == by]
    return changed


def push(market: Market, forest: Forest, waiting: Indices, overflowing: Indices) -> None:
    """Send the excess down the forest. What an arc cannot take stays for the next phase."""
    bidders, sellers, flow = market.bidders, market.sellers, market.flow
    while len(waiting) or len(overflowing):
        waiting = waiting[forest.bidders[waiting] != NO_ARC]
        arcs = forest.bidders[waiting]
        # No more than the seller could ever hold, so that a hub keeps the rest to bid with.
        most = np.maximum(sellers.mass[sellers.end[arcs]] - flow[arcs], 0)
        market.send(arcs, np.minimum(bidders.rest[waiting], most))

        reached = _distinct(np.concatenate([overflowing, sellers.end[arcs]]))
        reached = reached[(forest.sellers[reached] != NO_ARC) & (sellers.rest[reached] < 0)]
        arcs = forest.sellers[reached]
        returned = np.minimum(-sellers.rest[reached], flow[arcs])
        market.send(arcs, -returned)
        waiting, overflowing = _distinct(bidders.end[arcs[returned > 0]]), overflowing[:0]


def _distinct(nodes: Indices) -> Indices:
    """`np.unique`, which is slower on short arrays."""
    nodes = np.sort(nodes)
    is_new = np.ones(len(nodes), bool)
    is_new[1:] = nodes[1:] != nodes[:-1]
    return nodes[is_new]
