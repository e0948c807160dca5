"""The flow as a linear program, for the games that the primal-dual method gives up on."""

from learnlaws.solvers.dual_program import DualProgram
from learnlaws.solvers.linear.equations import Terms
from learnlaws.solvers.linear.program import LinearProgram
from learnlaws.solvers.linear.refine import minimise
from learnlaws.solvers.network import Network, Solution
from learnlaws.solvers.progress import Progress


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
