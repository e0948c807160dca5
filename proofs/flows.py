"""Unknown flows, and the contracts that stand for the two loops inside a round of the construction.

test_flows.py holds the real loops to these contracts.
"""

from collections.abc import Callable
from dataclasses import dataclass
from types import SimpleNamespace
from unittest.mock import patch

from learnlaws.definitions.game import construction
from learnlaws.definitions.game.construction import PartialFlow, path_cost
from learnlaws.definitions.game.max_flow import Amounts, BipartiteFlow, Flow
from learnlaws.exact.finite import table, total, transposed
from proofs.engine.branches import function, run_once
from proofs.engine.facts import scope
from proofs.engine.rules import assume, citing, for_every
from proofs.equilibrium import XS


def any_amounts(name):
    return table(function(name), XS)


def rows_of(amount, keys):
    """amount(x, t), for each x and each t in keys(x)."""
    return table(lambda x: table(lambda t: amount(x, t), keys(x)), XS)


def any_flow(game, name):
    unsent, capacity, price = (
        any_amounts(f"{name}_{part}") for part in ("unsent", "left", "price")
    )
    return PartialFlow(unsent, rows_of(function(f"{name}_sent"), game.options), capacity, price)


def row_sum(rows, x):
    return total(rows[x].values())


def column_sum(rows, t):
    return row_sum(transposed(rows), t)


def cost_of(game, flow):
    """`path_cost` as one term, or the rest of the proof would run again for each branch."""
    return run_once(lambda: path_cost(game, flow))()


def given(*premises):
    """`for_every`, from these premises alone."""

    def conclude(claim, *families, using=None):
        with citing(*premises):
            return for_every(claim, *families, using=using)

    return conclude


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

    def assumed(self, *premises):
        """Prove from the premises that the input is valid. Then take the rest as given."""
        given(*premises)(self.is_valid_input, XS, XS)
        return SimpleNamespace(
            bounded=assume(self.is_bounded, XS),
            conserved=assume(self.is_conserved, XS),
            separates=assume(self.cut_separates, XS),
            takes_back=assume(self.takes_back_what_is_there, XS, XS),
            full=assume(self.cut_is_full, XS, XS),
        )


class FixedPoint:
    """A call of `_fixed_point`. `value` stands for the value before any pass, or the result."""

    def __init__(self, step, start):
        self.start, self.value = start, any_amounts("value")
        following = step(self.value)
        self.following = run_once(lambda t: following[t], XS)

    def keeps(self, invariant, premises, lemma):
        """Induction on the passes, for `invariant(value[t], t)`. `lemma(x, t)` helps the step."""
        given(*premises)(lambda t: invariant(self.start[t], t), XS)
        with scope():
            so_far = assume(lambda t: invariant(self.value[t], t), XS)
            helping = given(so_far, *premises)(lemma, XS, XS)
            given(so_far, helping)(lambda t: invariant(self.following(t), t), XS)
        return assume(lambda t: invariant(self.value[t], t), XS)

    def has_ended(self):
        """The last pass changed nothing. The others did, so no induction may follow this."""
        self.keeps = None
        return assume(lambda t: self.following(t) == self.value[t], XS)


def run(piece, *arguments):
    """The flow that a piece of the construction returns, and its calls of the two loops."""
    calls, shipped_prices = SimpleNamespace(), construction._prices

    def bipartite_flow(supply, routes, capacity):
        assert not hasattr(calls, "maximum_flow"), "a second call would share the first's unknowns"
        along = rows_of(function("along"), lambda x: routes[x])
        flow = BipartiteFlow(any_amounts("leaving"), along, any_amounts("arriving"))
        sender, receiver = function("cut_sender"), function("cut_receiver")
        cut = (lambda x: sender(x) > 0), (lambda t: receiver(t) > 0)
        calls.maximum_flow = MaximumFlow(supply, routes, capacity, flow, *cut)
        return flow, 0

    def fixed_point(step, start):
        assert not hasattr(calls, "fixed_point"), "a second call would share the first's unknowns"
        calls.fixed_point = FixedPoint(step, start)
        return calls.fixed_point.value, 0

    def prices(game, sent, capacity):
        return shipped_prices(game, _evaluated(sent), capacity)

    loops = {"bipartite_flow": bipartite_flow, "_fixed_point": fixed_point}
    with patch.multiple(construction, _prices=prices, path_cost=cost_of, **loops):
        flow, _ = piece(*arguments)
    return flow._replace(sent=_evaluated(flow.sent)), calls


def _evaluated(rows):
    """The same rows, which are now quick to read."""
    return rows_of(run_once(lambda x, t: rows[x].get(t, 0), XS, XS), lambda x: rows[x])
