"""The theorem's construction gives an equilibrium, on any number of instances.

The start is in complementary slackness, a round keeps that, and the end then leaves no regret.
x is a sender and t a receiver. `given(premises)(claim, XS, ...)` proves a claim at every instance.
"""

from functools import partial
from types import SimpleNamespace
from unittest.mock import patch

from learnlaws.definitions.game import arrivals, construction, regrets
from learnlaws.definitions.game.construction import binary_equilibrium, empty_flow, next_round
from learnlaws.exact.finite import table, total
from learnlaws.laws import construction as laws
from learnlaws.laws.construction import best_loss
from learnlaws.laws.equilibrium import least_loss
from proofs import equilibrium
from proofs.engine.rules import (
    assume,
    at_least_its_term,
    citing,
    induction,
    lemma,
    only_term,
    prove,
)
from proofs.equilibrium import XS, AnyGame, over_instances
from proofs.flows import any_flow, assume_the_contract, cost_of, given, run
from proofs.harness import proof
from tests.definitions.flow_contract import column_sum, row_sum
from tests.laws.wrong import construction as wrong


class BinaryGame(AnyGame):
    """Every move costs 1."""

    has_binary_costs = True

    def __init__(self):
        super().__init__()
        vars(self).update(moves=table(lambda x: table(lambda t: 1, XS), XS))


def is_cheapest(game, flow, price):
    """The claim that mass lies only where the loss at these prices is least."""
    priced = flow._replace(price=price)
    return lambda x, t: t not in game.options(x) or laws.is_cheapest(game, priced, x, t)


def none_negative(flow):
    return lambda x: flow.unsent[x] >= 0 and flow.capacity[x] >= 0


def lists_the_options(game, flow):
    """The claim that `sent` has the keys that `any_flow` gives it: no mass goes by another move."""
    return lambda x, t: (t in flow.sent[x]) == (t in game.options(x))


def assume_slackness(game, flow):
    return SimpleNamespace(
        conserved=assume(partial(laws.is_conserved, game, flow), XS),
        priced=assume(partial(laws.is_priced, game, flow), XS),
        cheapest=assume(is_cheapest(game, flow, flow.price), XS, XS),
    )


def no_loss_is_less(game, price):
    """What `best_loss` means, as a premise. z3 would find it out, but more slowly."""
    return given()(
        lambda x, t: (
            t not in game.options(x) or price[t] + game.cost(x, t) >= best_loss(game, price, x)
        ),
        XS,
        XS,
    )


def bellman_ford_keeps(invariant, game, flow, loop, *premises):
    """The invariant holds of each price that a pass could choose, so of the one that it does."""

    def holds_through(x, t):
        if flow.sent[x].get(t, 0) == 0:
            return True
        return invariant(min(loop.value[t], best_loss(game, loop.value, x) - game.cost(x, t)), t)

    return loop.keeps(invariant, premises, holds_through)


# The start


def start(empty_flow):
    """Any game, its first flow, and two facts: no amount is negative, and no pass moved a price."""
    game = BinaryGame()
    masses = assume(lambda x: game.positive[x] >= 0 and game.negative[x] >= 0, XS)
    flow, calls = run(empty_flow, game)
    loop = calls.fixed_point
    signs = given(masses)(none_negative(flow), XS)
    prices = bellman_ford_keeps(lambda price, t: price == loop.start[t], game, flow, loop)
    return game, flow, (signs, prices)


@proof("construction.slackness", empty_flow, wrong.without_the_stakes, wrong.all_flagged_at_first)
def the_start_is_in_slackness(empty_flow):
    game, flow, known = start(empty_flow)

    def nothing_is_sent(x):
        induction(lambda: row_sum(flow.sent, x) == 0 and column_sum(flow.sent, x) == 0)

    given()(lists_the_options(game, flow), XS, XS)
    given(*known)(partial(laws.is_conserved, game, flow), XS, using=nothing_is_sent)
    given(*known)(partial(laws.is_priced, game, flow), XS)
    given()(is_cheapest(game, flow, flow.price), XS, XS)


# A round


