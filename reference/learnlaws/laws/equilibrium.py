"""Laws of the equilibrium theorem: its first two steps, and the solver that follows them."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from learnlaws.definitions.game import (
    Game,
    Instance,
    Profile,
    adversary_utility,
    arrivals,
    classifier_utility,
    normal_form,
    pure,
    regrets,
)
from learnlaws.definitions.game.utility import flow
from learnlaws.exact.finite import dot, each, least, total
from learnlaws.exact.numbers import ZERO, Number
from learnlaws.laws.cases.games import (
    any_small_game,
    small_games,
    solvable,
    with_profile,
    with_two_profiles,
)
from learnlaws.laws.game import Regrets, Utility
from learnlaws.laws.law import Sides, law
from learnlaws.solvers.game import Equilibrium, solve

Solver: TypeAlias = Callable[[Game], Equilibrium]

STAKES = "a, b and Δ are positive"


@law(
    "equilibrium.zero-sum",
    with_two_profiles(any_small_game),
    about=classifier_utility,
    assumes=STAKES,
    proved="any number of instances and any mixed strategies; with costly measuring, 2 instances "
    "and 3 trees, where every mass and chance is positive",
)
def zero_sum(classifier_utility: Utility, case: tuple[Game, Profile, Profile]) -> Sides:
    """U_C/a + U_A/Δ is a term in C alone plus a term in A alone: swapping partners keeps a sum."""
    game, first, second = case

    def joint(classifier: Profile, adversary: Profile) -> Number:
        profile = replace(classifier, play=adversary.play)
        u_c, u_a = classifier_utility(game, profile), adversary_utility(game, profile)
        return u_c / game.a + u_a / game.delta

    return Sides(
        joint(first, first) + joint(second, second), joint(first, second) + joint(second, first)
    )


@law(
    "equilibrium.duality",
    with_profile(small_games(measuring=False)),
    about=regrets,
    assumes=f"{STAKES}, and measuring is free",
    proved="with free measuring, any number of instances and any profile, and that complementary "
    "slackness makes both regrets 0; that such a profile exists is LP duality, on trust",
)
def duality(regrets: Regrets, case: tuple[Game, Profile]) -> Sides:
    """The regrets, over a and over Δ, add up to the flow's cost less the value of the prices."""
    game, profile = case
    classifier, adversary = regrets(game, profile)
    gap = flow_cost(game, profile) - price_value(game, profile)
    return Sides(classifier / game.a + adversary / game.delta, gap)


def capacity(game: Game, x: Instance) -> Number:
    """(b/a) P(x,-): the positive mass that x absorbs at no cost."""
    return game.b / game.a * game.negative[x]


def flow_cost(game: Game, profile: Profile) -> Number:
    """Σ z(x, x') W(x, x')/Δ + Σ max(0, m(x) - capacity(x))."""
    m = arrivals(game, profile)

    def at(x: Instance) -> Number:
        z = flow(game, profile, x)
        moving = dot(z.values(), each(lambda to: game.cost(x, to), z))
        return moving / game.delta + max(ZERO, m[x] - capacity(game, x))

    return total(each(at, game.positive))


def price_value(game: Game, profile: Profile) -> Number:
    """Σ P(x,+) min over x' of (q(x') + W(x, x')/Δ) - Σ q(x) capacity(x)."""

    def at(x: Instance) -> Number:
        least_price = least_loss(game, profile, x) / game.delta
        return game.positive[x] * least_price - profile.flag[x] * capacity(game, x)

    return total(each(at, game.positive))


def loss(game: Game, profile: Profile, x: Instance, to: Instance) -> Number:
    """Δ q(x') + W(x, x')."""
    return game.delta * profile.flag[to] + game.cost(x, to)


def least_loss(game: Game, profile: Profile, x: Instance) -> Number:
    """min over x' of Δ q(x') + W(x, x')."""
    return least(each(lambda to: loss(game, profile, x, to), game.options(x)))


@law("equilibrium.zero-regret", solvable(any_small_game), about=solve, assumes=STAKES)
def zero_regret(solve: Solver, game: Game) -> Sides:
    """The solver's answer leaves neither player any regret."""
    profile = solve(game).profile
    return Sides(regrets(game, profile), (0, 0))


@law("equilibrium.no-deviation", solvable(any_small_game), about=solve, assumes=STAKES)
def no_deviation(solve: Solver, game: Game) -> Sides:
    """Against the solver's answer, each player's best pure strategy earns the reported utility."""
    found, form = solve(game), normal_form(game)
    theirs = [replace(pure(game, c, {}), play=found.profile.play) for c in form.classifiers]
    plays = [pure(game, form.classifiers[0], sent).play for sent in form.adversaries]
    best = (
        max(classifier_utility(game, profile) for profile in theirs),
        max(adversary_utility(game, replace(found.profile, play=play)) for play in plays),
    )
    return Sides(best, (found.classifier_utility, found.adversary_utility))
