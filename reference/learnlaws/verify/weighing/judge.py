"""Decide whether the two sides of a law differ by a fault, or only by noise."""

import re
from dataclasses import dataclass, replace

from learnlaws.laws.rows import Rows
from learnlaws.verify.engine import Seen, unanswered
from learnlaws.verify.weighing import chance
from learnlaws.verify.weighing.answers import FAILS, Gap, widest_gap
from learnlaws.verify.weighing.asker import Asker
from learnlaws.verify.weighing.noise import Shakes, Side, is_unsteady

NOISE = Seen("noise", "ties, rounding, chance or a solver's tolerance")
UNCONVERGED = Seen("noise", "a solver that warned that it had not converged")
EMPTY = Seen("empty", "the weights made no difference to the answer")

_ABOUT_WEIGHTS = re.compile(
    "weight|positive|(?<!non-)zero(?!-size)|integer|whole|sum to|^raised AssertionError"
)


@dataclass(frozen=True)
class Fault:
    """A gap that stands. `draws` is above 1 where it is a gap between means over seeds."""

    gap: Gap
    draws: int = 1


@dataclass
class Judge:
    """`draws` is the number of seeds on which each side of a random subject is screened."""

    asker: Asker
    draws: int
    met_chance: bool = False
    _tests: int = 0

    def compare(
        self, left: Side, right: Side, contrast: Rows | None, shakes: Shakes, thorough: bool
    ) -> Seen | Fault:
        """`left` is the case as it was drawn, and `right` its plainer form or the exact answer."""
        sides = left, right
        a, b = left.answer(), right.answer()
        if a.failure or b.failure:
            return self._excuse(left, right, contrast is None) or self._unless_unsteady(
                sides, Fault(Gap(FAILS, 1, 1)), shakes, thorough
            )
        tolerance = self.asker.tolerance(a, b)
        draws = 1
        if widest_gap(a, b).relative > tolerance.same and any(
            widest_gap(side.answer(), side.answer(1)).relative > tolerance.same for side in sides
        ):
            draws, self.met_chance = self.draws, True
        gap = _gap(left, right, draws)
        if gap.relative <= tolerance.same:
            other = contrast and Side(self.asker.ask, contrast)
            mattered = not other or _gap(other, right, draws).relative > tolerance.large / 10
            return Seen("agreed") if mattered else EMPTY
        if gap.relative < tolerance.large:
            return NOISE
        if a.unconverged or b.unconverged:
            return UNCONVERGED
        if draws == 1:
            return self._unless_unsteady(sides, Fault(gap), shakes, thorough)
        # Reordering or reseeding would move a random subject; a tie shows under a fixed seed.
        ties = Shakes(weights=shakes.weights)
        if is_unsteady(sides, gap, ties, 1) or (thorough and not self._confirms(left, right, gap)):
            return NOISE
        return self._unless_unsteady(sides, Fault(gap, draws), ties, thorough)

    def _confirms(self, left: Side, right: Side, gap: Gap) -> bool:
        self._tests += 1
        return self._tests <= chance.TESTS_PER_RUN and chance.is_confirmed(left, right, gap)

    def _unless_unsteady(
        self, sides: tuple[Side, Side], fault: Fault, shakes: Shakes, thorough: bool
    ) -> Seen | Fault:
        failures = [side.answer().failure for side in sides]
        if any(failure and failure.sort == "lost" for failure in failures):
            return fault  # Every further try would cost a time-out.
        if self.asker.whole_weights or not self.asker.weight_keyword:
            shakes = replace(shakes, weights=False, scale=False)
        times = (12 if fault.draws == 1 else max(6, fault.draws)) if thorough else 1
        return NOISE if is_unsteady(sides, fault.gap, shakes, times) else fault

    def _excuse(self, left: Side, right: Side, is_exact: bool) -> Seen | None:
        """Why a side with no answer is not a finding, if it is not."""
        first, second = left.answer().failure, right.answer().failure
        failure = first or second
        assert failure is not None
        outside = unanswered(failure)
        if not first:
            # Plain data that is refused, or has no value, is outside the subject's domain.
            return outside if failure.sort in ("refused", "undefined") else None
        rows = left.rows
        if self.asker.whole_weights and any(weight % 1 for weight in rows.row_weights):
            return outside
        # The definition has an answer, so a function that falls over has no excuse.
        if is_exact and not self.asker.is_fitted and failure.sort in ("faulted", "undefined"):
            return None
        if second or left.ask(rows.unweighted(), 0).failure:
            return outside
        # Class weights are only tried on a subject that has been seen to take them.
        clear = failure.sort == "refused" and _ABOUT_WEIGHTS.search(failure.what)
        return outside if clear and not rows.class_weights else None


def _gap(left: Side, right: Side, draws: int) -> Gap:
    if draws == 1:
        return widest_gap(left.answer(), right.answer())
    lefts, rights = ([side.answer(draw) for draw in range(draws)] for side in (left, right))
    return chance.suspect_gap(lefts, rights)
