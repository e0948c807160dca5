"""Laws of the adversarial classification game: definitions against brute force, and fast forms."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from hypothesis import strategies as st

from learnlaws.definitions import matrix_game
from learnlaws.definitions.costs import Costs
from learnlaws.definitions.distribution import Distribution, empirical
from learnlaws.definitions.game import (
    Game,
    Instance,
    Profile,
    adversary_best_response,
    adversary_utility,
    classifier_best_response,
    classifier_utility,
    pure,
    regrets,
    utilities_on,
)
from learnlaws.definitions.game.profile import Adversary, Classifier, classify
from learnlaws.definitions.ideal import ideal
from learnlaws.definitions.risk import Sample
from learnlaws.exact.numbers import Number
from learnlaws.laws.cases import strategies as some
from learnlaws.laws.cases.games import (
    Mixed,
    PurePlay,
    any_small_game,
    mixed_play,
    pure_play_on_tests,
    small_games,
)
from learnlaws.laws.law import Sides, law
from learnlaws.solvers import regrets as fast

Utility: TypeAlias = Callable[[Game, Profile], Number]
UtilitiesOn: TypeAlias = Callable[
    [Game, Classifier, Adversary, Sample[Instance, int]], tuple[Number, Number]
]
Regrets: TypeAlias = Callable[[Game, Profile], tuple[Number, Number]]
BestClassifier: TypeAlias = Callable[[Game, Profile], Classifier]
BestAdversary: TypeAlias = Callable[[Game, Profile], Adversary]


@law(
    "game.test-set",
    pure_play_on_tests(),
    about=utilities_on,
    proved="up to 3 tests on 2 instances, for any utilities and costs and every pure profile",
)
def on_tests_is_empirical(utilities_on: UtilitiesOn, case: PurePlay) -> Sides:
    """The utilities on a test set are the expected ones under its empirical distribution."""
    game, classifier, adversary, tests = case
    share = empirical(tests)
    positive, negative = ({x: share((x, y)) for x in game.instances} for y in (+1, -1))
    rules = game.classifier, game.adversary, game.moves, game.features, game.measuring_costs
    seen = Game(positive, negative, *rules)
    profile = pure(seen, classifier, adversary)
    return Sides(
        utilities_on(game, classifier, adversary, tests),
        (classifier_utility(seen, profile), adversary_utility(seen, profile)),
    )


@law("game.mixed-classifier", mixed_play(any_small_game), about=classifier_utility)
def mixed_classifier(classifier_utility: Utility, case: Mixed) -> Sides:
    """U_C of a mixed profile is the mean of U_C over the pure profiles that it draws."""
    payoffs = matrix_game.payoffs(case.form.A, case.form.B, case.row, case.column)
    return Sides(classifier_utility(case.game, case.profile), payoffs.row)


@law("game.mixed-adversary", mixed_play(any_small_game), about=adversary_utility)
def mixed_adversary(adversary_utility: Utility, case: Mixed) -> Sides:
    """U_A of a mixed profile is the mean of U_A over the pure profiles that it draws."""
    payoffs = matrix_game.payoffs(case.form.A, case.form.B, case.row, case.column)
    return Sides(adversary_utility(case.game, case.profile), payoffs.column)


@law("game.regret", mixed_play(any_small_game), about=regrets)
def regret_in_normal_form(regrets: Regrets, case: Mixed) -> Sides:
    """Each regret is what the best pure deviation in the normal form gains."""
    in_normal_form = matrix_game.regrets(case.form.A, case.form.B, case.row, case.column)
    return Sides(regrets(case.game, case.profile), in_normal_form)


@law("game.best-classifier", mixed_play(any_small_game), about=classifier_best_response)
def best_classifier(best_response: BestClassifier, case: Mixed) -> Sides:
    """No set of flagged instances, and no decision tree, beats the classifier's best response."""
    game, profile = case.game, case.profile

    def earned(classifier: Classifier) -> Number:
        return classifier_utility(game, replace(pure(game, classifier, {}), play=profile.play))

    return Sides(earned(best_response(game, profile)), max(map(earned, case.form.classifiers)))


@law("game.best-adversary", mixed_play(any_small_game), about=adversary_best_response)
def best_adversary(best_response: BestAdversary, case: Mixed) -> Sides:
    """No way of changing the malicious inputs beats the adversary's best response."""
    game, profile = case.game, case.profile

    def earned(adversary: Adversary) -> Number:
        play = pure(game, case.form.classifiers[0], adversary).play
        return adversary_utility(game, replace(profile, play=play))

    return Sides(earned(best_response(game, profile)), max(map(earned, case.form.adversaries)))


@law(
    "game.no-adversary",
    st.tuples(small_games(measuring=False, most_moves=0), some.costs),
    about=classifier_best_response,
    assumes="no moves and free measuring; a false accept costs b, and a false reject costs a",
)
def no_adversary(best_response: BestClassifier, case: tuple[Game, Costs]) -> Sides:
    """With no moves, the classifier's best response is the ideal target for its costs."""
    drawn, costs = case
    right = drawn.classifier
    utilities = replace(
        right,
        false_negative=right.true_positive - costs.false_reject,
        false_positive=right.true_negative - costs.false_accept,
    )
    game = Game(drawn.positive, drawn.negative, utilities, drawn.adversary)
    best = best_response(game, pure(game, frozenset(), {}))
    flagged = {x for x in game.instances if classify(game, best, x)[0]}
    masses = {x: {+1: game.positive[x], -1: game.negative[x]} for x in game.instances}
    not_ideal = [
        x
        for x, labels in masses.items()
        if any(labels.values())
        and (+1 if x in flagged else -1) not in ideal(costs, Distribution(labels))
    ]
    return Sides(not_ideal, [])


@law("game.fast-regrets", mixed_play(any_small_game), about=fast.regrets)
def fast_regrets(fast_form: Regrets, case: Mixed) -> Sides:
    """The regrets that are summed in integers are those of the definition."""
    game, profile = case.game, case.profile
    return Sides(fast_form(game, profile), regrets(game, profile))


@law("game.fast-classifier", mixed_play(any_small_game), about=fast.classifier_utility)
def fast_classifier(fast_form: Utility, case: Mixed) -> Sides:
    """The U_C that is summed in integers is that of the definition."""
    game, profile = case.game, case.profile
    return Sides(fast_form(game, profile), classifier_utility(game, profile))


@law("game.fast-adversary", mixed_play(any_small_game), about=fast.adversary_utility)
def fast_adversary(fast_form: Utility, case: Mixed) -> Sides:
    """The U_A that is summed in integers is that of the definition."""
    game, profile = case.game, case.profile
    return Sides(fast_form(game, profile), adversary_utility(game, profile))
