"""The law of repeated play."""

from collections.abc import Callable, Iterator
from itertools import islice, pairwise
from typing import TypeAlias

from learnlaws.definitions.drift import Round, repeated_play
from learnlaws.definitions.game import Game, is_equilibrium, pure
from learnlaws.laws.cases.attacks import Attacked, attacks
from learnlaws.laws.law import Sides, law

RepeatedPlay: TypeAlias = Callable[[Game], Iterator[Round]]


@law("play.rests-at-equilibrium", attacks(), about=repeated_play)
def rests_at_equilibrium(repeated_play: RepeatedPlay, case: Attacked) -> Sides:
    """Repeated play can rest only at a pure equilibrium, so without one it cycles for ever."""
    game = case.game
    rests = [now for now, then in pairwise(islice(repeated_play(game), 4)) if now == then]
    return Sides([now for now in rests if not is_equilibrium(game, pure(game, *now))], [])
