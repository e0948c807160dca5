"""Decide what one case shows: agreement, a vacuous pass, noise or a fault."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from statistics import fmean
from typing import Literal, TypeAlias

from learnlaws.laws.law import Harmless
from learnlaws.verify.judge import chance
from learnlaws.verify.judge.answers import FAILS, Answer, Gap, gaps
from learnlaws.verify.judge.noise import (
    CLEAR_FACTOR,
    JITTER,
    SHUFFLE,
    SMALL_GAP,
    SMALL_STEP,
    STRETCH,
    WEIGHT_JITTER,
    Measure,
    Trial,
    closes_when_tightened,
    flips_when_repeated,
    is_value_on_threshold,
    jumps_along,
    moves,
)

ROUNDING, TIES, TOLERANCE, CHANCE = "rounding", "ties", "solver tolerance", "chance"
ROW_ORDER = "row order"
FIRST_FRESH_DRAW = 1000
QUICK = 2
"""Two perturbations cover both tie-breaks. They skip tightening, unless it has helped before."""

Control: TypeAlias = Callable[[Trial], Answer]


@dataclass(frozen=True)
class CaseResult:
    """What a case showed, if not a fault. `cause` is tallied, and `detail` is one example.

    agreed: the law held and could have failed; with a cause, it held up to that noise.
    vacuous: the law held, but could not have failed.
    noise: a harmless change can produce the gap.
    undefined: there was nothing to compare.
    lost: the subject hung or died on both sides.
    """

    category: Literal["agreed", "vacuous", "noise", "undefined", "lost"]
    cause: str = ""
    detail: str = ""


VACUOUS = CaseResult("vacuous", "the weights made no difference")
IGNORED = CaseResult("undefined", "its gap was not looked into")


@dataclass(frozen=True)
class Fault:
    """A gap that no harmless change explains.

    For a random subject it is the difference of means, left - right = `shift`, over these `draws`.
    It is then only a suspicion until `Judge.confirm` has tested it on fresh seeds.
    """

    gap: Gap
    draws: range = range(1)
    shift: float = 0


@dataclass(frozen=True)
class JudgeBudget:
    """The perturbations an experiment, the seeds to screen a random subject, and tightenings."""

    directions: int
    draws: int
    tightenings: int


@dataclass
class Judge:
    """The judge of one law on one subject.

    `tests` counts its significance tests. `tolerance` is the largest relative gap that was shown to
    come from a solver tolerance that cannot be set.
    """

    harmless: Harmless
    budget: JudgeBudget
    tests: int = 0
    tolerance: float = 0
    _tightening_helped: bool = False
    _is_random: bool = False

    def judge(
        self,
        sides: Measure,
        control: Control | None = None,
        *,
        at_most: bool = False,
        directions: int | None = None,
        ignoring: float = 0,
    ) -> CaseResult | Fault:
        """Judge one case. `control` must differ from the right side, or the case is vacuous.

        With `at_most`, only left above right is a gap. `directions` overrides the number of
        perturbations. A relative gap below `ignoring` is not judged at all.
        """
        sides = cache(sides)
        directions = self.budget.directions if directions is None else directions
        is_quick = directions <= QUICK
        left, right = sides(Trial())
        if left.failure or right.failure:
            return self._judge_failure(sides, directions)
        found = gaps(left, right, at_most=at_most)
        if not found:
            return self._agreement(control, right, 0, "")
        if found[0].relative < ignoring:
            return IGNORED
        if Harmless.SEED in self.harmless and _depends_on_seed(sides):
            self._is_random = True
            return self._judge_samples(sides, control, at_most, is_quick)
        causes = []
        for gap in found:
            if (cause := self._cause(sides, gap, directions)) is None:
                return Fault(gap) if gap.relative >= ignoring else IGNORED
            causes.append(cause)
        if ROW_ORDER in causes:
            # Under one seed, reordering the rows of a random subject changes its draws.
            return CaseResult("noise", CHANCE if self._is_random else ROW_ORDER)
        return self._agreement(control, right, found[0].relative, causes[0])

    def confirm(self, sides: Measure, fault: Fault) -> Fault | None:
        """Return the fault, unless it is statistical and fresh seeds do not confirm it."""
        if not fault.shift:
            return fault

        def draw(n: int) -> tuple[float | None, float | None]:
            left, right = sides(Trial(FIRST_FRESH_DRAW + n))
            return left.at(fault.gap.feature), right.at(fault.gap.feature)

        self.tests += 1
        pairs = chance.confirming_draws(draw, fault.shift, chance.significance_level(self.tests))
        fresh = range(FIRST_FRESH_DRAW, FIRST_FRESH_DRAW + pairs)
        return replace(fault, draws=fresh) if pairs else None

    def has_fixed_tolerance(
        self, along: Callable[[int], tuple[Answer, Answer]], fault: Fault
    ) -> bool:
        """True if a small gap comes from a solver that has no `tol` to tighten.

        `along` returns the sides at each step of a smooth change of the data. A larger gap is
        tested only once such a solver has been seen, because a tree's answers jump too.
        """
        applies = Harmless.TOLERANCE in self.harmless and not fault.shift
        widest = CLEAR_FACTOR * SMALL_GAP if self.tolerance else SMALL_GAP
        if applies and fault.gap.relative <= widest and jumps_along(along, fault.gap):
            self.tolerance = min(max(self.tolerance, fault.gap.relative), SMALL_GAP)
            return True
        return False

    def _agreement(
        self, control: Control | None, right: Answer, gap: float, cause: str
    ) -> CaseResult:
        """A case is informative if the weights move the answer much more than noise does."""
        effect = 1.0
        if control:
            effect = max((each.relative for each in gaps(control(Trial()), right)), default=0)
        if min(effect, 1) > CLEAR_FACTOR * max(CLEAR_FACTOR * gap, right.precision):
            return CaseResult("agreed", cause)
        # Rounding errors in an answer of about 0 are as large as the answer.
        return CaseResult("noise", cause) if gap else VACUOUS

    def _judge_failure(self, sides: Measure, directions: int) -> CaseResult | Fault:
        failures = [side.failure for side in sides(Trial()) if side.failure]
        if excused := next((failure for failure in failures if failure.excuse), None):
            return CaseResult("undefined", excused.excuse, excused.what)
        if len(failures) == 2:
            category: Literal["lost", "undefined"] = (
                "lost" if all(f.needs_restart for f in failures) else "undefined"
            )
            return CaseResult(category, "it failed on both sides", failures[0].what)
        gap = Gap(FAILS, 1, 1)
        # After a hang, each experiment would cost a time-out.
        cause = None if failures[0].needs_restart else self._cause(sides, gap, directions)
        return CaseResult("noise", cause) if cause else Fault(gap)

    def _cause(self, sides: Measure, gap: Gap, directions: int) -> str | None:
        """Return the first harmless change that can produce this gap, trying cheap ones first."""
        causes = (cause for cause, shown in self._experiments(sides, gap, directions) if shown)
        cause = next(causes, None)
        self._tightening_helped |= cause == TOLERANCE
        return cause

    def _experiments(self, sides: Measure, gap: Gap, directions: int) -> Iterator[tuple[str, bool]]:
        allowed, is_small_gap = self.harmless, gap.relative <= SMALL_GAP
        allows_rounding, allows_ties = Harmless.ROUNDING in allowed, Harmless.TIES in allowed
        may_tighten = Harmless.TOLERANCE in allowed and gap.feature != FAILS
        yield TOLERANCE, gap.relative <= CLEAR_FACTOR * self.tolerance
        for direction in range(directions):
            if may_tighten and direction == (0 if self._tightening_helped else 2):
                yield TOLERANCE, self._is_tolerance(sides, gap, range(1))
            # Two seeds may have agreed by luck, so later perturbations use others.
            reseed = direction >= 2 and Harmless.SEED in allowed
            # A jitter stretches too.
            if allows_rounding and (direction % 4 == 0 or not allows_ties):
                # Inexact weights may add up to a pole, such as Σw = 1, on one side only.
                is_pole = allows_ties and gap.feature == FAILS
                if moves(sides, gap, STRETCH, direction, reseed=reseed, any_move=is_pole):
                    yield (
                        ROUNDING,
                        allows_ties or is_small_gap or not is_value_on_threshold(sides, gap),
                    )
            if allows_ties or (is_small_gap and allows_rounding):
                cause = ROUNDING if is_small_gap else TIES
                yield cause, moves(sides, gap, JITTER, direction, reseed=reseed)
        if directions and allows_rounding and not allows_ties and is_tie(sides, gap):
            yield ROUNDING, flips_when_repeated(sides, gap)
            if Harmless.TIES_BY_POSITION in allowed:  # The first row wins: that is consistent.
                yield TIES, any(moves(sides, gap, SHUFFLE, n) for n in range(max(8, directions)))
        if Harmless.ORDER in allowed:
            yield ROW_ORDER, any(moves(sides, gap, SHUFFLE, n) for n in range(directions // 2))

    def _is_tolerance(self, sides: Measure, gap: Gap, draws: range) -> bool:
        def means(tightening: int) -> tuple[float | None, float | None]:
            pairs = [sides(Trial(draw, tightening)) for draw in draws]
            left, right = ([pair[n].at(gap.feature) for pair in pairs] for n in (0, 1))
            return _mean(left), _mean(right)

        return closes_when_tightened(means, gap, self.budget.tightenings)

    def _judge_samples(
        self, sides: Measure, control: Control | None, at_most: bool, is_quick: bool
    ) -> CaseResult | Fault:
        """Screen a random subject, doubling the seeds while a gap is in doubt."""
        draws = self.budget.draws
        while True:
            lefts, rights = zip(*(sides(Trial(draw)) for draw in range(draws)), strict=True)
            if any(answer.failure for answer in (*lefts, *rights)):
                return CaseResult("noise", CHANCE)
            found = [(t, gap) for t, gap in chance.mean_gaps(lefts, rights) if t > 0 or not at_most]
            t, gap = found[0] if found else (0, Gap(FAILS, 0, 1))
            if abs(t) >= _t_threshold(draws):
                break
            if abs(t) < _t_threshold(draws) / 2.4 or is_quick or draws >= 4 * self.budget.draws:
                return self._sampled_agreement(control, rights, gap)
            draws *= 2
        ties = range(0 if is_quick else max(2, self.budget.draws // 2))
        shift = math.copysign(gap.size, t)
        is_moved = Harmless.TIES in self.harmless and any(
            moves(sides, gap, JITTER, n) for n in ties
        )
        if is_moved and not _survives_jitter(sides, gap, shift):
            return CaseResult("noise", TIES)
        if (
            Harmless.TOLERANCE in self.harmless
            and not is_quick
            and self._is_tolerance(sides, gap, range(draws))
        ):
            return self._agreement(control, rights[0], gap.relative, TOLERANCE)
        return Fault(gap, range(draws), shift)

    def _sampled_agreement(
        self, control: Control | None, rights: tuple[Answer, ...], gap: Gap
    ) -> CaseResult:
        """A case is informative if the control's effect exceeds both the spread and the gap."""
        if control:
            controls = [control(Trial(draw)) for draw in range(max(1, self.budget.draws - 1))]
            effects = chance.mean_gaps(controls, rights)
            if not any(abs(t) >= 4 and _is_wider(effect, gap) for t, effect in effects):
                return VACUOUS
        return CaseResult("agreed", CHANCE)


