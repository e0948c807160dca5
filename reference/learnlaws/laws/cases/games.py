"""Small classification games, and profiles in them. Ties, zeros and free moves are common."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import permutations, product
from typing import NamedTuple, TypeAlias

from hypothesis import strategies as st

from learnlaws.definitions.game import (
    DISGUISE,
    Game,
    Instance,
    NormalForm,
    Profile,
    Utilities,
    mixed,
    normal_form,
)
from learnlaws.definitions.game.profile import Adversary, Classifier
from learnlaws.exact.numbers import Number
from learnlaws.laws.cases import strategies as some

prices = st.sampled_from([Fraction(price) for price in ("1/2", 0, "1/16", 1, 4)])
_low_prices = st.sampled_from([Fraction(price) for price in ("1/16", "1/4", 0)])
any_utilities = st.sampled_from([DISGUISE.classifier, DISGUISE.adversary]) | st.builds(
    Utilities,
    true_positive=some.reals,
    false_negative=some.reals,
    true_negative=some.reals,
    false_positive=some.reals,
)
_kinds = st.sampled_from(list(product((0, 1, 2), (0, 1))))
_price_or_no_move = prices | st.none()


@cache
def _masses(count: int) -> st.SearchStrategy[tuple[int, ...]]:
    return st.tuples(*[st.sampled_from([1, 0, 3, 2, 8])] * count).filter(any)


@st.composite
def small_games(draw: st.DrawFn, measuring: bool, most_moves: int = 3) -> Game:
    """Up to three instances, with utilities of any sign."""
    names = some.INPUTS[: draw(st.sampled_from([2, 3, 2, 3, 1]))]
    values = draw(st.lists(_kinds, min_size=3, max_size=3, unique=draw(st.booleans())))
    features = {x: {"f": f, "g": g} for x, (f, g) in zip(names, values, strict=False)}
    masses = draw(_masses(2 * len(names)))
    moves: dict[str, dict[str, Fraction]] = {x: {} for x in names}
    for x, to in draw(st.permutations(list(permutations(names, 2))))[:most_moves]:
        if (cost := draw(_price_or_no_move)) is not None:
            moves[x][to] = cost
    return Game(
        dict(zip(names, masses[::2], strict=True)),
        dict(zip(names, masses[1::2], strict=True)),
        draw(any_utilities),
        draw(any_utilities),
        moves,
        features if measuring else None,
        {name: draw(prices) for name in "fg"} if measuring else None,
    )


class Mixed(NamedTuple):
    """A game, and a mixed strategy for each player over the strategies of its normal form."""

    game: Game
    form: NormalForm
    row: Sequence[Number | int]
    column: Sequence[Number | int]

    @property
    def profile(self) -> Profile:
        """The same strategies as a profile of the game."""
        return mixed(*self)


@cache
def mixtures(size: int) -> st.SearchStrategy[list[Fraction]]:
    """Mixed strategies over this many pure ones."""
    draws = st.lists(st.sampled_from(range(size)), min_size=1, max_size=4)
    return draws.map(lambda ks: [Fraction(ks.count(k), len(ks)) for k in range(size)])


@st.composite
def mixed_play(draw: st.DrawFn, games: st.SearchStrategy[Game]) -> Mixed:
    """One of these games, with any mixed strategies."""
    game = draw(games)
    form = normal_form(game)
    rows, columns = len(form.classifiers), len(form.adversaries)
    return Mixed(game, form, draw(mixtures(rows)), draw(mixtures(columns)))


PurePlay: TypeAlias = tuple[Game, Classifier, Adversary, list[tuple[Instance, int]]]
"""A game, a pure strategy for each player, and a test set."""


@st.composite
def pure_play_on_tests(draw: st.DrawFn) -> PurePlay:
    """A game, any pure strategies and a test set."""
    game, form, _, _ = draw(mixed_play(any_small_game))
    adversary = {x: draw(st.sampled_from(list(game.options(x)))) for x in game.instances}
    pairs = st.tuples(st.sampled_from(game.instances), some.signs)
    tests = draw(
        some.mostly(
            st.lists(pairs, min_size=4, max_size=6), st.lists(pairs, min_size=1, max_size=3)
        )
    )
    return game, draw(st.sampled_from(form.classifiers)), adversary, tests


any_small_game = small_games(measuring=False) | small_games(measuring=True, most_moves=2)


matrices = st.tuples(*[st.tuples(*[st.integers(0, 1)] * 3)] * 2)


stakes = st.builds(Fraction, st.integers(1, 6), st.sampled_from([1, 2]))


@st.composite
def solvable(draw: st.DrawFn, games: st.SearchStrategy[Game]) -> Game:
    """One of these games, with its utilities moved to where a, b and Δ are positive."""
    game = draw(games)
    u_c, u_a = game.classifier, game.adversary
    classifier = replace(
        u_c,
        false_negative=u_c.true_positive - draw(stakes),
        false_positive=u_c.true_negative - draw(stakes),
    )
    adversary = replace(u_a, false_negative=u_a.true_positive + draw(stakes))
    positive, negative = dict(game.positive), dict(game.negative)
    moves = {x: dict(options) for x, options in game.moves.items()}
    if len(game.instances) > 1 and draw(some.usually):
        # A cheap move from a mostly positive instance to a mostly negative one is worth making.
        x, to, *_ = draw(st.permutations(game.instances))
        positive[x], negative[to] = positive[x] + 1, negative[to] + 1
        moves.setdefault(x, {})[to] = draw(_low_prices)
    measuring = game.features, game.measuring_costs
    return Game(positive, negative, classifier, adversary, moves, *measuring)


def _profiles(game: Game) -> st.SearchStrategy[Profile]:
    return mixed_play(st.just(game)).map(lambda case: case.profile)


def with_profile(games: st.SearchStrategy[Game]) -> st.SearchStrategy[tuple[Game, Profile]]:
    """A solvable game and any profile."""
    return solvable(games).flatmap(lambda game: st.tuples(st.just(game), _profiles(game)))


def with_two_profiles(
    games: st.SearchStrategy[Game],
) -> st.SearchStrategy[tuple[Game, Profile, Profile]]:
    """A solvable game and two different profiles."""
    return solvable(games).flatmap(_two_profiles)


@st.composite
def _two_profiles(draw: st.DrawFn, game: Game) -> tuple[Game, Profile, Profile]:
    """Half of the second is one pure profile that the first plays least, so that they differ."""
    first = draw(mixed_play(st.just(game)))

    def unlike(mix: Sequence[Number | int]) -> list[Fraction]:
        rarest = mix.index(min(mix))
        return [(p + (k == rarest)) / 2 for k, p in enumerate(draw(mixtures(len(mix))))]

    second = first._replace(row=unlike(first.row), column=unlike(first.column))
    return game, first.profile, second.profile
