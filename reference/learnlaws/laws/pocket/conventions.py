"""Recognise a pocket's conventions from a first set of runs."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from random import Random
from typing import TypeAlias

from learnlaws.laws.cases import pockets
from learnlaws.laws.failures import Failure, NoAnswer, Unanswered
from learnlaws.laws.pocket.mistakes import suspects
from learnlaws.laws.pocket.variants import (
    Problem,
    Rules,
    Vector,
    chance_of,
    outcomes,
    same_direction,
)

Observation: TypeAlias = tuple[Problem, Vector]
Runs: TypeAlias = Callable[[Problem, Sequence[int]], list[Vector]]
"""A pocket's results on one problem, under each of these seeds."""

ZERO = {-1: "sign(0) = -1", 1: "sign(0) = +1", 0: "a zero score is a mistake"}
# The consistent ones first: among conventions that fit equally well, the first is named.
CONSISTENT = [Rules(zero, zero) for zero in ZERO]
CONVENTIONS = [*CONSISTENT, *(Rules(a, b) for a, b in permutations(ZERO, 2))]


@dataclass(frozen=True)
class Conventions:
    """`rules` are the conventions that explain all that was `seen`, likeliest first.

    For a wrong pocket, which none explains, they hold the nearest one.

    A subject `is_exact` if its arithmetic is, so that it can be tried on scores of exactly zero.
    It `is_seeded` if the same seed gives the same result.
    """

    seen: Sequence[Observation]
    rules: Sequence[Rules]
    step_size: float | None
    is_random: bool
    is_seeded: bool

    @property
    def is_exact(self) -> bool:
        return self.step_size is not None and math.frexp(self.step_size)[0] == 0.5

    def allows(self, problem: Problem, w: Vector) -> bool:
        return any(chance_of(w, problem, rules) for rules in self.rules)

    @property
    def explain_all(self) -> bool:
        return all(self.allows(problem, w) for problem, w in self.seen)

    @property
    def description(self) -> str:
        rules = self.rules[0]
        cyclic = replace(rules, order="cyclic")
        is_cyclic = all(chance_of(w, problem, cyclic) for problem, w in self.seen)
        fixed = "cyclic order" if is_cyclic else "a fixed order"
        parts = ["random order" if self.is_random else fixed, ZERO[rules.zero_to_update]]
        if rules.zero_to_count != rules.zero_to_update:
            parts[-1] += f" for updates but {ZERO[rules.zero_to_count]} for errors"
        if self.step_size != 1:
            parts.append(f"step size {self.step_size:g}" if self.step_size else "a rescaled result")
        return f"recognised: {', '.join(parts)}"


def observe(runs: Runs, weighted: bool, random: Random) -> Conventions:
    seen = _observations(runs, weighted, random, clear=True)
    try:
        again = [(runs(problem, (0, 1, 2)), w) for problem, w in seen[-20:]]
    except NoAnswer:  # It answered these before, so it is random. The laws report the failure.
        return Conventions(seen, _fitting(seen), None, is_random=True, is_seeded=False)
    known = Conventions(
        seen,
        rules := _fitting(seen),
        _step_size(seen, rules[0]),
        is_random=any(answer != w for answers, w in again for answer in answers),
        is_seeded=all(answers[0] == w for answers, w in again),
    )
    if known.is_exact:
        seen = [*seen, *_observations(runs, weighted, random, clear=False)]
    return replace(known, seen=seen, rules=_fitting(seen))


def fit(seen: Sequence[Observation], rules: Rules) -> tuple[int, float]:
    """How many of the results these rules could give, and the log of how likely those are."""
    chances = [chance for problem, w in seen if (chance := chance_of(w, problem, rules))]
    return len(chances), round(sum(map(math.log, chances)), 6)


def _observations(runs: Runs, weighted: bool, random: Random, *, clear: bool) -> list[Observation]:
    seen: list[Observation] = []
    failures: list[Failure] = []
    for n in range(60):
        size, updates = random.choice((4, 5)), 1 + n // 20
        problem = pockets.noisy(random, size, updates, weighted and n % 2 == 1, clear=clear)
        try:
            # The first draws of one seed are alike on every problem, so the seeds vary too.
            seen.append((problem, runs(problem, [0 if n >= 40 else n])[0]))
        except NoAnswer as stopped:
            if stopped.failure.is_lost:  # The laws report it, and each try costs a time-out.
                return seen
            failures.append(stopped.failure)
    if not seen:
        raise Unanswered(f"answered none of the inputs tried; on the first it {failures[0].what}")
    return seen


def _fitting(seen: Sequence[Observation]) -> list[Rules]:
    fits = {rules: fit(seen, rules) for rules in CONVENTIONS}
    ranked = sorted(CONVENTIONS, key=fits.__getitem__, reverse=True)
    if perfect := [rules for rules in ranked if fits[rules][0] == len(seen)]:
        return perfect
    # Wrong code may fit an unusual convention by accident, so prefer one that a mistake explains.
    if mistake := likeliest_mistake(seen, CONSISTENT):
        return [mistake[1].convention]
    return [rules for rules in ranked if rules in CONSISTENT][:1]


def likeliest_mistake(
    seen: Sequence[Observation], conventions: Sequence[Rules]
) -> tuple[str, Rules] | None:
    explaining = [
        (words, rules)
        for words, rules in suspects(conventions)
        if all(chance_of(w, problem, rules) for problem, w in seen)
    ]
    return max(explaining, key=lambda suspect: fit(seen, suspect[1]), default=None)


def _step_size(seen: Sequence[Observation], rules: Rules) -> float | None:
    """After one update the result is 0 or the step size times a row, whose bias is 1 or -1."""
    sizes = {
        abs(given[0])
        for problem, given in seen
        if problem.updates == 1
        for w in outcomes(problem, rules)
        if any(w) and same_direction(given, w)
    }
    return sizes.pop() if len(sizes) == 1 else None
