"""What each player earns. A changes positive instances only, and measuring is charged on x."""

from collections.abc import Callable, Iterable, Mapping

from learnlaws.definitions.game.profile import Classifier, Profile, as_classifier, classify
from learnlaws.definitions.game.rules import Game, Instance, X
from learnlaws.exact.collections import mapped, pairs_in
from learnlaws.exact.finite import dot, each, table, those, total, transposed
from learnlaws.exact.labels import binary_sample
from learnlaws.exact.numbers import Number


def classifier_utility(game: Game, profile: Profile) -> Number:
    """U_C = Σ P(x,y) [ u_C(C(A(x)), y) - Σ_{i in X_C(x)} V_i ], on average over C and A.

    >>> from learnlaws.definitions.game import DISGUISE, pure
    >>> caught = pure(DISGUISE, frozenset({"plain"}), {})
    >>> classifier_utility(DISGUISE, caught), adversary_utility(DISGUISE, caught)
    (Fraction(4, 5), Fraction(0, 1))
    """

    def bracket(x: Instance, sent: Instance, y: int) -> Number:
        return game.classifier.mean(profile.flag[sent], y) - measuring_cost(game, profile, x)

    return _expected(game, profile, bracket)


def adversary_utility(game: Game, profile: Profile) -> Number:
    """U_A = Σ P(x,y) [ u_A(C(A(x)), y) - W(x, A(x)) ], on average over C and A."""

    def bracket(x: Instance, sent: Instance, y: int) -> Number:
        return game.adversary.mean(profile.flag[sent], y) - game.cost(x, sent)

    return _expected(game, profile, bracket)


def utilities_on(
    game: Game, classifier: Classifier, adversary: Mapping[X, X], tests: Iterable[tuple[X, int]]
) -> tuple[Number, Number]:
    """U_C and U_A on a test set of pairs (x, y): the mean of each bracket. P plays no part.

    >>> from learnlaws.definitions.game import DISGUISE
    >>> tests = [("plain", +1), ("plain", -1)]
    >>> utilities_on(DISGUISE, frozenset({"plain"}), {"plain": "disguised"}, tests)
    (Fraction(-1, 1), Fraction(3, 2))
    """
    classifier, changes = as_classifier(classifier), mapped(adversary, "the adversary")

    def brackets(test: tuple[X, int]) -> tuple[Number, Number]:
        x, y = test
        sent = changes.get(x, x) if y == +1 else x
        if x not in game.moves or sent not in game.options(x):
            raise ValueError(f"the game has no way to send {x!r} as {sent!r}")
        predicted = +1 if classify(game, classifier, sent)[0] else -1
        return (
            game.classifier(predicted, y) - classify(game, classifier, x)[1],
            game.adversary(predicted, y) - game.cost(x, sent),
        )

    u_c, u_a = zip(*each(brackets, binary_sample(pairs_in(tests, "the test set"))), strict=True)
    return total(u_c) / len(u_c), total(u_a) / len(u_a)


def flow(game: Game, profile: Profile, x: Instance) -> dict[Instance, Number]:
    """z(x, x') = P(x,+) play(x, x'): the positive mass that x sends as each x'."""
    if game.positive[x] == 0:
        return {}
    play = profile.play[x]
    return table(lambda sent: game.positive[x] * play[sent], those(lambda to: play[to] != 0, play))


def arrivals(game: Game, profile: Profile) -> dict[Instance, Number]:
    """m(x') = Σ_x z(x, x'): the positive mass that arrives at each instance."""
    sources = transposed(table(lambda x: flow(game, profile, x), game.positive))
    return table(lambda to: total(sources[to].values()), game.positive)


def measuring_cost(game: Game, profile: Profile, x: Instance) -> Number:
    """Σ_{i in X_C(x)} V_i, on average over the trees."""
    return dot(profile.trees.values(), each(lambda C: classify(game, C, x)[1], profile.trees))


def _expected(
    game: Game, profile: Profile, bracket: Callable[[Instance, Instance, int], Number]
) -> Number:
    """Σ P(x,y) bracket(x, A(x), y), where A leaves a negative x as it is."""

    def at(x: Instance) -> Number:
        z = flow(game, profile, x)
        positives = dot(z.values(), each(lambda sent: bracket(x, sent, +1), z))
        return positives + game.negative[x] * bracket(x, x, -1)

    return total(each(at, game.positive))
