"""Each round of the construction raises the path cost, on any number of instances.

That takes one more invariant than slackness: the flow is the cheapest of its size. Its certificate
is a second set of prices, the `floor`, which the code does not compute.
"""

from learnlaws.definitions.game.construction import empty_flow, next_round
from learnlaws.exact.finite import table
from learnlaws.laws import construction as laws
from learnlaws.laws.construction import best_loss
from proofs.construction import Round, assume_slackness, is_cheapest, no_loss_is_less, start
from proofs.engine.branches import function, reals
from proofs.engine.facts import scope
from proofs.engine.rules import (
    assume,
    at_least_its_term,
    citing,
    define,
    exchange,
    induction,
    prove,
)
from proofs.equilibrium import XS, over_instances
from proofs.flows import any_amounts, cost_of, given
from proofs.harness import proof
from tests.definitions.flow_contract import column_sum, row_sum
from tests.laws.wrong import construction as wrong


def is_level(game, flow, floor, cost):
    """The claim that at the prices `floor`, none above `cost`, all unsent mass loses just that.

    With `is_cheapest` at those prices, this says that the flow is the cheapest of its size.
    """
    return lambda x: (
        floor[x] <= cost
        and (flow.capacity[x] == 0 or floor[x] == 0)
        and (flow.unsent[x] == 0 or best_loss(game, floor, x) == cost)
    )


def lifted(floor, price, rise):
    """The floor after a round that raised the path cost by `rise`. The first is lifted from 0."""
    return table(lambda t: min(price[t], floor[t] + rise), price)


@proof("construction.cost-rises", empty_flow, wrong.all_flagged_at_first)
def the_start_has_a_floor_and_a_whole_cost(empty_flow):
    game, flow, known = start(empty_flow)
    cost = cost_of(game, flow)
    floor = lifted(table(lambda _: 0, XS), flow.price, cost)
    given()(is_cheapest(game, flow, floor), XS, XS)
    given(*known)(is_level(game, flow, floor, cost), XS)
    with citing(*known):
        prove(lambda: cost in (0, 1, game.delta))


def the_floor_still_fits(r, floor, least, cheapest, level):
    """The new flow is cheapest at the floor too. What its moves waste at those prices adds up to 0,
    as the two prices agree where paths begin and end, and no move wastes less than 0."""
    game, price, along = r.game, r.before.price, r.call.flow.along
    gap_at = define("gap_at", lambda t: price[t] - floor[t], XS)
    gap_from = define(
        "gap_from", lambda x: best_loss(game, price, x) - best_loss(game, floor, x), XS
    )
    moved = define("moved", lambda x, t: along[x].get(t, 0), XS, XS)
    waste = define("waste", lambda x, t: moved(x, t) * (gap_from(x) - gap_at(t)), XS, XS)
    names = gap_at.definition, gap_from.definition, moved.definition

    def leaving(x):
        return over_instances(lambda t: moved(x, t))

    def arriving(t):
        return over_instances(lambda x: moved(x, t))

    def wasted_by(x):
        return over_instances(lambda t: waste(x, t))

    def is_free(x, t):
        return moved(x, t) == 0 or gap_from(x) == gap_at(t)

    def as_in_the_contract(x):
        induction(lambda: leaving(x) == row_sum(along, x) and arriving(x) == column_sum(along, x))

    ends = given(r.contract.bounded, r.contract.conserved, r.was.priced, level, *names)(
        lambda x: (leaving(x) == 0 or gap_from(x) == 0) and (arriving(x) == 0 or gap_at(x) == 0),
        XS,
        using=as_in_the_contract,
    )
    wasted = over_instances(wasted_by)
    rows, columns = exchange(lambda x, t: moved(x, t) * gap_at(t), XS, XS)
    with citing(ends, waste.definition):
        induction(
            lambda: columns == 0,
            using=lambda t, terms: induction(lambda: sum(terms) == gap_at(t) * arriving(t)),
        )
        induction(
            lambda: wasted + rows == 0,
            using=lambda x, terms: induction(lambda: sum(terms) == gap_from(x) * leaving(x)),
        )

    signs = given(cheapest, least, r.contract.takes_back, *names)(
        lambda x, t: is_free(x, t) or (moved(x, t) > 0 and gap_from(x) > gap_at(t)), XS, XS
    )
    by_move = given(signs, waste.definition)(lambda x, t: waste(x, t) >= 0, XS, XS)
    by_sender = given(by_move)(
        lambda x: wasted_by(x) >= 0, XS, using=lambda x: induction(lambda: wasted_by(x) >= 0)
    )

    def is_part_of_the_sum(x, t):
        at_least_its_term(wasted, x)
        at_least_its_term(wasted_by(x), t)

    none = given(by_move, by_sender)(
        lambda x, t: waste(x, t) == 0, XS, XS, using=is_part_of_the_sum
    )
    free = given(none, waste.definition)(is_free, XS, XS)
    return given(free, cheapest, r.contract.takes_back, *names)(
        is_cheapest(game, r.after, floor), XS, XS
    )


