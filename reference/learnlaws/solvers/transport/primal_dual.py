"""The primal-dual method: run phases until no excess is left, or give up if they are too slow."""

from collections import Counter

import numpy as np

from learnlaws.solvers.progress import Progress
from learnlaws.solvers.transport.high_degree import augment, evict
from learnlaws.solvers.transport.paths import TooSlow, push, shortest_paths, update_potentials
from learnlaws.solvers.transport.problem import Integers, Side, Transportation
from learnlaws.solvers.transport.rounding import rounded, set_exact_potentials

PHASE_LIMIT = 1000  # Balanced games of 100,000 instances take about a hundred.
EVICTION_LIMIT = 15  # from one sink; more means that two nodes trade flow in tiny steps


def maximise(one: Side, other: Side, profit: Integers, progress: Progress) -> Integers | None:
    """An optimal flow, with its potentials left in the two sides; or None, on giving up."""
    # Paths are short while capacity is plentiful, so the side with more of it is the sinks.
    if _usable(one, other) > _usable(other, one):
        one, other = other, one
    try:
        if profit.dtype == object and (short := rounded(profit)) is not None:
            problem = _run(Transportation(one, other, short), progress)
            if set_exact_potentials(problem, profit):
                return problem.flow
        return _run(Transportation(one, other, profit), progress).flow
    except TooSlow:
        return None


def _run(problem: Transportation, progress: Progress) -> Transportation:
    evictions: Counter[int] = Counter()
    for phase in range(1, PHASE_LIMIT + 1):
        augment(problem, problem.excess()[0])
        if (node := evict(problem, problem.excess()[1])) is not None:
            evictions[node] += 1
            if evictions[node] > EVICTION_LIMIT:
                break
        active, overfull = problem.excess()
        if not (left := len(active) + len(overfull)):
            return problem
        progress(f"phase {phase:,}, {left:,} instances to settle")
        forest = shortest_paths(problem, problem.used_arcs(), active, overfull)
        update_potentials(problem, forest, forest.farthest)
        push(problem, forest, active, overfull)
    raise TooSlow


def _usable(side: Side, other: Side) -> int:
    """The side's capacity, less what a node has beyond that of all its neighbours."""
    nearby = np.zeros_like(side.capacity)
    np.add.at(nearby, side.end, other.capacity[other.end])
    return int(np.minimum(nearby, side.capacity).sum())
