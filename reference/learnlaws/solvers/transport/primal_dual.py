"""The primal-dual method: run phases until no excess is left, or give up if they are too slow."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from learnlaws.solvers.progress import Progress
from learnlaws.solvers.transport.high_degree import augment, evict
from learnlaws.solvers.transport.paths import TooSlow, push, shortest_paths, update_potentials
from learnlaws.solvers.transport.problem import Integers, Side, Transportation
from learnlaws.solvers.transport.rounding import rounded, set_exact_potentials

PHASE_LIMIT = 1000  # Balanced games of 100,000 instances take about a hundred.
EVICTION_LIMIT = 15  # from one sink; more means that two nodes trade flow in tiny steps
TRIAL_EVICTIONS = 2  # from that sink, after which its starting potential is taken to be too low


class Trading(Exception):
    """This sink's potential rises in tiny steps, as it trades flow with a high-degree source."""

    def __init__(self, sink: int) -> None:
        self.sink = sink


def maximise(one: Side, other: Side, profit: Integers, progress: Progress) -> Integers | None:
    """An optimal flow, with its potentials left in the two sides; or None, on giving up."""
    # Paths are short while capacity is plentiful, so the side with more of it is the sinks.
    if _usable(one, other) > _usable(other, one):
        one, other = other, one
    try:
        if profit.dtype == object and (short := rounded(profit)) is not None:
            problem = _solved(one, other, short, progress)
            if set_exact_potentials(problem, profit):
                return problem.flow
        return _solved(one, other, profit, progress).flow
    except TooSlow:
        return None


def _solved(one: Side, other: Side, profit: Integers, progress: Progress) -> Transportation:
    """The phases. If a sink's potential only creeps up, it is first found by bisection."""
    try:
        return _run(Transportation(one, other, profit), progress, lambda _: EVICTION_LIMIT)
    except Trading as trading:
        sink, low, high = trading.sink, 0, int(profit.max())

    def limit(node: int) -> int:
        return TRIAL_EVICTIONS if node == sink else EVICTION_LIMIT

    while high - low > 1:
        middle = (low + high) // 2
        try:
            problem = _run(Transportation(one, other, profit, (sink, middle)), progress, limit)
        except Trading as trading:
            if trading.sink != sink:
                break
            low = middle
        else:
            if other.residual[sink] == 0:
                return problem
            high = middle
    # Unless `low` is 0, this repeats a trial that filled the sink. So rule 2 holds at the end.
    return _run(Transportation(one, other, profit, (sink, low)), progress, lambda _: PHASE_LIMIT)


def _run(
    problem: Transportation, progress: Progress, limit: Callable[[int], int]
) -> Transportation:
    evictions: Counter[int] = Counter()
    for phase in range(1, PHASE_LIMIT + 1):
        augment(problem, problem.excess()[0])
        if (node := evict(problem, problem.excess()[1])) is not None:
            evictions[node] += 1
            if evictions[node] > limit(node):
                raise Trading(node)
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