class Round:
    """A round from any flow in slackness, which the new flow keeps at the old prices."""

    def __init__(self, next_round):
        self.game = game = BinaryGame()
        self.before = before = any_flow(game, "before")
        self.was = was = assume_slackness(game, before)
        self.after, calls = after, _ = run(next_round, game, before)
        self.call, self.loop = calls.maximum_flow, calls.fixed_point

        signs = given(was.conserved)(none_negative(before), XS)
        self.contract = contract = assume_the_contract(self.call, signs, was.cheapest)
        self.signs = given(signs, contract.bounded)(none_negative(after), XS)
        self.cheapest = given(was.cheapest, contract.takes_back)(
            is_cheapest(game, after, before.price), XS, XS
        )
        self.least = no_loss_is_less(game, before.price)
        self.priced = given(was.priced, contract.bounded)(
            partial(laws.is_priced, game, after._replace(price=before.price)), XS
        )

    def prices_keep(self, invariant, *premises):
        return bellman_ford_keeps(invariant, self.game, self.after, self.loop, *premises)

    def obeys(self, law):
        return law.sides(lambda *_: (self.after, 0), (self.game, self.before)).hold


@proof(
    "construction.slackness", next_round, wrong.without_displacing, wrong.with_the_old_capacities
)
def a_round_keeps_slackness(next_round):
    """No price falls below the old one, and at a fixed point no mass has a cheaper place."""
    r = Round(next_round)
    game, before, after = r.game, r.before, r.after

    def the_sums_grow_by_the_flow(x):
        for side in row_sum, column_sum:
            new, old, more = (
                side(rows, x) for rows in (after.sent, before.sent, r.call.flow.along)
            )
            induction(lambda new=new, old=old, more=more: new == old + more)

    given()(lists_the_options(game, after), XS, XS)
    conserved = given(r.was.conserved, r.contract.bounded, r.contract.conserved)(
        partial(laws.is_conserved, game, after), XS, using=the_sums_grow_by_the_flow
    )
    between = r.prices_keep(
        lambda price, t: before.price[t] <= price <= r.loop.start[t], r.priced, r.cheapest, r.least
    )
    priced = given(between, r.priced, r.signs)(partial(laws.is_priced, game, after), XS)
    sent = given(r.cheapest)(lambda x, t: after.sent[x].get(t, 0) >= 0, XS, XS)
    ended = r.loop.has_ended()
    cheapest = given(sent, ended)(
        is_cheapest(game, after, after.price),
        XS,
        XS,
        using=lambda x, t: prove(lambda: r.loop.following(t) == after.price[t]),
    )
    with citing(conserved, priced, cheapest):
        prove(lambda: r.obeys(laws.slackness))


# The end


def after_any_rounds(construct, game):
    """Run the outer loop, with what is proved above for its start and its round: any flow in
    slackness. The round stands for the last one. Returns the profile, the flow and those facts."""
    flows = []

    def in_slackness(name):
        flow = any_flow(game, name)
        flows.append((flow, assume_slackness(game, flow)))
        return flow

    def last_round(its_game, flow):
        assert its_game is game
        assert flow is flows[-1][0]
        prove(lambda: cost_of(game, flow) < game.delta)
        last = in_slackness("last")
        assume(lambda: cost_of(game, last) >= game.delta)
        return last, 0

    pieces = {
        "path_cost": cost_of,
        "empty_flow": lambda _: (in_slackness("first"), 0),
        "next_round": last_round,
    }
    with patch.multiple(construction, **pieces):
        return construct(game).profile, *flows[-1]


