"""A transportation problem, with a partial flow and dual potentials.

Arcs join sources to sinks. Choose a flow on each arc, within each node's capacity, with the
greatest Σ profit × flow. Potentials, none below 0, prove a flow optimal if

1. each arc's reduced cost, its two potentials less its profit, is ≥ 0, and is 0 if it is used;
2. a node with residual capacity has potential 0.

Source potentials start high and only fall; sink potentials start at 0 and only rise. Rule 1 always
holds, and so does rule 2 for sinks. What remains is excess: an active source, which has residual
capacity and a positive potential, or an overfull sink.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Integers: TypeAlias = NDArray[Any]
"""int64 where no sum can overflow, and otherwise Python integers."""

Indices: TypeAlias = NDArray[np.intp]


class Adjacency:
    """Some arcs, grouped by the node at one of their ends."""

    def __init__(self, arcs: Indices, ends: Indices, nodes: int) -> None:
        """`ends` is in increasing order, and gives the node of each of the arcs."""
        self.arcs, self.size = arcs, np.bincount(ends, minlength=nodes)
        self.start = self.size.cumsum() - self.size

    def positions(self, nodes: Indices) -> tuple[Indices, Indices]:
        """The positions in `arcs` of these nodes' arcs, node after node, and each node's degree."""
        size = self.size[nodes]
        shift = (self.start[nodes] - size.cumsum() + size).repeat(size)
        return shift + np.arange(len(shift)), size

    def of(self, nodes: Indices) -> Indices:
        """The arcs of these nodes."""
        return self.arcs[self.positions(nodes)[0]]


class Side:
    """The sources or the sinks. `end[arc]` is the arc's node, and `residual` is capacity - flow."""

    residual: Integers
    potential: Integers

    def __init__(self, end: Indices, capacity: Integers) -> None:
        self.end, self.capacity = end, capacity
        order = np.argsort(end, kind="stable")
        self.arcs = Adjacency(order, end[order], len(capacity))


class Transportation:
    """It starts with no flow, and initialises the residuals and potentials of both sides.

    One sink may `start` at a potential above 0. Rule 2 then holds only once that sink is full.
    """

    def __init__(
        self, sources: Side, sinks: Side, profit: Integers, start: tuple[int, int] | None = None
    ) -> None:
        self.sources, self.sinks, self.profit = sources, sinks, profit
        for side in sources, sinks:
            side.residual = side.capacity.copy()
            side.potential = np.zeros(len(side.capacity), profit.dtype)
        self.flow: Integers = np.zeros(len(profit), sources.capacity.dtype)
        self.ceiling = profit.max(initial=0) + 1  # above every potential
        if start:
            sinks.potential[start[0]] = start[1]
        np.maximum.at(sources.potential, sources.end, profit - sinks.potential[sinks.end])
        # Copies in the order of the sinks, which the shortest-path search reads contiguously.
        order = sinks.arcs.arcs
        self.in_source, self.in_profit = sources.end[order], profit[order]

    def excess(self) -> tuple[Indices, Indices]:
        """The active sources and the overfull sinks."""
        active = np.flatnonzero(self.sources.residual > 0)
        return active[self.sources.potential[active] > 0], np.flatnonzero(self.sinks.residual < 0)

    def used_arcs(self, excluding: Indices | None = None) -> Adjacency:
        """The arcs with positive flow, by source."""
        sources, is_used = self.sources, self.flow > 0
        if excluding is not None:
            is_used[excluding] = False
        used = sources.arcs.arcs[np.flatnonzero(is_used[sources.arcs.arcs])]
        return Adjacency(used, sources.end[used], len(sources.capacity))

    def reduced_cost(self, arcs: Indices) -> Integers:
        """The potentials at the ends of each arc, less its profit."""
        ends = [side.potential[side.end[arcs]] for side in (self.sources, self.sinks)]
        reduced_cost: Integers = ends[0] + ends[1] - self.profit[arcs]
        return reduced_cost

    def send(self, arcs: Indices, amounts: Integers) -> None:
        """Add to the flow on distinct arcs."""
        self.flow[arcs] += amounts
        for side in self.sources, self.sinks:
            np.subtract.at(side.residual, side.end[arcs], amounts)
