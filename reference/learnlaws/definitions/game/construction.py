"""The theorem's construction: with binary costs, an equilibrium in polynomial time."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from learnlaws.definitions.game.max_flow import Arc, maximum_flow
from learnlaws.definitions.game.profile import Profile
from learnlaws.definitions.game.rules import Game, Instance, check_stakes
from learnlaws.exact.numbers import ONE, ZERO, Number

Amounts: TypeAlias = Mapping[Instance, Number]
Flow: TypeAlias = Mapping[Instance, Amounts]


class Construction(NamedTuple):
    """An equilibrium, the maximum flows that it took, and its passes over the moves in all."""

    profile: Profile
    rounds: int
    steps: int


def binary_equilibrium(game: Game) -> Construction:
    """An equilibrium under binary costs, from one maximum flow for each cost k/Δ of a path.

    Each x supplies P(x,+). Each t has the capacity (b/a) P(t,-), and takes more at a cost of 1.
    A path places mass, and on its way may displace mass that was sent before; q(t) is the cost
    of the cheapest path from t. A round sends a maximum flow along the cheapest paths that any
    unsent mass has. Once those cost 1, the rest stays where it is.

    Cheapest paths keep the flow the cheapest of its size, so mass lies only where q(t) + W(x,t)/Δ
    is least. Also q(t) = 0 where capacity is left, and 1 where it is exceeded: no regret is left.

    With n instances and m moves, such a path costs k/Δ for a whole k < n, or else 1. A maximum
    flow leaves no path of the same cost, so each round raises k. A step is one pass over the
    instances and moves: at most n + 1 find q, and (2n + 2)(3n + m) + 1 find a flow. So

        rounds ≤ min(n, ⌈Δ⌉),    steps ≤ (rounds + 1) ((2n + 2)(3n + m) + n + 2).

    Every amount is a sum or a difference of masses and capacities, so the numbers stay short too.

    >>> from learnlaws.definitions.game import DISGUISE
    >>> profile, rounds, steps = binary_equilibrium(DISGUISE)
    >>> print(profile.flag["disguised"], profile.play["plain"]["disguised"], rounds, steps)
    3/4 1/2 2 9
    """
    _check(game)
    unsent = dict(game.positive)
    capacity = {t: game.b / game.a * mass for t, mass in game.negative.items()}
    sent = {x: dict.fromkeys(game.options(x), ZERO) for x in game.instances}
    rounds = 0
    q, steps = _prices(game, sent, capacity)
    while (cost := min((_least_loss(game, q, x) for x in unsent if unsent[x]), default=ONE)) < 1:
        supply = {x: unsent[x] if _least_loss(game, q, x) == cost else ZERO for x in unsent}
        flow, searches = maximum_flow(_network(game, q, sent, supply, capacity), "source", "sink")
        for x in game.instances:
            unsent[x] -= flow["source", ("from", x)]
            capacity[x] -= flow[("at", x), "sink"]
            for t in sent[x]:
                sent[x][t] += flow.get((("from", x), ("at", t)), ZERO)
        q, passes = _prices(game, sent, capacity)
        rounds, steps = rounds + 1, steps + searches + passes
    for x, mass in unsent.items():
        sent[x][x] += mass
    play = {x: {t: m / p for t, m in sent[x].items() if m} for x, p in game.positive.items() if p}
    return Construction(Profile(q, play), rounds, steps)


def _check(game: Game) -> None:
    check_stakes(game)
    if game.measuring_costs:
        raise ValueError("the construction needs free measuring; `solve` takes measuring costs")
    for x, costs in game.moves.items():
        for t, cost in costs.items():
            if cost != 1:
                raise ValueError(
                    f"the construction needs binary costs, but the move from {x!r} to {t!r} "
                    f"costs {cost}, not 1; `solve` takes any costs"
                )


def _least_loss(game: Game, q: Amounts, x: Instance) -> Number:
    """min over t of q(t) + W(x,t)/Δ."""
    return min(q[t] + cost / game.delta for t, cost in game.options(x).items())


def _prices(game: Game, sent: Flow, capacity: Amounts) -> tuple[Amounts, int]:
    """q, and the passes of Bellman–Ford. A path from t takes back mass that some x sent there."""
    q = {t: ZERO if capacity[t] else ONE for t in game.instances}
    passes, before = 0, None
    while q != before:
        passes, before = passes + 1, dict(q)
        for x in game.instances:
            least = _least_loss(game, before, x)
            for t, cost in game.options(x).items():
                if sent[x][t]:
                    q[t] = min(q[t], least - cost / game.delta)
    return q, passes


def _network(
    game: Game, q: Amounts, sent: Flow, supply: Amounts, capacity: Amounts
) -> dict[Arc, Number]:
    """The capacity of each arc that lies on a cheapest path."""
    arcs: dict[Arc, Number] = {}
    for x in game.instances:
        arcs["source", ("from", x)] = supply[x]
        arcs[("at", x), "sink"] = capacity[x]
        least = _least_loss(game, q, x)
        for t, cost in game.options(x).items():
            if q[t] + cost / game.delta == least:
                arcs[("from", x), ("at", t)] = ONE  # all the mass that there is
                arcs[("at", t), ("from", x)] = sent[x][t]
    return arcs