def what_is_unsent_stays(game, profile, flow, known):
    """The profile's flow is `sent`, with `unsent` on the diagonal. Each x sends all of its mass."""
    z, m = partial(equilibrium.sent, game, profile), arrivals(game, profile)

    def stays(x, t):
        return flow.unsent[x] if t == x else 0

    def is_part_of_the_row(x, t):
        induction(lambda: row_sum(flow.sent, x) >= 0)
        at_least_its_term(row_sum(flow.sent, x), t)

    signs = given(known.cheapest)(lambda x, t: flow.sent[x].get(t, 0) >= 0, XS, XS)
    rows = given(known.conserved)(
        lambda x: 0 <= flow.unsent[x] == game.positive[x] - row_sum(flow.sent, x), XS
    )
    bounded = given(signs, rows)(
        lambda x, t: (
            0 <= flow.sent[x].get(t, 0) <= game.positive[x] - flow.unsent[x] <= game.positive[x]
        ),
        XS,
        XS,
        using=is_part_of_the_row,
    )
    placed = given(bounded)(lambda x, t: z(x, t) == flow.sent[x].get(t, 0) + stays(x, t), XS, XS)

    def the_row_adds_up(x):
        staying = over_instances(lambda t: stays(x, t))
        only_term(staying, x)
        induction(lambda: equilibrium.all_sent(game, profile, x) == row_sum(flow.sent, x) + staying)

    def the_column_adds_up(t):
        staying = over_instances(lambda x: stays(x, t))
        only_term(staying, t)
        induction(lambda: m[t] == column_sum(flow.sent, t) + staying)

    all_sent = given(placed, rows)(
        lambda x: equilibrium.all_sent(game, profile, x) == game.positive[x],
        XS,
        using=the_row_adds_up,
    )
    over = given(placed, known.conserved)(
        lambda t: (
            m[t] - laws.capacity(game, t) == flow.unsent[t] - flow.capacity[t]
            and flow.capacity[t] >= 0
        ),
        XS,
        using=the_column_adds_up,
    )
    it_can_be_played(game, profile, known, bounded, rows, all_sent)
    return placed, rows, all_sent, over


def it_can_be_played(game, profile, known, bounded, rows, all_sent):
    """What `check_profile` asks of real numbers."""

    def is_a_move(x, t):
        if game.positive[x] == 0 or t not in profile.play[x]:
            return True
        return t in game.options(x) and profile.play[x][t] > 0

    def is_a_mixture(x):
        return game.positive[x] == 0 or (x in profile.play and total(profile.play[x].values()) == 1)

    def times_the_mass(x):
        if game.positive[x] != 0:
            sent, chances = equilibrium.all_sent(game, profile, x), total(profile.play[x].values())
            induction(lambda: sent == game.positive[x] * chances)

    given(known.priced)(lambda t: 0 <= profile.flag[t] <= 1, XS)
    given(rows, bounded)(is_a_move, XS, XS)
    given(all_sent)(is_a_mixture, XS, using=times_the_mass)


@proof(
    "construction.zero-regret",
    binary_equilibrium,
    wrong.stopping_a_round_early,
    wrong.never_flagging_at_random,
)
def the_end_leaves_no_regret(construct):
    """What is unsent loses Δ anywhere, so it may stay, and overflows only where q = 1."""
    game = BinaryGame()
    profile, flow, known = after_any_rounds(construct, game)
    placed, rows, all_sent, over = what_is_unsent_stays(game, profile, flow, known)
    z = partial(equilibrium.sent, game, profile)
    stuck = given(known.priced, rows)(
        lambda x: (
            flow.unsent[x] == 0 or best_loss(game, flow.price, x) == flow.price[x] == game.delta
        ),
        XS,
    )
    prices = given()(lambda t: game.delta * profile.flag[t] == flow.price[t], XS)
    sure = given()(
        lambda t: (
            (flow.price[t] != 0 or profile.flag[t] == 0)
            and (flow.price[t] != game.delta or profile.flag[t] == 1)
        ),
        XS,
    )
    flags = given(over, rows, stuck, known.priced, sure)(
        partial(equilibrium.flags_as_priced, game, profile), XS
    )
    losses = given(prices)(
        lambda x: least_loss(game, profile, x) == best_loss(game, flow.price, x), XS
    )
    cheapest = given(placed, stuck, known.cheapest)(
        lambda x, t: (
            z(x, t) == 0 or flow.price[t] + game.cost(x, t) == best_loss(game, flow.price, x)
        ),
        XS,
        XS,
    )
    moves = given(cheapest, prices, losses)(
        partial(equilibrium.moves_at_the_least_loss, game, profile), XS, XS
    )

    classifier, adversary = regrets(game, profile)
    with lemma():
        with citing():
            share = equilibrium.classifiers_share(game, profile, classifier)
        with citing(flags):
            equilibrium.no_share_for_the_classifier(share, classifier)
    with lemma(), citing(all_sent, moves):
        with citing(all_sent):
            share = equilibrium.adversarys_share(game, profile, adversary)
        equilibrium.no_share_for_the_adversary(game, profile, share, adversary)
    with citing():
        prove(lambda: (classifier, adversary) == (0, 0))
