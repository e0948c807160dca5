"""Laws of repeated play, and those that tell an adversary from concept drift."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise, product
from typing import TypeAlias

from learnlaws.definitions.drift import Environment, Round, answering, nature, repeated_play
from learnlaws.definitions.game import (
    Game,
    adversary_best_response,
    classifier_utility,
    is_equilibrium,
    pure,
)
from learnlaws.definitions.game.profile import Classifier
from learnlaws.laws.cases.attacks import (
    DEPLOYED,
    TIMES,
    WORLDS,
    Attacked,
    EnvironmentTable,
    attacks,
    environments,
)
from learnlaws.laws.cases.games import any_small_game
from learnlaws.laws.law import Sides, law

Answering: TypeAlias = Callable[[Game], Environment]
Nature: TypeAlias = Callable[[Environment, Sequence[int], Sequence[Classifier]], str]
RepeatedPlay: TypeAlias = Callable[[Game], Iterator[Round]]


@law("drift.answered", attacks(), about=answering, assumes="measuring is free")
def answered(answering: Answering, case: Attacked) -> Sides:
    """In the answering environment, a classifier earns its U_C against the best response."""
    game, flagged = case.game, frozenset(filter(case.model.flags, case.instances))
    met = answering(game)(0, flagged)
    earned = met.expect(lambda pair: game.classifier(+1 if pair[0] in flagged else -1, pair[1]))
    answer = adversary_best_response(game, pure(game, flagged, {}))
    return Sides(earned, classifier_utility(game, pure(game, flagged, answer)))


@law("drift.no-schedule", environments, about=nature)
def no_schedule(nature: Nature, table: EnvironmentTable) -> Sides:
    """An environment is adversarial iff no sequence of distributions fixed in advance gives it."""
    scheduled = any(
        all(schedule[time] == met for (time, _), met in table.items())
        for schedule in product(WORLDS, repeat=len(TIMES))
    )
    found = nature(lambda time, deployed: table[time, deployed], TIMES, DEPLOYED)
    return Sides(found == "adversarial", not scheduled)


@law(
    "play.rests-at-equilibrium",
    attacks().map(lambda case: case.game) | any_small_game,
    about=repeated_play,
)
def rests_at_equilibrium(repeated_play: RepeatedPlay, game: Game) -> Sides:
    """Repeated play can rest only at a pure equilibrium, so without one it cycles for ever."""
    rests = [now for now, then in pairwise(islice(repeated_play(game), 4)) if now == then]
    return Sides([now for now in rests if not is_equilibrium(game, pure(game, *now))], [])
