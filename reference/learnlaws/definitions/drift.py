"""Repeated play, and how an adversary differs from a world that merely changes."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from learnlaws.definitions.distribution import Distribution
from learnlaws.definitions.game import (
    Game,
    Instance,
    adversary_best_response,
    arrivals,
    classifier_best_response,
    pure,
)
from learnlaws.definitions.game.profile import Adversary, Classifier
from learnlaws.definitions.game.trees import PASS
from learnlaws.exact.collections import listed

Environment: TypeAlias = Callable[[int, Classifier], Distribution[tuple[Instance, int]]]
"""(time, the deployed classifier) -> the distribution of pairs (x, y) that it then meets."""


class Round(NamedTuple):
    """The two best responses of one round."""

    classifier: Classifier
    adversary: Adversary


def repeated_play(game: Game) -> Iterator[Round]:
    """For ever: C_t is a best response to A_(t-1), and A_t to C_t. At first no one disguises.

    >>> from itertools import islice
    >>> from learnlaws.definitions.game import DISGUISE
    >>> [(set(c), a["plain"]) for c, a in islice(repeated_play(DISGUISE), 3)]
    [({'plain'}, 'disguised'), ({'disguised'}, 'plain'), ({'plain'}, 'disguised')]
    """
    classifier: Classifier = PASS
    adversary: Adversary = {}
    while True:
        classifier = classifier_best_response(game, pure(game, classifier, adversary))
        adversary = adversary_best_response(game, pure(game, classifier, adversary))
        yield Round(classifier, adversary)


def answering(game: Game) -> Environment:
    """The environment in which the adversary plays a best response to whatever is deployed."""

    def environment(time: int, deployed: Classifier) -> Distribution[tuple[Instance, int]]:
        answer = adversary_best_response(game, pure(game, deployed, {}))
        positive = arrivals(game, pure(game, deployed, answer))
        sides = (+1, positive), (-1, game.negative)
        return Distribution({(x, y): mass for y, side in sides for x, mass in side.items()})

    return environment


def nature(
    environment: Environment, times: Sequence[int], classifiers: Sequence[Classifier]
) -> Literal["stationary", "concept drift", "adversarial"]:
    """What the environment depends on, over these times and classifiers.

    It is adversarial if it depends on the classifier, shows concept drift if it depends on time
    alone, and is stationary if it depends on neither.

    >>> from learnlaws.definitions.game import DISGUISE
    >>> nature(answering(DISGUISE), range(2), [frozenset(), frozenset({"plain"})])
    'adversarial'
    """
    times, classifiers = listed(times, "the times"), listed(classifiers, "the classifiers")
    if not times or not classifiers:
        raise ValueError("an environment is judged on at least one time and one classifier")
    met = [{environment(time, deployed) for deployed in classifiers} for time in times]
    if any(len(at_once) > 1 for at_once in met):
        return "adversarial"
    return "stationary" if all(at_once == met[0] for at_once in met) else "concept drift"
