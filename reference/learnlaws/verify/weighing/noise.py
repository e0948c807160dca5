"""Run a subject against itself: a gap that a harmless change can close is no fault."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random

from learnlaws.laws.rows import Rows
from learnlaws.verify.weighing.answers import FAILS, Answer, Gap, distance
from learnlaws.verify.weighing.asker import Ask


@dataclass(frozen=True)
class Side:
    """One side of a law: a table, and who answers for it."""

    ask: Ask
    rows: Rows
    _answers: dict[int, Answer] = field(default_factory=dict)

    def answer(self, draw: int = 0) -> Answer:
        if draw not in self._answers:
            self._answers[draw] = self.ask(self.rows, draw)
        return self._answers[draw]


@dataclass(frozen=True)
class Shakes:
    """The harmless changes to try.

    `weights` jitters the weights, which breaks ties. `values` stretches all quantities by a
    hair, and `scale` all weights, which changes every rounding but breaks no tie. `order` shuffles
    the rows, and `seed` reseeds.
    """

    weights: bool = False
    values: bool = False
    scale: bool = False
    order: bool = False
    seed: bool = False


def is_unsteady(sides: Sequence[Side], gap: Gap, shakes: Shakes, times: int) -> bool:
    """Whether shaking one of the sides ever moves it by a tenth of the gap."""
    return any(_moves(side, gap, shakes, turn) for turn in range(times) for side in sides)


def _moves(side: Side, gap: Gap, shakes: Shakes, turn: int) -> bool:
    random, before = Random(turn), side.rows
    # Every third turn spares the weights, so that an unweighted side is shaken as it is.
    if shakes.weights and (turn % 3 != 2 or shakes == Shakes(weights=True)):
        before = before.weighted(before.row_weights)
        size = 10.0 ** -random.choice((5, 6, 7))
        after = before.weighted(w * (1 + size * random.random()) for w in before.row_weights)
    elif shakes.scale and turn % 2:
        before = before.weighted(before.row_weights)
        after = replace(before, factor=1 + 1e-9 * random.random())
    else:
        after = before
    if shakes.values:
        after = after.stretched(1 + 1e-6 * random.random())
    if shakes.order:
        after = after.take(random.sample(range(len(after)), len(after)))
    old, new = side.ask(before, 0), side.ask(after, turn + 1 if shakes.seed else 0)
    if gap.feature != FAILS and (old.failure or new.failure):
        # Refusing ragged numbers is its right; falling over on them shows a knife's edge.
        return any(f and f.sort in ("faulted", "undefined") for f in (old.failure, new.failure))
    moved = distance(old.at(gap.feature), new.at(gap.feature))
    return moved >= min(gap.absolute, 1e300) / 10
