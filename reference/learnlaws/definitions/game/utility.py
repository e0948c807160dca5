"""What each player earns.

    U_C = Σ P(x,y) [ u_C(C(A(x)), y) - Σ_{i in X_C(x)} V_i ]
    U_A = Σ P(x,y) [ u_A(C(A(x)), y) - W(x, A(x)) ]

A changes positive instances only. Measuring is charged on x, not on A(x).
"""

from collections.abc import Iterable, Iterator, Mapping

from learnlaws.definitions.arithmetic import ZERO, Number
from learnlaws.definitions.game.profile import Classifier, Profile, classify
from learnlaws.definitions.game.rules import Game, Instance, Utilities, X
from learnlaws.definitions.whole import total


def classifier_utility(game: Game, profile: Profile) -> Number:
    """U_C, in expectation over both mixed strategies.

    >>> from learnlaws.definitions.game import DISGUISE, pure
    >>> caught = pure(DISGUISE, frozenset({"plain"}), {})
    >>> classifier_utility(DISGUISE, caught), adversary_utility(DISGUISE, caught)
    (Fraction(4, 5), Fraction(0, 1))
    """
    return _of_verdicts(game.classifier, game, profile) - measuring_cost(game, profile)


def adversary_utility(game: Game, profile: Profile) -> Number:
    """U_A, in expectation over both mixed strategies."""
    return _of_verdicts(game.adversary, game, profile) - moving_cost(game, profile)


def utilities_on(
    game: Game, classifier: Classifier, adversary: Mapping[X, X], tests: Iterable[tuple[X, int]]
) -> tuple[Number, Number]:
    """U_C and U_A on a test set of pairs (x, y): the mean of each bracket. P plays no part.

    >>> from learnlaws.definitions.game import DISGUISE
    >>> tests = [("plain", +1), ("plain", -1)]
    >>> utilities_on(DISGUISE, frozenset({"plain"}), {"plain": "disguised"}, tests)
    (Fraction(-1, 1), Fraction(3, 2))
    """
    tests = list(tests)
    if not tests:
        raise ValueError("the test set is empty")
    u_c = u_a = ZERO
    for x, y in tests:
        sent = adversary.get(x, x) if y == +1 else x
        if x not in game.moves or sent not in game.options(x):
            raise ValueError(f"the game has no way to send {x!r} as {sent!r}")
        predicted = +1 if classify(game, classifier, sent)[0] else -1
        u_c += game.classifier(predicted, y) - classify(game, classifier, x)[1]
        u_a += game.adversary(predicted, y) - game.options(x)[sent]
    return u_c / len(tests), u_a / len(tests)


def arrivals(game: Game, profile: Profile) -> dict[Instance, Number]:
    """m(x') = Σ P(x,+) play(x, x'): the positive mass that arrives at each instance."""
    arrived = dict.fromkeys(game.positive, ZERO)
    for _, to, mass in _flow(game, profile):
        arrived[to] = arrived[to] + mass if arrived[to] else mass
    return arrived


def moving_cost(game: Game, profile: Profile) -> Number:
    """Σ P(x,+) play(x, x') W(x, x')."""
    return total(mass * game.moves[x][to] for x, to, mass in _flow(game, profile) if to != x)


def measuring_cost(game: Game, profile: Profile) -> Number:
    """Σ P(x) Σ_{i in X_C(x)} V_i, in expectation over the trees."""
    return total(
        chance * (game.positive[x] + game.negative[x]) * classify(game, tree, x)[1]
        for tree, chance in profile.trees.items()
        for x in game.instances
    )


def flagged(profile: Profile, amounts: Mapping[Instance, Number]) -> Number:
    """Σ q(x) amounts[x]."""
    return total(amounts[x] if q == 1 else q * amounts[x] for x, q in profile.flag.items() if q)


def _of_verdicts(u: Utilities, game: Game, profile: Profile) -> Number:
    """Σ P(x,y) u(C(A(x)), y): the mass of each of the four outcomes, times its utility."""
    caught = total(
        profile.flag[to] * mass for _, to, mass in _flow(game, profile) if profile.flag[to]
    )
    wronged = flagged(profile, game.negative)
    return (
        caught * u.true_positive
        + (total(game.positive.values()) - caught) * u.false_negative
        + wronged * u.false_positive
        + (total(game.negative.values()) - wronged) * u.true_negative
    )


def _flow(game: Game, profile: Profile) -> Iterator[tuple[Instance, Instance, Number]]:
    """Each x, x' and P(x,+) play(x, x') that is not 0."""
    for x, mass in game.positive.items():
        if mass:
            for to, chance in profile.play[x].items():
                if chance:
                    yield x, to, mass if chance == 1 else mass * chance
