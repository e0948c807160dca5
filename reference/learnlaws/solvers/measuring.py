"""With costly measuring, the game is one linear program, written here for the classifier.

Minimise  b Σ P(x,-) q(x) + Σ z(S, measure i) P(S) V_i - a Σ P(x,+) v(x)
where z is a unit flow through the states, q(x) = Σ z(S, flag) over the S that hold x,
and v(x) ≤ q(x') + W(x,x')/Δ. The duals of those last rows are the adversary's strategy.
"""

from learnlaws.definitions.game import FLAG, Game, Instance, Profile, flag_chances
from learnlaws.exact.finite import total
from learnlaws.exact.numbers import Number, Rational
from learnlaws.solvers.assignments import Split, states, trees
from learnlaws.solvers.flow import shares
from learnlaws.solvers.integers import scaled
from learnlaws.solvers.linear.equations import Terms
from learnlaws.solvers.linear.program import LinearProgram
from learnlaws.solvers.linear.refine import minimise
from learnlaws.solvers.progress import Progress, silent


def equilibrium(game: Game, progress: Progress = silent) -> Profile:
    """An equilibrium: the trees come from the primal solution, and the play from the dual."""
    known = states(game)
    # Instances that share their features share a q, and so a row.
    groups = [state.group for state in known if len(state.actions) == 2]
    group_of = {x: i for i, group in enumerate(groups) for x in group}
    arcs = [(x, *move) for x, m in game.positive.items() if m for move in _moves(game, group_of, x)]
    first_group, first_arc = len(known), len(known) + len(groups)

    columns: list[Terms] = []
    costs: list[Number | int] = []
    pass_everything: list[int] = []
    for s, state in enumerate(known):
        mass = total(side[x] for side in (game.positive, game.negative) for x in state.group)
        pass_everything.append(len(columns))
        for action in state.actions:
            if isinstance(action, Split):
                rows = [child for _, child in action.children]
                costs.append(mass * game.measuring_costs[action.feature])
            else:
                rows = [first_group + group_of[x] for x in state.group if action == FLAG]
                costs.append(0)
            columns.append({s: 1, **dict.fromkeys(rows, -1)})

    q: list[Terms] = [{first_group + i: 1} for i in range(len(groups))]
    v: dict[Instance, Terms] = {}
    for row, (x, to, _) in enumerate(arcs, first_arc):
        q[group_of[to]][row] = -1
        v.setdefault(x, {})[row] = 1
    slacks: list[Terms] = [{first_arc + i: 1} for i in range(len(arcs))]
    pass_everything += range(len(columns), len(columns) + len(q) + len(slacks))
    columns += [*q, *slacks, *v.values()]
    costs += [game.b * total(game.negative[x] for x in group) for group in groups]
    costs += [0] * len(slacks) + [game.a * game.positive[x] * -1 for x in v]
    bounds, _ = scaled([game.delta, *[0] * (first_arc - 1), *(cost for _, _, cost in arcs)])
    best = minimise(LinearProgram(columns, bounds, scaled(costs)[0]), pass_everything, progress)

    z = iter(best.x.tolist())
    mixture = shares(dict(trees([{act: next(z) for act in state.actions} for state in known])))
    sent: dict[Instance, dict[Instance, Rational]] = {x: {} for x in v}
    for (x, to, _), dual in zip(arcs, best.duals[first_arc:].tolist(), strict=True):
        if dual:
            sent[x][to] = -dual
    play = {x: shares(flow) for x, flow in sent.items()}
    return Profile(flag_chances(game, mixture), play, mixture)


def _moves(game: Game, group_of: dict[Instance, int], x: Instance) -> list[tuple[Instance, Number]]:
    """The cheapest way for x to join each group of equal features, where that costs less than Δ."""
    cheapest: dict[int, tuple[Instance, Number]] = {}
    for to, cost in sorted(game.options(x).items(), key=lambda move: move[1]):
        if cost < game.delta:
            cheapest.setdefault(group_of[to], (to, cost))
    return list(cheapest.values())
