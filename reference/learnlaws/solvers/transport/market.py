"""A transportation problem, and the flow and prices that are on their way to its optimum.

Arcs join the nodes of two sides. Choose a flow on each arc, so that no node carries more than its
mass, with the greatest Σ worth × flow. Prices, none below 0, prove a flow the best if

1. the prices at the ends of an arc add up to at least its worth, and to just that if it is used;
2. a node with mass left over has the price 0.

The problem is symmetric. Here one side bids: its prices start high and only fall. The other side
sells: its prices start at 0 and only rise. Rule 1 always holds, and so does rule 2 for sellers.
What remains is *excess*: mass left to a bidder whose price is not yet 0, or a seller's overflow.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Whole: TypeAlias = NDArray[Any]
"""int64 where no sum can overflow, and otherwise Python's own integers."""

Indices: TypeAlias = NDArray[np.intp]


class Groups:
    """Some arcs, grouped by the node at one of their ends."""

    def __init__(self, arcs: Indices, ends: Indices, nodes: int) -> None:
        """`ends` is in increasing order, and gives the node of each of the arcs."""
        self.arcs, self.size = arcs, np.bincount(ends, minlength=nodes)
        self.start = self.size.cumsum() - self.size

    def places(self, nodes: Indices) -> tuple[Indices, Indices]:
        """Where in `arcs` those of the nodes are, node after node, and how many each node has."""
        size = self.size[nodes]
        shift = (self.start[nodes] - size.cumsum() + size).repeat(size)
        return shift + np.arange(len(shift)), size

    def of(self, nodes: Indices) -> Indices:
        return self.arcs[self.places(nodes)[0]]


class Side:
    """`end[arc]` is the arc's node on this side. `rest` is each node's mass less its flow."""

    rest: Whole
    price: Whole

    def __init__(self, end: Indices, mass: Whole) -> None:
        self.end, self.mass = end, mass
        order = np.argsort(end, kind="stable")
        self.arcs = Groups(order, end[order], len(mass))


class Market:
    """It starts with no flow, and sets the rests and prices of its two sides."""

    def __init__(self, bidders: Side, sellers: Side, worth: Whole) -> None:
        self.bidders, self.sellers, self.worth = bidders, sellers, worth
        for side in bidders, sellers:
            side.rest, side.price = side.mass.copy(), np.zeros(len(side.mass), worth.dtype)
        self.flow: Whole = np.zeros(len(worth), bidders.mass.dtype)
        self.ceiling = worth.max(initial=0) + 1  # above every price
        np.maximum.at(bidders.price, bidders.end, worth)
        # Copies in the order of the sellers, which the search for paths reads in long runs.
        order = sellers.arcs.arcs
        self.offered_to, self.offered_worth = bidders.end[order], worth[order]

    def excess(self) -> tuple[Indices, Indices]:
        """The bidders that must still place mass, and the sellers that hold too much."""
        waiting = np.flatnonzero(self.bidders.rest > 0)
        return waiting[self.bidders.price[waiting] > 0], np.flatnonzero(self.sellers.rest < 0)

    def held(self, but: Indices | None = None) -> Groups:
        """The arcs in use, by bidder."""
        bidders, is_used = self.bidders, self.flow > 0
        if but is not None:
            is_used[but] = False
        used = bidders.arcs.arcs[np.flatnonzero(is_used[bidders.arcs.arcs])]
        return Groups(used, bidders.end[used], len(bidders.mass))

    def slack(self, arcs: Indices) -> Whole:
        """How far the prices at the ends of each arc are above its worth."""
        ends = [side.price[side.end[arcs]] for side in (self.bidders, self.sellers)]
        slack: Whole = ends[0] + ends[1] - self.worth[arcs]
        return slack

    def send(self, arcs: Indices, amounts: Whole) -> None:
        """Add to the flow on distinct arcs."""
        self.flow[arcs] += amounts
        for side in self.bidders, self.sellers:
            np.subtract.at(side.rest, side.end[arcs], amounts)
