"""One phase: update the potentials until all excess has a path of tight arcs, and push it."""

from math import isqrt
from typing import NamedTuple

import numpy as np

from learnlaws.solvers.transport.problem import Adjacency, Indices, Integers, Transportation

NO_ARC = -1
DEPTH = 3  # Paths in a grid pass a few √n sinks. Far longer ones leave the arrays nearly empty.


class TooSlow(Exception):
    """The paths are so long, or the phases so many, that another method will be faster."""


class Forest(NamedTuple):
    """Each node's distance to spare capacity, and the first arc of that path, or NO_ARC."""

    source_distance: Integers
    sink_distance: Integers
    source_arc: Indices
    sink_arc: Indices
    farthest: int


def shortest_paths(
    problem: Transportation, used: Adjacency, active: Indices, overfull: Indices
) -> Forest:
    """Shortest paths to spare capacity, up to the distance of the farthest of the given nodes.

    A path ends at a sink that is not full, or at a source whose potential is 0. It leaves a source
    by any arc, at its reduced cost, and a sink by a used arc. This is vectorised Bellman–Ford.
    """
    sources, sinks = problem.sources, problem.sinks
    used_sink = sinks.end[used.arcs]
    source_distance = sources.potential.copy()
    sink_distance = np.full_like(sinks.potential, problem.ceiling)
    source_arc, sink_arc = (np.full(len(side.capacity), NO_ARC) for side in (sources, sinks))
    changed = np.flatnonzero(sinks.residual > 0)
    sink_distance[changed] = 0
    for depth in range(100 + DEPTH * isqrt(len(source_distance))):
        positions, counts = sinks.arcs.positions(changed)
        nodes = problem.in_source[positions]
        reached = (sinks.potential[changed] + sink_distance[changed]).repeat(counts)
        distances = reached + sources.potential[nodes] - problem.in_profit[positions]
        changed = relax(source_distance, source_arc, nodes, distances, sinks.arcs.arcs, positions)
        if not depth:  # Every source has a distance from the start: its own potential.
            changed = np.arange(len(source_distance))

        positions, counts = used.positions(changed)
        nodes, distances = used_sink[positions], source_distance[changed].repeat(counts)
        changed = relax(sink_distance, sink_arc, nodes, distances, used.arcs, positions)
        farthest = max(
            source_distance[active].max(initial=0), sink_distance[overfull].max(initial=0)
        )
        if not len(changed := changed[sink_distance[changed] < farthest]):
            return Forest(source_distance, sink_distance, source_arc, sink_arc, farthest)
    raise TooSlow


def update_potentials(problem: Transportation, forest: Forest, limit: int) -> None:
    """Move each potential by its node's distance, up to the limit: shorter paths become tight."""
    cap = np.full(1, limit, forest.source_distance.dtype)
    problem.sources.potential -= np.minimum(forest.source_distance, cap)
    problem.sinks.potential += np.minimum(forest.sink_distance, cap)


def relax(
    distance: Integers,
    first: Indices,
    nodes: Indices,
    candidates: Integers,
    arcs: Indices,
    positions: Indices,
) -> Indices:
    """Lower each distance to its least candidate. Returns the nodes that changed."""
    better = np.flatnonzero(candidates < distance[nodes])
    nodes, candidates = nodes[better], candidates[better]
    np.minimum.at(distance, nodes, candidates)
    best = np.flatnonzero(candidates == distance[nodes])
    nodes, by = nodes[best], arcs[positions[better[best]]]
    first[nodes] = by  # Of equal candidates, any one is kept.
    changed: Indices = nodes[first[nodes] == by]
    return changed


def push(problem: Transportation, forest: Forest, active: Indices, overfull: Indices) -> None:
    """Send the excess down the forest. What an arc cannot take stays for the next phase."""
    sources, sinks, flow = problem.sources, problem.sinks, problem.flow
    while len(active) or len(overfull):
        active = active[forest.source_arc[active] != NO_ARC]
        arcs = forest.source_arc[active]
        # No more than the sink could ever hold, so that a source keeps the rest for `augment`.
        limit = np.maximum(sinks.capacity[sinks.end[arcs]] - flow[arcs], 0)
        problem.send(arcs, np.minimum(sources.residual[active], limit))

        reached = _distinct(np.concatenate([overfull, sinks.end[arcs]]))
        reached = reached[(forest.sink_arc[reached] != NO_ARC) & (sinks.residual[reached] < 0)]
        arcs = forest.sink_arc[reached]
        evicted = np.minimum(-sinks.residual[reached], flow[arcs])
        problem.send(arcs, -evicted)
        active, overfull = _distinct(sources.end[arcs[evicted > 0]]), overfull[:0]


def _distinct(nodes: Indices) -> Indices:
    """`np.unique`, which is slower on short arrays."""
    nodes = np.sort(nodes)
    is_new = np.ones(len(nodes), bool)
    is_new[1:] = nodes[1:] != nodes[:-1]
    return nodes[is_new]
