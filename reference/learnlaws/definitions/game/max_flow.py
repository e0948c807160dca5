"""A maximum flow, by the method of Edmonds and Karp."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from typing import NamedTuple, TypeAlias

from learnlaws.exact.finite import total
from learnlaws.exact.numbers import ZERO, Number

Node: TypeAlias = Hashable
Arc: TypeAlias = tuple[Node, Node]
Amounts: TypeAlias = Mapping[Node, Number]
Flow: TypeAlias = Mapping[Node, Amounts]


class BipartiteFlow(NamedTuple):
    """What leaves each sender x, goes along each route from x to t, and arrives at each t."""

    leaving: Amounts
    along: Flow
    arriving: Amounts


def bipartite_flow(supply: Amounts, routes: Flow, capacity: Amounts) -> tuple[BipartiteFlow, int]:
    """A maximum flow from the supplies to the capacities, and the searches made.

    A route from x to t takes any amount, and can give back the `routes[x][t]` that it carries.

    1. The flow is feasible: 0 ≤ leaving ≤ supply, 0 ≤ arriving ≤ capacity, and along ≥ -routes.
    2. It is conserved: leaving[x] = Σ_t along[x][t], and arriving[t] = Σ_x along[x][t].
    3. It fills a cut: some set holds each x with supply left, and no t with capacity left. With
       an x it holds each t on its routes, and with a t each x whose route to it still carries mass.

    >>> more, _ = bipartite_flow({"x": 3, "y": 0}, {"x": {0: 0}, "y": {0: 2, 1: 0}}, {0: 0, 1: 5})
    >>> print(more.leaving["x"], more.along["y"][0], more.along["y"][1])
    2 -2 2
    """
    unlimited = total(supply.values()) + 1
    arcs: dict[Arc, Number] = {("source", ("from", x)): supply[x] for x in supply}
    arcs |= {(("at", t), "sink"): capacity[t] for t in capacity}
    for x in routes:
        for t, carried in routes[x].items():
            arcs[("from", x), ("at", t)], arcs[("at", t), ("from", x)] = unlimited, carried
    flow, searches = maximum_flow(arcs, "source", "sink")
    return BipartiteFlow(
        leaving={x: flow["source", ("from", x)] for x in supply},
        along={x: {t: flow[("from", x), ("at", t)] for t in routes[x]} for x in routes},
        arriving={t: flow[("at", t), "sink"] for t in capacity},
    ), searches


def maximum_flow(
    capacity: Mapping[Arc, Number], source: Node, sink: Node
) -> tuple[dict[Arc, Number], int]:
    """The net flow along each arc in a greatest flow from source to sink, and the searches made.

    Each search finds a path with the fewest arcs that can take more, and fills it. With V nodes,
    of which E pairs are joined, at most V E paths are filled, whatever the capacities.

    >>> flow, searches = maximum_flow({("s", "x"): 3, ("x", "t"): 2, ("s", "t"): 1}, "s", "t")
    >>> print(flow["s", "x"], flow["s", "t"], searches)
    2 1 3
    """
    spare: dict[Node, dict[Node, Number]] = defaultdict(lambda: defaultdict(lambda: ZERO))
    for (u, v), amount in capacity.items():
        spare[u][v] += amount
    searches = 1
    while path := _shortest_path(spare, source, sink):
        amount = min(spare[u][v] for u, v in path)
        for u, v in path:
            spare[u][v] -= amount
            spare[v][u] += amount
        searches += 1
    return {(u, v): amount - spare[u][v] for (u, v), amount in capacity.items()}, searches


def _shortest_path(
    spare: Mapping[Node, Mapping[Node, Number]], source: Node, sink: Node
) -> list[Arc]:
    """Breadth-first search. With no path, the list is empty."""
    before, queue = {source: source}, [source]
    for u in queue:
        for v, amount in spare[u].items():
            if amount > 0 and v not in before:
                before[v] = u
                queue.append(v)
    path, v = [], sink
    while v in before and v != source:
        path.append((before[v], v))
        v = before[v]
    return path