def is_tie(sides: Measure, gap: Gap) -> bool:
    """True if a tiny change of the weights moves a side across the gap."""
    return gap.feature != FAILS and any(moves(sides, gap, WEIGHT_JITTER, n) for n in range(2, 8))


def _survives_jitter(sides: Measure, gap: Gap, shift: float) -> bool:
    """True if a random subject's shift remains when each seed gets its own jitter.

    Under one seed, a jitter may change what is drawn. But jitters break a tie both ways, so a shift
    that comes from a tie averages out.
    """

    def draw(n: int) -> tuple[float | None, float | None]:
        left, right = sides(replace(JITTER, draw=n, direction=n, size=SMALL_STEP))
        return left.at(gap.feature), right.at(gap.feature)

    return bool(chance.confirming_draws(draw, shift, chance.FALSE_ALARMS_PER_LAW))


def _is_wider(a: Gap, b: Gap) -> bool:
    is_one_output = a.feature.key.output == b.feature.key.output
    return a.size > b.size if is_one_output else a.relative > b.relative


def _depends_on_seed(sides: Measure) -> bool:
    return any(gaps(a, b) for a, b in zip(sides(Trial()), sides(Trial(1)), strict=True))


def _t_threshold(draws: int) -> float:
    """Return the t statistic that makes a gap suspect. With few seeds, its tails are heavy."""
    return 4 + 64 / draws**3


def _mean(values: list[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if len(known) == len(values) and chance.has_mean(known) else None
