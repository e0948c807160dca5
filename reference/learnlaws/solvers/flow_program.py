"""The flow as a linear program, for the games that the primal-dual method gives up on.

HiGHS is given the dual, on which it is faster: minimise Σ capacity q - Σ supply v, where
v(x) - q(x') ≤ W(x,x')/Δ for each arc and 0 ≤ q ≤ 1.
"""

import numpy as np

from learnlaws.solvers.linear.equations import Terms
from learnlaws.solvers.linear.highs import SCALE, Highs, rescaled
from learnlaws.solvers.linear.program import LinearProgram
from learnlaws.solvers.linear.refine import minimise
from learnlaws.solvers.network import Network, Solution
from learnlaws.solvers.progress import Progress

FLOAT_EXACT = 2**53  # Floats hold every integer below this.


def by_simplex(network: Network, progress: Progress) -> Solution:
    """HiGHS's solution of the dual, rounded or else refined until it is exactly optimal."""
    dual, n = DualProgram(network, progress), len(network.capacity)
    if found := dual.rounded():
        return found
    # A row for each x', arrivals + unused - excess = (b/a) P(x',-), then one for each sender.
    columns: list[Terms] = [{i: sign} for sign in (1, -1) for i in range(n)]
    ends = zip(network.heads.tolist(), (n + dual.sender).tolist(), strict=True)
    columns += [{head: 1, tail: 1} for head, tail in ends]
    amounts = [*network.capacity.tolist(), *network.supply[dual.senders].tolist()]
    costs = [*[0] * n, *[network.delta] * n, *network.costs.tolist()]
    program = LinearProgram(columns, amounts, costs)
    best = minimise(program, dual.flow_basis(), progress, is_proposed=True)
    return Solution(best.x[2 * n :], -best.duals[:n])


class DualProgram:
    """The constructor runs HiGHS. `sender[arc]` is the index of the arc's tail in `senders`."""

    def __init__(self, network: Network, progress: Progress) -> None:
        self.network = network
        self.senders, self.sender = np.unique(network.tails, return_inverse=True)
        n, arcs, free = len(network.capacity), len(self.sender), np.full(len(self.senders), np.inf)
        masses = np.concatenate([network.capacity, -network.supply[self.senders]])
        self.mass_unit = max(abs(masses).tolist()) or 1
        # Presolve saves no time here, and cannot be interrupted.
        highs = Highs(len(masses), progress, presolve="off")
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
