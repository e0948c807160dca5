"""Long steps for high-degree nodes, where a phase would saturate only one arc at a time."""

import numpy as np

from learnlaws.solvers.transport.paths import shortest_paths, update_potentials
from learnlaws.solvers.transport.problem import Indices, Integers, Transportation

MIN_DEGREE = 16
FEW_ARCS = 4  # An excess that this many typical arcs can carry is left to the phases.
AUGMENTED = 8  # sources before each phase: they are handled one at a time


def evict(problem: Transportation, overfull: Indices) -> int | None:
    """Evict from the fullest high-degree sink the flow that is cheapest to reroute.

    Returns that sink, if there is one.
    """
    sources, sinks = problem.sources, problem.sinks
    nodes = overfull[sinks.arcs.size[overfull] >= MIN_DEGREE]
    arcs = sinks.arcs.of(nodes[np.argsort(sinks.residual[nodes], kind="stable")[:1]])
    arcs = arcs[problem.flow[arcs] > 0]
    node = sinks.end[arcs]
    if len(arcs) < MIN_DEGREE or -sinks.residual[node[0]] <= FEW_ARCS * _median(problem.flow[arcs]):
        return None
    # The cost of rerouting is the source's distance to spare capacity, avoiding this sink.
    forest = shortest_paths(problem, problem.used_arcs(excluding=arcs), sources.end[arcs], node[:0])
    arcs = arcs[np.argsort(forest.source_distance[sources.end[arcs]], kind="stable")]
    evicted = _take(problem.flow[arcs], -sinks.residual[node[0]])
    problem.send(arcs, -evicted)
    update_potentials(problem, forest, forest.source_distance[sources.end[arcs[evicted > 0]]].max())
    return int(node[0])


def augment(problem: Transportation, active: Indices) -> None:
    """Place the excess of the high-degree sources that have most, along their cheapest arcs."""
    sources = problem.sources
    nodes = active[sources.arcs.size[active] >= MIN_DEGREE]
    for node in nodes[np.argsort(-sources.residual[nodes], kind="stable")[:AUGMENTED]].tolist():
        _augment_from(problem, node)


def _augment_from(problem: Transportation, node: int) -> None:
    """Spare capacity costs the arc's reduced cost. Displacing flow costs its `_margins` more."""
    sources, sinks = problem.sources, problem.sinks
    own = sources.arcs.of(np.array([node]))
    reduced_cost, near = problem.reduced_cost(own), sinks.end[own]
    if sources.residual[node] <= FEW_ARCS * _median(sinks.capacity[near]):
        return
    positions, counts = sinks.arcs.positions(near)
    used, via = sinks.arcs.arcs[positions], np.arange(len(own)).repeat(counts)
    is_other = (problem.flow[used] > 0) & (sources.end[used] != node)
    used, via = used[is_other], via[is_other]
    margin = _margins(problem, used)

    costs = np.concatenate([reduced_cost, reduced_cost[via] + margin])
    amounts = np.concatenate([np.maximum(sinks.residual[near], 0), problem.flow[used]])
    order = np.argsort(costs, kind="stable")
    order = order[costs[order] <= sources.potential[node]]
    moved = np.zeros_like(amounts)
    moved[order] = _take(amounts[order], sources.residual[node])
    decrease = costs[moved > 0].max(initial=0)

    gained, taken = moved[: len(own)], moved[len(own) :]
    np.add.at(gained, via, taken)
    problem.send(own, gained)
    problem.send(used, -taken)
    increase = np.maximum(np.full(1, decrease, reduced_cost.dtype) - reduced_cost, 0)
    sources.potential[node] -= decrease
    sinks.potential[near] += increase
    np.subtract.at(sources.potential, sources.end[used], np.minimum(margin, increase[via]))


def _margins(problem: Transportation, used: Indices) -> Integers:
    """How far each arc's source potential can fall before another arc, or none, is as good."""
    sources = problem.sources
    senders, margin = sources.end[used], np.zeros(len(used), problem.profit.dtype)
    # A source that uses a second arc has no margin.
    alone = np.flatnonzero(
        problem.flow[used] == sources.capacity[senders] - sources.residual[senders]
    )
    positions, counts = sources.arcs.positions(senders[alone])
    others = sources.arcs.arcs[positions]
    reduced_cost = problem.reduced_cost(others)
    reduced_cost[others == used[alone].repeat(counts)] = sources.potential[senders[alone]]
    margin[alone] = np.minimum.reduceat(reduced_cost, counts.cumsum() - counts)
    return margin


def _median(amounts: Integers) -> int:
    return int(np.sort(amounts)[len(amounts) // 2])


def _take(amounts: Integers, wanted: int) -> Integers:
    """How much of each amount is taken, in order, until they add up to what is wanted."""
    missing = np.full(1, wanted, amounts.dtype) - (amounts.cumsum() - amounts)
    taken: Integers = np.minimum(amounts, np.maximum(missing, 0))
    return taken
