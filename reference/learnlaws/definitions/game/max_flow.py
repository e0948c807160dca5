"""A maximum flow, by the method of Edmonds and Karp."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from typing import TypeAlias

from learnlaws.exact.numbers import ZERO, Number

Node: TypeAlias = Hashable
Arc: TypeAlias = tuple[Node, Node]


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
