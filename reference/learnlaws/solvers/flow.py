"""With free measuring, the game is a minimum-cost flow.

Each x supplies P(x,+). A move costs W/Δ. Each x' absorbs (b/a) P(x',-) for nothing, and any more
at cost 1. The flow is the adversary's strategy, and the price at x' is the chance of flagging it.
"""

from fractions import Fraction

from learnlaws.definitions.arithmetic import ONE, ZERO, Number, Rational
from learnlaws.definitions.game import Game, Instance, Profile
from learnlaws.definitions.game.rules import K
from learnlaws.solvers.linear.equations import Terms
from learnlaws.solvers.linear.program import Program
from learnlaws.solvers.linear.refine import clear_denominators, minimise


def equilibrium(game: Game) -> Profile:
    """Masses and costs are each scaled to whole numbers, which changes no optimum."""
    row = {x: i for i, x in enumerate(game.instances)}
    senders = [x for x in row if game.positive[x]]
    a, b = clear_denominators([game.a, game.b])
    masses = clear_denominators([*game.negative.values(), *(game.positive[x] for x in senders)])
    amounts = [b * m for m in masses[: len(row)]] + [a * m for m in masses[len(row) :]]
    delta, *prices = clear_denominators(
        [game.delta, *(cost for x in senders for cost in game.moves[x].values())]
    )

    # A row for each x', arrivals + unused - excess = (b/a) P(x',-), then one for each sender.
    columns: list[Terms] = [{i: sign} for sign in (1, -1) for i in range(len(row))]
    costs: list[Rational] = [cost for cost in (0, delta) for _ in row]
    nobody_moves, price = list(range(len(row))), iter(prices)
    arcs: list[tuple[Instance, Instance]] = []
    for supply, x in enumerate(senders, len(row)):
        nobody_moves.append(len(columns))
        for to in (x, *game.moves[x]):
            cost = 0 if to == x else next(price)
            if cost < delta:  # a costlier move is never better than staying
                arcs.append((x, to))
                columns.append({row[to]: 1, supply: 1})
                costs.append(cost)
    best = minimise(Program(columns, amounts, costs), nobody_moves)

    sent: dict[Instance, dict[Instance, Rational]] = {x: {} for x in senders}
    for (x, to), amount in zip(arcs, best.x[2 * len(row) :].tolist(), strict=True):
        if amount:
            sent[x][to] = amount
    flag = {x: share(-y, delta) for x, y in zip(row, best.prices.tolist(), strict=False)}
    return Profile(flag, {x: shares(flow) for x, flow in sent.items()})


def share(part: Rational, whole: Rational) -> Number:
    return ZERO if not part else ONE if part == whole else Fraction(part, whole)


def shares(amounts: dict[K, Rational]) -> dict[K, Number]:
    """The amounts as chances that add up to 1."""
    whole = sum(amounts.values())
    return {key: share(amount, whole) for key, amount in amounts.items()}
