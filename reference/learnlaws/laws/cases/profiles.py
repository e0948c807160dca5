"""Games too large for a normal form, and profiles in them that are drawn without one."""

from fractions import Fraction
from random import Random

from hypothesis import strategies as st

from learnlaws.definitions.game import (
    FLAG,
    PASS,
    Game,
    Instance,
    Measure,
    Profile,
    Tree,
    Utilities,
    flag_chances,
)
from learnlaws.definitions.game.trees import split

seeded = st.integers(0, 2**32).map(Random)


def amount(r: Random) -> Fraction:
    """Often 0, and often equal to another."""
    return Fraction(r.choice([0, 1, 1, 2, r.randrange(20)]), r.choice([1, 1, 2, 3, 7]))


def any_game(r: Random, measuring: bool) -> Game:
    """Up to six instances, some of them empty, with utilities of any sign."""
    names = "abcdef"[: r.randint(1, 6)]

    def utilities() -> Utilities:
        outcomes = "true_positive", "false_negative", "true_negative", "false_positive"
        return Utilities(**{outcome: amount(r) - amount(r) for outcome in outcomes})

    return Game(
        {x: amount(r) for x in names},
        {x: amount(r) for x in names} | {r.choice(names): 1 + amount(r)},
        utilities(),
        utilities(),
        {x: {to: amount(r) for to in names if to != x and r.random() < 0.5} for x in names},
        {x: {name: r.randrange(3) for name in "fgh"} for x in names} if measuring else None,
        {name: amount(r) / 10 for name in "fgh"} if measuring else None,
    )


def any_profile(r: Random, game: Game) -> Profile:
    """Chances of 0 and 1 are common, and an instance with no positive mass may have no play."""

    def chances(count: int) -> list[Fraction]:
        weights = [amount(r) for _ in range(count)]
        weights[r.randrange(count)] += 1
        return [weight / sum(weights) for weight in weights]

    def tree(group: tuple[Instance, ...], depth: int) -> Tree:
        if not depth or r.random() < 0.3:
            return r.choice([FLAG, PASS])
        name = r.choice(list(game.measuring_costs))  # It may be one that was read before.
        parts = split(game, group, name).items()
        return Measure(name, tuple((value, tree(part, depth - 1)) for value, part in parts))

    play = {
        x: dict(zip(game.options(x), chances(len(game.options(x))), strict=True))
        for x, mass in game.positive.items()
        if mass or r.random() < 0.5
    }
    if not game.measuring_costs:
        return Profile({x: chances(2)[0] for x in game.instances}, play)
    drawn = list(dict.fromkeys(tree(tuple(game.instances), 3) for _ in range(3)))
    trees = dict(zip(drawn, chances(len(drawn)), strict=True))
    return Profile(flag_chances(game, trees), play, trees)


@st.composite
def any_play(draw: st.DrawFn) -> tuple[Game, Profile]:
    """A game, with or without measuring costs, and any profile."""
    r = draw(seeded)
    game = any_game(r, measuring=draw(st.booleans()))
    return game, any_profile(r, game)
