"""Profits too long for int64: find the flow from their leading bits, then exact potentials."""

import numpy as np

from learnlaws.solvers.transport.paths import relax
from learnlaws.solvers.transport.problem import Integers, Transportation

LEADING_BITS = 59
SCANS = 20  # of each arc, after which a negative cycle is assumed


def rounded(profit: Integers) -> Integers | None:
    """The leading bits, or None if they would make a tie: the flow is then seldom optimal."""
    given = profit.tolist()
    shift = max(0, max(given, default=0).bit_length() - LEADING_BITS)
    short = [value >> shift for value in given]
    return np.array(short, np.int64) if len(set(short)) == len(set(given)) else None


def set_exact_potentials(problem: Transportation, profit: Integers) -> bool:
    """Whether some potentials prove the flow optimal for these profits. If so, set them.

    Bellman–Ford: a source's potential is the least that leaves no reduced cost negative, and a
    sink's is the greatest that its used arcs allow, or 0 if it has spare capacity.
    """
    sources, sinks, used = problem.sources, problem.sinks, problem.used_arcs()
    minus_source = np.zeros(len(sources.capacity), object)
    sink = np.full(len(sinks.capacity), profit.max(initial=0), object)
    sink[sinks.residual > 0] = 0
    last_arcs = [np.zeros(len(side.capacity), np.intp) for side in (sources, sinks)]
    changed, scans = np.arange(len(minus_source)), 0
    while len(changed):
        positions, counts = used.positions(changed)
        arcs = used.arcs[positions]
        candidates = profit[arcs] + minus_source[changed].repeat(counts)
        changed = relax(sink, last_arcs[1], sinks.end[arcs], candidates, used.arcs, positions)
        if not scans:
            changed = np.arange(len(sink))
        positions, counts = sinks.arcs.positions(changed)
        arcs = sinks.arcs.arcs[positions]
        candidates = sink[changed].repeat(counts) - profit[arcs]
        nodes = sources.end[arcs]
        changed = relax(minus_source, last_arcs[0], nodes, candidates, sinks.arcs.arcs, positions)
        if (scans := scans + len(arcs) + 1) > SCANS * (len(profit) + 1):
            return False
    if (sink < 0).any() or minus_source[sources.residual > 0].any():
        return False
    sources.potential, sinks.potential = -minus_source, sink
    return True
