"""The algebra of the equilibrium theorem. docs/reference/equilibrium.md has the whole argument."""

from itertools import permutations, product

from sympy import Symbol, symbols

from learnlaws.definitions.arithmetic import ONE, ZERO
from learnlaws.definitions.game import (
    FLAG,
    PASS,
    Game,
    Measure,
    Profile,
    Utilities,
    classifier_utility,
    flag_chances,
    regrets,
)
from learnlaws.laws import equilibrium as laws
from learnlaws.laws.law import Sides
from proofs.harness import proof
from proofs.ordered import in_sympy, positive_symbols
from tests.laws.wrong import equilibrium as wrong


def mixture(choices, name):
    chances = symbols(f"{name}:{len(choices) - 1}")
    return dict(zip(choices, [*chances, 1 - sum(chances)], strict=True))


def utilities(true_positive, false_negative, true_negative, false_positive):
    return Utilities(
        true_positive=true_positive,
        false_negative=false_negative,
        true_negative=true_negative,
        false_positive=false_positive,
    )


def any_game(instances, **measuring):
    masses = mixture(list(product(instances, "+-")), "p")
    tp, tn, caught, fp, ignored, a, b, delta = symbols("u:5 a b Delta")
    return Game(
        {x: masses[x, "+"] for x in instances},
        {x: masses[x, "-"] for x in instances},
        utilities(tp, tp - a, tn, tn - b),
        utilities(caught, caught + delta, ignored, fp),
        {x: {to: Symbol(f"W{x}{to}") for to in instances if to != x} for x in instances},
        **measuring,
    )


@proof(
    "equilibrium.zero-sum",
    about=classifier_utility,
    control=wrong.measuring_charged_on_what_arrives,
)
def zero_sum(classifier_utility):
    """Scope: 3 instances with every move, any numbers, and any two mixed profiles.

    Also 2 instances with costly measuring, and any mixture of trees that read one feature, both
    or none, depending on the instance.
    """
    features = {"x": {"f": 0, "g": 0}, "y": {"f": 1, "g": 0}}
    game = any_game("xy", features=features, measuring_costs={"f": Symbol("V"), "g": Symbol("U")})
    trees = [FLAG, PASS, Measure("f", ((0, PASS), (1, Measure("g", ((0, FLAG),)))))]

    def play(instances, name):
        return {x: mixture(instances, f"{name}{x}") for x in instances}

    drawn = {k: mixture(trees, f"t{k}") for k in "AB"}
    profiles = [Profile(flag_chances(game, t), play("xy", k), t) for k, t in drawn.items()]
    yield laws.zero_sum.sides(classifier_utility, (game, *profiles))

    profiles = [Profile({x: Symbol(f"q{k}{x}") for x in "xyz"}, play("xyz", k)) for k in "AB"]
    yield laws.zero_sum.sides(classifier_utility, (any_game("xyz"), *profiles))


@proof("equilibrium.duality", about=regrets, control=wrong.regrets_without_moving_costs)
def slackness(regrets):
    """Scope: 3 instances, flagged never, sometimes and always, with every move between them.

    The game is built from any flow and prices that obey complementary slackness, in each pattern
    of used moves: a used move costs just what it saves, and any other costs more; an instance has
    room to spare only if never flagged, and an excess only if always flagged. Both regrets are 0.
    """
    a, b, low, middle, high, spare, excess, *rest = positive_symbols("a b t:3 s e r:6 z:6")
    delta = low + middle + high
    risk = {"never": ZERO, "sometimes": low, "always": delta}
    downhill = [("always", "sometimes"), ("always", "never"), ("sometimes", "never")]
    dearer = dict(zip(permutations(risk, 2), rest[:6], strict=True))
    arcs = dict(zip([*downhill, *((x, x) for x in risk)], rest[6:], strict=True))
    patterns = [(uses, True, dearer) for uses in product((True, False), repeat=3)]
    # Where nothing stays, `min` weighs an unused first move against staying: worse, equal, better.
    first = downhill[1]
    for last in (True, False):
        patterns += [((other, True, last), False, dearer) for other in (True, False)]
        for gap in (high + dearer[first], high, high / (1 + dearer[first])):
            patterns.append(((True, False, last), False, dearer | {first: gap}))
    for uses, stays, gaps in patterns:
        used = zip(arcs, [*uses, True, True, stays], strict=True)
        flow = {arc: arcs[arc] for arc, is_used in used if is_used}
        loss = risk | {"always": delta if stays else low + middle}
        moves = {x: {to: gaps[x, to] for to in risk if to != x} for x in risk}
        for x, to in downhill:
            moves[x][to] = loss[x] - risk[to] + (ZERO if (x, to) in flow else gaps[x, to])
        supply = {x: sum(z for (at, _), z in flow.items() if at == x) for x in risk}
        room = {x: sum(z for (_, to), z in flow.items() if to == x) for x in risk}
        room |= {"never": room["never"] + spare, "always": room["always"] / (1 + excess)}
        negative = {x: room[x] * a / b for x in risk}
        game = Game(supply, negative, utilities(a, 0, b, 0), utilities(0, delta, 0, 0), moves)
        play = {x: {to: z / supply[x] for (at, to), z in flow.items() if at == x} for x in risk}
        profile = Profile({"never": ZERO, "sometimes": low / delta, "always": ONE}, play)
        yield from (Sides(in_sympy(regret), 0) for regret in regrets(game, profile))
