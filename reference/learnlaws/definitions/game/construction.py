"""The theorem's construction: with binary costs, an equilibrium in polynomial time."""

from collections.abc import Callable
from typing import NamedTuple

from learnlaws.definitions.game.max_flow import Amounts, Flow, bipartite_flow
from learnlaws.definitions.game.profile import Profile
from learnlaws.definitions.game.rules import Game, Instance, check_stakes
from learnlaws.exact.finite import each, least, table, those, transposed
from learnlaws.exact.numbers import ZERO, Number


class Construction(NamedTuple):
    """An equilibrium, the maximum flows that it took, and its passes over the moves in all."""

    profile: Profile
    rounds: int
    steps: int


class PartialFlow(NamedTuple):
    """The construction between two rounds.

    Of P(x,+), `sent[x][t]` is sent as t and `unsent[x]` is left. `capacity[t]` is what is left of
    (b/a) P(t,-). `price[t]` = Δ q(t) is the cost of the cheapest path from t.
    """

    unsent: Amounts
    sent: Flow
    capacity: Amounts
    price: Amounts


def binary_equilibrium(game: Game) -> Construction:
    """An equilibrium under binary costs, from one maximum flow for each cost k of a path.

    Each x supplies P(x,+). Each t has the capacity (b/a) P(t,-), and takes more at a cost of Δ.
    A path places mass, and on its way may displace mass that was sent before; Δ q(t) is the cost
    of the cheapest path from t. A round sends a maximum flow along the cheapest paths that any
    unsent mass has. Once those cost Δ, the rest stays where it is.

    Cheapest paths keep the flow the cheapest of its size, so mass lies only where Δ q(t) + W(x,t)
    is least. Also q(t) = 0 where capacity is left, and 1 where it is exceeded: no regret is left.

    With n instances and m moves, such a path costs a whole k < n, or else Δ. A maximum flow
    leaves no path of the same cost, so each round raises k. A step is one pass over the
    instances and moves: at most n + 1 find q, and (2n + 2)(3n + m) + 1 find a flow. So

        rounds ≤ min(n, ⌈Δ⌉),    steps ≤ (rounds + 1) ((2n + 2)(3n + m) + n + 2).

    Every amount is a sum or a difference of masses and capacities, so the numbers stay short too.

    >>> from learnlaws.definitions.game import DISGUISE
    >>> profile, rounds, steps = binary_equilibrium(DISGUISE)
    >>> print(profile.flag["disguised"], profile.play["plain"]["disguised"], rounds, steps)
    3/4 1/2 2 9
    """
    _check(game)
    rounds, (flow, steps) = 0, empty_flow(game)
    while path_cost(game, flow) < game.delta:
        flow, more = next_round(game, flow)
        rounds, steps = rounds + 1, steps + more
    return Construction(_profile(game, flow), rounds, steps)


def empty_flow(game: Game) -> tuple[PartialFlow, int]:
    """The start of the construction, where nothing is sent, and the steps that its prices took.

    >>> from learnlaws.definitions.game import DISGUISE
    >>> flow, _ = empty_flow(DISGUISE)
    >>> print(flow.unsent["plain"], flow.capacity["plain"], flow.price["plain"])
    3/5 1/10 0
    """
    sent = table(lambda x: table(lambda _: ZERO, game.options(x)), game.positive)
    capacity = table(lambda t: game.b / game.a * game.negative[t], game.positive)
    price, passes = _prices(game, sent, capacity)
    return PartialFlow(game.positive, sent, capacity, price), passes


def path_cost(game: Game, flow: PartialFlow) -> Number:
    """The cost of the cheapest path that any unsent mass has, or Δ if all is sent.

    >>> from learnlaws.definitions.game import DISGUISE
    >>> print(path_cost(DISGUISE, empty_flow(DISGUISE)[0]))
    0
    """
    loss = _least_losses(game, flow.price)
    return least(each(lambda x: loss[x] if flow.unsent[x] > 0 else game.delta, game.positive))


