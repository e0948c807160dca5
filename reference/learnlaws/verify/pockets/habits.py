"""Recognise a pocket's conventions from a first set of runs."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from random import Random

from learnlaws.verify.kind import Unanswered
from learnlaws.verify.pockets import problems
from learnlaws.verify.pockets.mistakes import suspects
from learnlaws.verify.pockets.model import Problem, Rules, chance_of, outcomes, same_direction
from learnlaws.verify.pockets.student import Student, Weights
from learnlaws.verify.subject import Failure

Observation = tuple[Problem, Weights]

ZERO = {-1: "sign(0) = -1", 1: "sign(0) = +1", 0: "a zero score is a mistake"}
# The consistent ones first: among conventions that fit equally well, the first is named.
CONSISTENT = [Rules(zero, zero) for zero in ZERO]
CONVENTIONS = [*CONSISTENT, *(Rules(a, b) for a, b in permutations(ZERO, 2))]


@dataclass(frozen=True)
class Habits:
    """`conventions` are those that explain all that was `seen`, likeliest first, or the nearest.

    A subject `is_exact` if its arithmetic is, so that it can be tried on scores of exactly zero.
    It `is_seeded` if the same seed gives the same result.
    """

    seen: Sequence[Observation]
    conventions: Sequence[Rules]
    step_size: float | None
    is_random: bool
    is_seeded: bool

    @property
    def is_exact(self) -> bool:
        return self.step_size is not None and math.frexp(self.step_size)[0] == 0.5

    def allows(self, problem: Problem, w: Weights) -> bool:
        return any(chance_of(w, problem, rules) for rules in self.conventions)

    @property
    def look_right(self) -> bool:
        return all(self.allows(problem, w) for problem, w in self.seen)

    @property
    def description(self) -> str:
        rules = self.conventions[0]
        cyclic = replace(rules, order="cyclic")
        is_cyclic = all(chance_of(w, problem, cyclic) for problem, w in self.seen)
        fixed = "cyclic order" if is_cyclic else "a fixed order"
        parts = ["random order" if self.is_random else fixed, ZERO[rules.zero_to_update]]
        if rules.zero_to_count != rules.zero_to_update:
            parts[-1] += f" for updates but {ZERO[rules.zero_to_count]} for errors"
        if self.step_size != 1:
            parts.append(f"step size {self.step_size:g}" if self.step_size else "a rescaled result")
        return f"recognised: {', '.join(parts)}"


def observe(student: Student, random: Random) -> Habits:
    seen = _observations(student, _first_problems(student, random, clear=True))
    again = [(student.ask_afresh(problem, (0, 1, 2)), w) for problem, w in seen[-20:]]
    habits = Habits(
        seen,
        _fitting(seen),
        step_size=None,
        is_random=any(answer != w for answers, w in again for answer in answers),
        is_seeded=all(answers[0] == w for answers, w in again),
    )
    habits = replace(habits, step_size=_step_size(seen, habits.conventions[0]))
    if habits.is_exact:
        seen = [*seen, *_observations(student, _first_problems(student, random, clear=False))]
    return replace(habits, seen=seen, conventions=_fitting(seen))


def fit(seen: Sequence[Observation], rules: Rules) -> tuple[int, float]:
    """How many of the results these rules could give, and the log of how likely those are."""
    chances = [chance for problem, w in seen if (chance := chance_of(w, problem, rules))]
    return len(chances), round(sum(map(math.log, chances)), 6)


def _first_problems(student: Student, random: Random, *, clear: bool) -> Iterable[Problem]:
    for n in range(60):
        weighted = bool(student.weight_keyword) and n % 2 == 1
        yield problems.noisy(random, random.choice((4, 5)), 1 + n // 20, weighted, clear=clear)


def _observations(student: Student, tried: Iterable[Problem]) -> list[Observation]:
    seen, failures = [], []
    for n, problem in enumerate(tried):
        # The first draws of one seed are alike on every problem, so the seeds vary too.
        answer = student.ask(problem, 0 if n >= 40 else n)
        if not isinstance(answer, Failure):
            seen.append((problem, answer))
        elif answer.sort == "lost":  # A finding, which the laws will make.
            return seen
        else:
            failures.append(answer)
    if not seen:
        raise Unanswered(f"answered none of the inputs tried; on the first it {failures[0].what}")
    return seen


def _fitting(seen: Sequence[Observation]) -> list[Rules]:
    fits = {rules: fit(seen, rules) for rules in CONVENTIONS}
    ranked = sorted(CONVENTIONS, key=fits.__getitem__, reverse=True)
    if perfect := [rules for rules in ranked if fits[rules][0] == len(seen)]:
        return perfect
    # Wrong code fits some odd convention by accident; look for the one that it meant.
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
