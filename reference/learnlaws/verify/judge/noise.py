"""Perturb a subject's input: a gap that a harmless change can produce is not a fault."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from typing import TypeAlias

from learnlaws.verify.judge.answers import FAILS, Answer, Gap, distance, gaps

CLEAR_FACTOR = 10
"""A gap is clearly above the noise if it is this many times as large."""
SMALL_GAP = 1e-3
"""A relative gap up to this is not called a tie, as jitter alone is as large. It may be a fault."""


@dataclass(frozen=True)
class Trial:
    """How to perturb the subject's calls. The default leaves them unchanged.

    `draw` selects the seeds. `tightening` is how many times the solver's tolerance is tightened.
    The rest is a perturbation of relative `size`, in the numbered `direction`:

    stretch: scale all values by one factor and all weights by another. This changes every rounding
    error and breaks no tie. With `weights_only`, the values are left alone.
    jitter: perturb each weight independently.
    shuffle: reorder the rows.
    repeat: pass the whole table 2 * direction + 1 times.
    """

    draw: int = 0
    tightening: int = 0
    size: float = 0
    direction: int = 0
    stretch: bool = False
    jitter: bool = False
    shuffle: bool = False
    repeat: bool = False
    weights_only: bool = False


Measure: TypeAlias = Callable[[Trial], tuple[Answer, Answer]]
"""Returns the two sides of one case under a trial."""

STRETCH = Trial(stretch=True)
JITTER = Trial(stretch=True, jitter=True)
WEIGHT_JITTER = replace(JITTER, weights_only=True)
SHUFFLE = Trial(shuffle=True)
SMALL_STEP = 2.0**-20
DIRECTIONS = 24
STEPS_ALONG = 60


def step_size(gap: Gap, direction: int) -> float:
    """Alternate between the largest step whose curvature cannot explain the gap, and a tiny one.

    A large step reveals coarse rounding, and a small one avoids real thresholds. Both are powers of
    two, so that a stretch can keep sums of integer weights exact.
    """
    size = (
        min(max(math.sqrt(gap.relative) / 30, SMALL_STEP), 1e-3)
        if direction % 4 < 2
        else SMALL_STEP
    )
    return 2.0 ** round(math.log2(size))


def moves(
    measure: Measure,
    gap: Gap,
    change: Trial,
    direction: int,
    *,
    reseed: bool = False,
    any_move: bool = False,
) -> bool:
    """True if this change moves a side by about the gap, beyond its linear response.

    The sides are measured at 0, 1 and 3 steps. The residual from a straight line is noise:
    rounding, a tie, or a solver's path. Leaving a special-case branch of the code is not noise,
    unless `any_move` is set.
    """
    start = replace(change, direction=direction)
    step = replace(start, size=step_size(gap, direction), draw=direction + 1 if reseed else 0)
    enough = min(gap.size, 1e300) / CLEAR_FACTOR
    for side, (before, after) in enumerate(zip(measure(start), measure(step), strict=True)):
        if gap.feature != FAILS and (failure := before.failure or after.failure):
            # A subject may reject such input. NaN or a crash on it means that the case is unstable.
            if failure.category in ("undefined", "crashed"):
                return True
            continue
        f0, f1 = before.at(gap.feature), after.at(gap.feature)
        if (moved := distance(f0, f1)) < enough:
            continue
        if f0 is not None and f1 is not None and math.isfinite(moved):
            f3 = measure(replace(step, size=3 * step.size))[side].at(gap.feature)
            if distance(f3, f0 + 3 * (f1 - f0)) < enough:
                continue
        if any_move or not change.stretch or not _is_special_case(measure, side, gap, step):
            return True
    return False


def _is_special_case(measure: Measure, side: int, gap: Gap, step: Trial) -> bool:
    """True if every perturbation leads to the same other answer. Noise would scatter.

    The input then takes a special branch of the code, as equal weights may.
    """
    enough = min(gap.size, 1e300) / CLEAR_FACTOR
    start = measure(replace(step, size=0, draw=0))[side].at(gap.feature)

    def is_same_in_every_direction(size: float) -> bool:
        first = measure(replace(step, size=size))
        if distance(start, first[side].at(gap.feature)) < enough:
            return False
        directions = chain([step.direction], range(step.direction % 2, 2 * DIRECTIONS, 2))
        for n, direction in enumerate(directions):
            other = measure(replace(step, direction=direction, size=size * (-1) ** (n + 1), draw=0))
            if distance(first[side].at(gap.feature), other[side].at(gap.feature)) >= enough:
                return False
            for each in gaps(first[side], other[side]):
                # One entry may agree by chance; and near a pole, all are far below the gap.
                is_beside = each.feature.key.output == gap.feature.key.output
                if (is_beside and each.size >= enough) or each.relative > 1 / CLEAR_FACTOR:
                    return False
        return True

    # The linear response to a large step may hide this, and a small step may stay in the branch.
    return any(map(is_same_in_every_direction, dict.fromkeys([step.size, SMALL_STEP])))


def flips_when_repeated(measure: Measure, gap: Gap) -> bool:
    """True if a side jumps back and forth as the table is repeated 1, 3, 5, ... times.

    A sum of N terms 1/N rounds the same way under any stretch, but erratically as N grows. A bug at
    the last row, or past some number of rows, moves a side only once. One that depends on the
    parity of N never does.
    """
    flips = [0, 0]
    repeated = (measure(Trial(direction=n, repeat=True)) for n in range(DIRECTIONS))
    for before, after in pairwise(repeated):
        for side, moved in enumerate(_distances(before, after, gap)):
            flips[side] += moved >= gap.size / CLEAR_FACTOR
        if max(flips) >= 2:
            return True
    return False


def is_value_on_threshold(measure: Measure, gap: Gap) -> bool:
    """True if both sides respond smoothly to the weights, so that no weighted sum is at a tie.

    If a stretch then moves a side, it has only taken a value off a threshold, as when one side uses
    > and the other >=. That is not rounding.
    """
    starts = (replace(WEIGHT_JITTER, direction=direction) for direction in range(DIRECTIONS))
    responds = False
    for start in starts:
        moved = max(_distances(measure(start), measure(replace(start, size=SMALL_STEP)), gap))
        if moved >= gap.size / CLEAR_FACTOR:
            return False
        responds |= moved > 0
    return responds


def _distances(before: Sequence[Answer], after: Sequence[Answer], gap: Gap) -> Iterator[float]:
    return map(distance, *([side.at(gap.feature) for side in sides] for sides in (before, after)))


def closes_when_tightened(
    measure: Callable[[int], tuple[float | None, float | None]], gap: Gap, times: int
) -> bool:
    """True if the gap is solver tolerance. `measure` returns both sides at a tightening.

    It is if it closes, or if the answers still move at the tightest setting. A side that moves away
    from a stationary one is not converging to it, as with more rounds of boosting.
    """
    before, is_moving = measure(0), False
    for tightening in range(1, 3 if gap.relative <= SMALL_GAP else times + 1):
        after = measure(tightening)
        if None in after:
            return False
        if distance(*after) <= gap.size / CLEAR_FACTOR:
            return True
        least, most = sorted(map(distance, before, after))
        is_moving = most >= gap.size / CLEAR_FACTOR
        recedes = not least and distance(*after) > distance(*before)
        # A small gap may be below even the tightened tolerance, and so not move yet.
        if (recedes or not is_moving) and gap.relative > SMALL_GAP:
            return False
        before = after
    return is_moving


def jumps_along(along: Callable[[int], tuple[Answer, Answer]], gap: Gap) -> bool:
    """True if the gap jumps while the answer changes smoothly.

    A solver's error is a sawtooth: it drops with each extra iteration. The error of a wrong formula
    changes as smoothly as the answer does.
    """
    answers: list[float] = []
    apart: list[float] = []
    for step in range(STEPS_ALONG):
        left, right = (side.at(gap.feature) for side in along(step))
        if left is None or right is None:
            return False
        answers, apart = [*answers[-2:], right], [*apart[-2:], left - right]
        if len(apart) == 3:
            jump = _second_difference(apart) / max(gap.size, *map(abs, apart))
            if (
                jump >= 1 / CLEAR_FACTOR
                and jump > CLEAR_FACTOR * _second_difference(answers) / gap.scale
            ):
                return True
    return False


def _second_difference(values: list[float]) -> float:
    return abs(values[0] - 2 * values[1] + values[2])