def no_path_is_as_cheap(r, floor, cost, least, cheapest, level):
    """Unsent mass at this cost is cut off: it reaches only what is in the minimum cut and priced at
    the floor. All that is full and priced below Δ, so each price there rises."""
    game, price, sent, call = r.game, r.before.price, r.after.sent, r.call

    def is_at_the_floor(x):
        return best_loss(game, price, x) <= best_loss(game, floor, x)

    # 1 for those that are cut off, and else 0.
    sender = define("sender", lambda x: int(call.cut_has_sender(x) and is_at_the_floor(x)), XS)
    receiver = define(
        "receiver", lambda t: int(call.cut_has_receiver(t) and price[t] <= floor[t]), XS
    )
    names = sender.definition, receiver.definition

    def is_best(x, t):
        return t in game.options(x) and price[t] + game.cost(x, t) == best_loss(game, price, x)

    def is_cut_off_or_costlier(x):
        loss = best_loss(game, price, x)
        return r.after.unsent[x] == 0 or loss > cost or (loss == cost and sender(x) != 0)

    onward = given(r.contract.full, least, *names)(
        lambda x, t: receiver(t) != 0 or sender(x) == 0 or not is_best(x, t), XS, XS
    )
    back = given(r.contract.full, r.cheapest, cheapest, *names)(
        lambda x, t: sender(x) != 0 or receiver(t) == 0 or sent[x].get(t, 0) == 0, XS, XS
    )
    full = given(r.contract.separates, level, *names)(
        lambda t: receiver(t) == 0 or r.loop.start[t] > price[t], XS
    )
    stranded = given(r.contract.separates, r.contract.bounded, r.signs, level, *names)(
        is_cut_off_or_costlier, XS
    )
    higher = r.prices_keep(
        lambda new, t: new > price[t] or (new == price[t] and receiver(t) == 0),
        *(r.priced, r.cheapest, r.least, onward, back, full),
    )
    with citing(higher, r.least, onward, stranded):
        prove(lambda: cost_of(game, r.after) > cost)


def is_whole(number):
    """All that is assumed: 0 is whole, k ± 1 is whole with k, and no two lie closer than 1."""
    return function("is_whole")(number) > 0


def costs_are_whole(r, floor, cost, least, cheapest, level):
    """A path that ends in spare capacity has a whole cost. Any other costs unsent mass Δ."""
    game, price = r.game, r.after.price

    def by_ones(number):
        return is_whole(number - 1) == is_whole(number) == is_whole(number + 1)

    def invariant(price, t):
        return is_whole(price) or price >= floor[t] + game.delta - cost

    integers = assume(
        lambda x: is_whole(0) and by_ones(price[x]) and by_ones(best_loss(game, price, x)), XS
    )
    prices = r.prices_keep(invariant, integers, least, cheapest, level)
    return given(prices, integers, least, level)(
        lambda x: (
            r.after.unsent[x] == 0
            or is_whole(loss := best_loss(game, price, x))
            or loss >= game.delta
        ),
        XS,
    )


def with_a_named_loss(r, price, cheapest):
    """`is_cheapest`, with no argmin in it. Each argmin multiplies the premises that z3 gets."""
    game = r.game
    least = define("least", lambda x: best_loss(game, price, x), XS)

    def claim(x, t):
        if t not in game.options(x):
            return True
        loss, sent = price[t] + game.cost(x, t), r.after.sent[x][t]
        return loss >= least(x) if sent == 0 else sent > 0 and loss == least(x)

    return given(cheapest, least.definition, no_loss_is_less(game, price))(claim, XS, XS)


@proof("construction.cost-rises", next_round, wrong.with_half_the_supply)
def a_round_raises_the_cost(next_round):
    """The new cost is greater, and it is whole or Δ. The floor is then lifted by as much."""
    r = Round(next_round)
    game, before, after, floor = r.game, r.before, r.after, any_amounts("floor")
    cost, new_cost = cost_of(game, before), cost_of(game, after)
    cheapest = assume(is_cheapest(game, before, floor), XS, XS)
    level = assume(is_level(game, before, floor, cost), XS)

    least = no_loss_is_less(game, floor)
    cheapest = the_floor_still_fits(r, floor, least, cheapest, level)
    level = given(level, r.contract.bounded)(is_level(game, after, floor, cost), XS)
    whole = costs_are_whole(r, floor, cost, least, cheapest, level)
    with scope():
        assume(lambda: cost < game.delta and is_whole(cost))
        no_path_is_as_cheap(r, floor, cost, least, cheapest, level)
        with citing(whole):
            prove(lambda: is_whole(new_cost) or new_cost >= game.delta)
        assume(lambda: not (is_whole(cost) and is_whole(new_cost) and cost < new_cost < cost + 1))
        with citing():
            prove(lambda: r.obeys(laws.cost_rises))

    now = assume_slackness(game, after)  # This is `construction.slackness`.
    (rise,) = reals("rise")
    new_floor = lifted(floor, after.price, rise)
    at_both = with_a_named_loss(r, floor, cheapest), with_a_named_loss(r, after.price, now.cheapest)
    given(*at_both)(is_cheapest(game, after, new_floor), XS, XS)
    assume(lambda: rise == new_cost - cost > 0)  # That it is positive was proved above.
    given(level, r.signs, now.priced)(is_level(game, after, new_floor, new_cost), XS)