def next_round(game: Game, flow: PartialFlow) -> tuple[PartialFlow, int]:
    """The flow after a maximum flow is added along the cheapest paths, and the steps taken.

    >>> from learnlaws.definitions.game import DISGUISE
    >>> flow, _ = next_round(DISGUISE, empty_flow(DISGUISE)[0])
    >>> print(flow.sent["plain"]["plain"], flow.price["plain"], path_cost(DISGUISE, flow))
    1/10 1 1
    """
    xs, loss, cost = game.positive, _least_losses(game, flow.price), path_cost(game, flow)

    def cheapest_moves(x: Instance) -> Amounts:
        best = those(lambda t: flow.price[t] + game.cost(x, t) == loss[x], flow.sent[x])
        return table(lambda t: flow.sent[x][t], best)

    supply = table(lambda x: flow.unsent[x] if loss[x] == cost else ZERO, xs)
    more, searches = bipartite_flow(supply, table(cheapest_moves, xs), flow.capacity)

    def sent_by(x: Instance) -> Amounts:
        return table(lambda t: flow.sent[x][t] + more.along[x].get(t, ZERO), flow.sent[x])

    unsent = table(lambda x: flow.unsent[x] - more.leaving[x], xs)
    capacity = table(lambda t: flow.capacity[t] - more.arriving[t], xs)
    sent = table(sent_by, xs)
    price, passes = _prices(game, sent, capacity)
    return PartialFlow(unsent, sent, capacity, price), searches + passes


def _profile(game: Game, flow: PartialFlow) -> Profile:
    """The end of the construction: what is unsent stays where it is."""

    def play(x: Instance) -> Amounts:
        z = table(lambda t: flow.sent[x][t] + (flow.unsent[x] if t == x else ZERO), flow.sent[x])
        return table(lambda t: z[t] / game.positive[x], those(lambda t: z[t] != 0, z))

    q = table(lambda t: flow.price[t] / game.delta, game.positive)
    return Profile(q, table(play, those(lambda x: game.positive[x] != 0, game.positive)))


def _check(game: Game) -> None:
    check_stakes(game)
    if game.measuring_costs:
        raise ValueError("the construction needs free measuring; `solve` takes measuring costs")
    if not game.has_binary_costs:
        x, t = next((x, t) for x in game.moves for t in game.moves[x] if game.cost(x, t) != 1)
        raise ValueError(
            f"the construction needs binary costs, but the move from {x!r} to {t!r} "
            f"costs {game.cost(x, t)}, not 1; `solve` takes any costs"
        )


def _least_losses(game: Game, price: Amounts) -> Amounts:
    """For each x, min over t of Δ q(t) + W(x,t)."""

    def at(x: Instance) -> Number:
        return least(each(lambda t: price[t] + game.cost(x, t), game.options(x)))

    return table(at, game.positive)


def _prices(game: Game, sent: Flow, capacity: Amounts) -> tuple[Amounts, int]:
    """Bellman–Ford, and its passes. A path from t takes back mass that some x sent there."""
    received = transposed(sent)

    def relaxed(price: Amounts) -> Amounts:
        loss = _least_losses(game, price)

        def through(x: Instance, t: Instance) -> Number:
            return min(price[t], loss[x] - game.cost(x, t)) if sent[x][t] > 0 else price[t]

        return table(lambda t: least(each(lambda x: through(x, t), received[t])), price)

    return _fixed_point(relaxed, table(lambda t: ZERO if capacity[t] > 0 else game.delta, capacity))


def _fixed_point(step: Callable[[Amounts], Amounts], value: Amounts) -> tuple[Amounts, int]:
    """Apply `step` until it changes nothing. The result, and the number of calls."""
    calls = 1
    while (following := step(value)) != value:
        value, calls = following, calls + 1
    return value, calls
