"""Laws of the theorem's construction: it gives an equilibrium, and in polynomial time."""

from collections.abc import Callable
from math import ceil
from typing import TypeAlias

from learnlaws.definitions.game import Game, Instance, regrets
from learnlaws.definitions.game.construction import (
    Construction,
    PartialFlow,
    binary_equilibrium,
    next_round,
    path_cost,
)
from learnlaws.definitions.game.max_flow import Amounts
from learnlaws.exact.finite import each, least, some, total, transposed
from learnlaws.exact.numbers import Number, exact
from learnlaws.laws.cases.binary_games import before_a_round, binary_games
from learnlaws.laws.equilibrium import capacity
from learnlaws.laws.law import Sides, law

Construct: TypeAlias = Callable[[Game], Construction]
Round: TypeAlias = Callable[[Game, PartialFlow], tuple[PartialFlow, int]]

BINARY = "a, b and Δ are positive, every move costs 1, and measuring is free"
REACHED = f"{BINARY}; earlier rounds made the flow, and its path cost is below Δ"
PROVED = (
    "any number of instances, any moves, and all real masses and utilities; "
    "max-flow min-cut, and that Bellman–Ford ends, are on trust"
)


@law("construction.slackness", before_a_round, about=next_round, assumes=REACHED, proved=PROVED)
def slackness(next_round: Round, case: tuple[Game, PartialFlow]) -> Sides:
    """A round keeps the flow feasible, and in complementary slackness with its prices."""
    game, before = case
    after, _ = next_round(game, before)
    return Sides(is_in_slackness(game, after), True)


def is_in_slackness(game: Game, flow: PartialFlow) -> bool:
    """The three conditions below hold at every instance and every move."""

    def overpays(x: Instance) -> bool:
        return some(lambda t: not is_cheapest(game, flow, x, t), game.options(x))

    return not (
        some(lambda x: not is_conserved(game, flow, x), game.positive)
        or some(lambda t: not is_priced(game, flow, t), game.positive)
        or some(overpays, game.positive)
    )


def is_conserved(game: Game, flow: PartialFlow, x: Instance) -> bool:
    """With what is left of each, x sends its mass and receives its capacity."""
    sent, received = total(flow.sent[x].values()), total(transposed(flow.sent)[x].values())
    return (
        flow.unsent[x] >= 0
        and flow.capacity[x] >= 0
        and sent + flow.unsent[x] == game.positive[x]
        and received + flow.capacity[x] == capacity(game, x)
    )


def is_priced(game: Game, flow: PartialFlow, t: Instance) -> bool:
    """0 ≤ q(t) ≤ 1, and q(t) = 0 where capacity is left."""
    return 0 <= flow.price[t] <= game.delta and (flow.capacity[t] == 0 or flow.price[t] == 0)


def is_cheapest(game: Game, flow: PartialFlow, x: Instance, t: Instance) -> bool:
    """x sends nothing as t, or a positive mass at the least Δ q(t) + W(x,t)."""
    loss = flow.price[t] + game.cost(x, t)
    return flow.sent[x][t] == 0 or (flow.sent[x][t] > 0 and loss == best_loss(game, flow.price, x))


def best_loss(game: Game, price: Amounts, x: Instance) -> Number:
    """min over t of price(t) + W(x,t)."""
    return least(each(lambda t: price[t] + game.cost(x, t), game.options(x)))


@law("construction.cost-rises", before_a_round, about=next_round, assumes=REACHED, proved=PROVED)
def cost_rises(next_round: Round, case: tuple[Game, PartialFlow]) -> Sides:
    """A round raises the cost of the cheapest path by 1 or more, or else to Δ."""
    game, before = case
    after, _ = next_round(game, before)
    return Sides(min(path_cost(game, before) + 1, game.delta), path_cost(game, after), "<=")


@law(
    "construction.zero-regret",
    binary_games,
    about=binary_equilibrium,
    assumes=BINARY,
    proved=PROVED,
)
def zero_regret(construct: Construct, game: Game) -> Sides:
    """The construction leaves neither player any regret."""
    profile = construct(game).profile
    return Sides(regrets(game, profile), (0, 0))


@law("construction.rounds", binary_games, about=binary_equilibrium, assumes=BINARY)
def rounds(construct: Construct, game: Game) -> Sides:
    """With n instances, the construction needs at most min(n, ⌈Δ⌉) maximum flows."""
    return Sides(construct(game).rounds, _most_rounds(game), "<=")


@law("construction.steps", binary_games, about=binary_equilibrium, assumes=BINARY)
def steps(construct: Construct, game: Game) -> Sides:
    """With m moves, it makes at most (min(n, ⌈Δ⌉) + 1)((2n + 2)(3n + m) + n + 2) passes."""
    n, m = len(game.instances), sum(map(len, game.moves.values()))
    bound = (_most_rounds(game) + 1) * ((2 * n + 2) * (3 * n + m) + n + 2)
    return Sides(construct(game).steps, bound, "<=")


def _most_rounds(game: Game) -> int:
    return min(len(game.instances), ceil(exact(game.delta)))
