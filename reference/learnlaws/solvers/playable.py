"""`check_profile`, with a quick way through for a profile that can be played."""

from collections.abc import Collection
from fractions import Fraction

from learnlaws.definitions.game import Game, Profile, check_profile, walk
from learnlaws.exact.numbers import ONE, Number
from learnlaws.solvers.whole import scaled


def check_playable(game: Game, profile: Profile) -> None:
    """Raise the ValueError of `check_profile` unless both strategies can be played."""
    if not (_has_flags(game, profile) and _has_plays(game, profile) and _has_trees(game, profile)):
        check_profile(game, profile)


def _has_flags(game: Game, profile: Profile) -> bool:
    return profile.flag.keys() == game.positive.keys() and all(
        type(q) is Fraction and 0 <= q.numerator <= q.denominator
        for q in {id(q): q for q in profile.flag.values()}.values()
    )


def _has_plays(game: Game, profile: Profile) -> bool:
    if not profile.play.keys() <= game.positive.keys():
        return False
    for x, play in profile.play.items():
        for to, chance in play.items():
            if to != x and to not in game.moves[x] and chance:
                return False
        if not _is_mixture(play.values()) and (play or game.positive[x]):
            return False
    return not any(mass for x, mass in game.positive.items() if x not in profile.play)


def _has_trees(game: Game, profile: Profile) -> bool:
    if not game.measuring_costs:
        return True
    if not _is_mixture(profile.trees.values()):
        return False
    chances, scale = scaled(profile.trees.values())
    drawn = list(zip(profile.trees, chances, strict=True))
    return all(
        sum(p for tree, p in drawn if walk(tree, game.features[x])[0]) == scale * profile.flag[x]
        for x in game.positive
    )


def _is_mixture(chances: Collection[Number]) -> bool:
    top, bottom = 0, 1
    for chance in chances:
        if chance is ONE:
            top += bottom
            continue
        if type(chance) is not Fraction:
            return False
        n, d = chance.as_integer_ratio()
        if n < 0:
            return False
        if bottom % d:
            top, bottom = top * d, bottom * d
        top += n * (bottom // d)
    return top == bottom
