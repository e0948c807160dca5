"""The dual of the flow, in floats: HiGHS is faster on it than on the flow itself.

Minimise Σ capacity q - Σ supply v, where v(x) - q(x') ≤ W(x,x')/Δ for each arc and 0 ≤ q ≤ 1.
"""

import numpy as np

from learnlaws.solvers.linear.floating import DEVEX, SCALE, pivot_limit, rescaled
from learnlaws.solvers.linear.highs import Highs
from learnlaws.solvers.network import Network, Solution
from learnlaws.solvers.progress import Progress

FLOAT_EXACT = 2**53  # Floats hold every integer below this.


class DualProgram:
    """The constructor runs HiGHS. `sender[arc]` is the index of the arc's tail in `senders`."""

    def __init__(self, network: Network, progress: Progress) -> None:
        self.network = network
        self.senders, self.sender = np.unique(network.tails, return_inverse=True)
        n, arcs, free = len(network.capacity), len(self.sender), np.full(len(self.senders), np.inf)
        masses = np.concatenate([network.capacity, -network.supply[self.senders]])
        self.mass_unit = max(abs(masses).tolist()) or 1
        # Presolve saves no time here, and cannot be interrupted.
        highs = Highs(
            progress,
            presolve="off",
            simplex_scale_strategy=0,
            simplex_dual_edge_weight_strategy=DEVEX,
            simplex_iteration_limit=pivot_limit(len(masses)),
        )
        costs = rescaled(masses.astype(object), self.mass_unit)
        lower, upper = np.r_[np.zeros(n), -free], np.r_[np.full(n, SCALE), free]
        empty = 0, np.zeros(len(costs), np.int32), np.zeros(0, np.int32), np.zeros(0)
        highs.model.addCols(len(costs), costs, lower, upper, *empty)
        bounds = np.full(arcs, -np.inf), rescaled(network.costs.astype(object), network.delta)
        ends = np.c_[network.heads, n + self.sender].ravel()
        highs.model.addRows(
            arcs, *bounds, 2 * arcs, 2 * np.arange(arcs), ends, np.tile([-1.0, 1.0], arcs)
        )
        self.basic = highs.basic_variables()
        found = highs.model.getSolution()
        self.q = np.array(found.col_value[:n]) / SCALE
        self.flow = -np.array(found.row_dual) / SCALE

    def rounded(self) -> Solution | None:
        """The answer in the nearest integers, if that is exactly optimal."""
        net = self.network
        if self.basic is None or object in (net.supply.dtype, net.costs.dtype):
            return None
        if max(net.supply.sum(), self.mass_unit, net.delta) >= FLOAT_EXACT:
            return None
        flow = np.rint(self.flow.clip(0, 1) * self.mass_unit).astype(np.int64)
        potentials = np.rint(self.q.clip(0, 1) * int(net.delta)).astype(np.int64)
        sent, arrived = (np.bincount(end, flow, len(potentials)) for end in (net.tails, net.heads))
        loss, least = potentials[net.heads] + net.costs, potentials.copy()
        np.minimum.at(least, net.tails, loss)
        is_optimal = (
            (sent == net.supply).all()
            and (loss == least[net.tails])[flow > 0].all()
            and (potentials[arrived < net.capacity] == 0).all()
            and (potentials[arrived > net.capacity] == net.delta).all()
        )
        return Solution(flow, potentials) if is_optimal else None

    def flow_basis(self) -> list[int]:
        """The tight constraints, as columns of the flow: unused capacity, excess, and then arcs."""
        n, variables = len(self.network.capacity), len(self.network.capacity) + len(self.senders)
        binds = np.ones(variables + len(self.sender), bool)
        binds[[j if j >= 0 else variables + ~j for j in self.basic or []]] = False
        if self.basic is None or binds[n:variables].any():  # HiGHS failed, so nobody moves.
            stays = np.flatnonzero(self.network.tails == self.network.heads)
            return [*range(n), *(2 * n + stays).tolist()]
        at_bound, tight = np.flatnonzero(binds[:n]), np.flatnonzero(binds[variables:])
        return [*(at_bound + n * (self.q[at_bound] > 0.5)).tolist(), *(2 * n + tight).tolist()]
