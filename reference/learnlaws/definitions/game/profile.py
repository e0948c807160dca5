"""Strategies, pure and mixed."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias, cast

from learnlaws.definitions.game.rules import Game, Instance, K, M, X
from learnlaws.definitions.game.trees import Measure, Tree, walk
from learnlaws.exact.collections import mapped, numbers_by_key, set_of
from learnlaws.exact.finite import Symbolic, entry, table, total
from learnlaws.exact.numbers import ONE, ZERO, Number, NumberLike

Classifier: TypeAlias = frozenset[Instance] | Tree
"""A pure C: the set of flagged instances or, where measuring is costly, a decision tree."""

Adversary: TypeAlias = Mapping[Instance, Instance]
"""A pure A: what each positive instance becomes. One that is left out stays."""


@dataclass(frozen=True)
class Profile:
    """A mixed strategy for each player.

    `flag[x]` is the chance that x is flagged. `play[x][x']` is the chance that a positive x is
    sent as x', staying included; an x with no positive mass may be left out. Where measuring is
    costly, `trees` gives the chance of each decision tree, and `flag` is `flag_chances` of it.

    >>> Profile(flag={"x": 1, "z": 0.75}, play={"x": {"x": 0.5, "z": 0.5}}).play["x"]
    {'x': Fraction(1, 2), 'z': Fraction(1, 2)}
    """

    flag: Mapping[Instance, Number]
    play: Mapping[Instance, Mapping[Instance, Number]]
    trees: Mapping[Tree, Number]

    def __init__(
        self,
        flag: Mapping[X, NumberLike],
        play: Mapping[K, Mapping[M, NumberLike]],
        trees: Mapping[Tree, NumberLike] | None = None,
    ) -> None:
        rows = mapped(play, "`play`")
        vars(self).update(
            flag=numbers_by_key(flag, "`flag`"),
            play=table(lambda x: numbers_by_key(rows[x], "a row of `play`"), rows),
            trees=numbers_by_key({} if trees is None else trees, "`trees`"),
        )


def as_classifier(classifier: Classifier) -> Classifier:
    """A tree as it is, and flagged instances as a set that can be read twice."""
    if isinstance(classifier, Measure | bool):
        return classifier
    return set_of(classifier, "flagged instances")


def classify(game: Game, classifier: Classifier, x: Instance) -> tuple[bool, Number]:
    """Whether C flags x, and Σ V_i over the features X_C(x) that it reads to decide."""
    if not isinstance(classifier, Measure | bool):
        if game.measuring_costs:
            raise ValueError("measuring is costly, so the classifier must be a decision tree")
        return x in set_of(classifier, "flagged instances"), ZERO
    flagged, read = walk(classifier, game.features.get(x, {}))
    return flagged, total(game.measuring_costs.get(name, ZERO) for name in read)


def flag_chances(game: Game, trees: Mapping[Tree, Number]) -> dict[Instance, Number]:
    """q(x) = the chance of drawing a tree that flags x."""
    return {
        x: total(chance for tree, chance in trees.items() if walk(tree, game.features[x])[0])
        for x in game.instances
    }


def pure(game: Game, classifier: Classifier, adversary: Mapping[X, Instance]) -> Profile:
    """The profile in which each player is sure to play this strategy.

    >>> from learnlaws.definitions.game import DISGUISE
    >>> pure(DISGUISE, frozenset({"plain"}), {"plain": "disguised"}).play["plain"]
    {'disguised': Fraction(1, 1)}
    """
    # Keys of a narrower type can be looked up all the same.
    sent = cast(Adversary, mapped(adversary, "the adversary"))
    classifier = as_classifier(classifier)
    return Profile(
        flag=table(lambda x: ONE if classify(game, classifier, x)[0] else ZERO, game.positive),
        play=table(lambda x: entry(sent.get(x, x), ONE), game.positive),
        trees={classifier: ONE}
        if game.measuring_costs and isinstance(classifier, Measure | bool)
        else {},
    )


def check_profile(game: Game, profile: Profile) -> None:
    """Raise a ValueError unless both strategies can be played in this game."""
    if isinstance(profile.flag, Symbolic):
        return  # A proof for every size assumes it.
    for x in (*profile.flag, *profile.play):
        if x not in game.positive:
            raise ValueError(f"the profile names {x!r}, which is not an instance")
    for x, mass in game.positive.items():
        if x not in profile.flag:
            raise ValueError(f"the profile gives no chance of flagging {x!r}")
        if not _is_probability(profile.flag[x]):
            raise ValueError(f"the chance of flagging {x!r} is {profile.flag[x]}, outside 0 to 1")
        play = profile.play.get(x, {})
        for to, chance in play.items():
            if to != x and to not in game.moves[x] and chance:
                raise ValueError(f"the profile sends {x!r} as {to!r}, which is not a move")
        if (play or mass) and not _is_mixture(play):
            raise ValueError(f"the chances of what {x!r} is sent as must be ≥ 0 and add up to 1")
    if game.measuring_costs:
        if not _is_mixture(profile.trees):
            raise ValueError("measuring is costly, so it takes trees whose chances add up to 1")
        for x, chance in flag_chances(game, profile.trees).items():
            if chance != profile.flag[x]:
                raise ValueError(f"the trees flag {x!r} with chance {chance}, unlike `flag`")


def _is_probability(p: Number) -> bool:
    """The range of a symbol is left to the proof that uses it."""
    return not isinstance(p, Fraction) or 0 <= p.numerator <= p.denominator


def _is_mixture(chances: Mapping[K, Number]) -> bool:
    each = list(chances.values())
    return each == [ONE] or (all(map(_is_probability, each)) and total(each) == 1)
