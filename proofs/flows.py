"""Unknown flows, and what stands for the two loops inside a round of the construction."""

from types import SimpleNamespace
from unittest.mock import patch

from learnlaws.definitions.game import construction
from learnlaws.definitions.game.construction import PartialFlow, path_cost
from learnlaws.definitions.game.max_flow import BipartiteFlow
from learnlaws.exact.finite import table
from proofs.engine.branches import function, run_once
from proofs.engine.facts import scope
from proofs.engine.rules import assume, citing, for_every
from proofs.equilibrium import XS
from tests.definitions.flow_contract import MaximumFlow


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


def cost_of(game, flow):
    """`path_cost` as one term, or the rest of the proof would run again for each branch."""
    return run_once(lambda: path_cost(game, flow))()


def given(*premises):
    """`for_every`, from these premises alone."""

    def conclude(claim, *families, using=None):
        with citing(*premises):
            return for_every(claim, *families, using=using)

    return conclude


def assume_the_contract(call, *premises):
    """Prove from the premises that the input is valid. Then take max-flow min-cut as given."""
    given(*premises)(call.is_valid_input, XS, XS)
    return SimpleNamespace(
        bounded=assume(call.is_bounded, XS),
        conserved=assume(call.is_conserved, XS),
        separates=assume(call.cut_separates, XS),
        takes_back=assume(call.takes_back_what_is_there, XS, XS),
        full=assume(call.cut_is_full, XS, XS),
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
