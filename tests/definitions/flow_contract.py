"""The contract of `bipartite_flow`. The proofs assume it, and test_flow_contract.py tests it."""

from collections.abc import Callable
from dataclasses import dataclass

from learnlaws.definitions.game.max_flow import Amounts, BipartiteFlow, Flow
from learnlaws.exact.finite import total, transposed


def row_sum(rows, x):
    return total(rows[x].values())


def column_sum(rows, t):
    return row_sum(transposed(rows), t)


@dataclass(frozen=True)
class MaximumFlow:
    """All that is assumed of a call of `bipartite_flow`: max-flow min-cut.

    If `is_valid_input`, there is a cut with which the other conditions hold, at every x and t.
    """

    supply: Amounts
    routes: Flow
    capacity: Amounts
    flow: BipartiteFlow
    cut_has_sender: Callable
    cut_has_receiver: Callable

    def is_valid_input(self, x, t):
        carried = self.routes[x].get(t, 0)
        return self.supply[x] >= 0 and carried >= 0 and self.capacity[t] >= 0

    def is_bounded(self, x):
        leaving, _, arriving = self.flow
        return 0 <= leaving[x] <= self.supply[x] and 0 <= arriving[x] <= self.capacity[x]

    def is_conserved(self, x):
        leaving, along, arriving = self.flow
        return leaving[x] == row_sum(along, x) and arriving[x] == column_sum(along, x)

    def cut_separates(self, x):
        if self.flow.leaving[x] < self.supply[x] and not self.cut_has_sender(x):
            return False
        return self.flow.arriving[x] == self.capacity[x] or not self.cut_has_receiver(x)

    def takes_back_what_is_there(self, x, t):
        return t not in self.routes[x] or self.routes[x][t] + self.flow.along[x][t] >= 0

    def cut_is_full(self, x, t):
        if t not in self.routes[x]:
            return True
        if self.cut_has_sender(x):
            return self.cut_has_receiver(t)
        return not self.cut_has_receiver(t) or self.routes[x][t] + self.flow.along[x][t] == 0
