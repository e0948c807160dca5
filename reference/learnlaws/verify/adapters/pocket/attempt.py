"""One form's results on a first set of problems, and how well they are understood."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache, cached_property, partial
from itertools import cycle, islice
from random import Random
from statistics import fmean

from learnlaws.laws.cases.pockets import Problems
from learnlaws.laws.failures import NoAnswer
from learnlaws.laws.pocket import mistakes
from learnlaws.laws.pocket.conventions import CONSISTENT, count_possible, randomness
from learnlaws.laws.pocket.explanation import Explanation, explain
from learnlaws.laws.pocket.runner import Observation
from learnlaws.laws.pocket.starts import FEWEST_MOVES, moves, regression
from learnlaws.laws.pocket.variants import Machine, Problem, Rules, same_direction, started
from learnlaws.verify.adapters.pocket.calling import Candidate

PROBLEMS = 32


class Fit(IntEnum):
    """How well a form's results are understood."""

    NONE = 0
    UPDATES = 1
    """Some are reached by updates on mistakes."""
    MISTAKES = 2
    """Known mistakes explain them all."""
    DEFINITION = 3


@dataclass(frozen=True)
class Attempt:
    candidate: Candidate
    seen: Sequence[Observation]
    explanation: Explanation | None = None

    @cached_property
    def fit(self) -> Fit:
        reached, moved = self.moves
        if reached >= FEWEST_MOVES and self.possible == len(self.seen):
            return Fit.DEFINITION if self._subtracts else Fit.NONE
        if self.explanation and moved >= FEWEST_MOVES:
            return Fit.MISTAKES
        return Fit.UPDATES if reached >= FEWEST_MOVES else Fit.NONE

    @cached_property
    def moves(self) -> tuple[int, int]:
        return moves(self.seen)

    @cached_property
    def possible(self) -> int:
        return max(count_possible(self.seen, rules) for rules in CONSISTENT)

    @property
    def _subtracts(self) -> bool:
        """Given labels 0 and 1, code that wants -1 and 1 adds rows as it should, but no more."""
        moved = ((w, p.origin) for p, w in self.seen if not same_direction(w, p.origin))
        is_signed = self.candidate.form.layout.labels != "0/1"
        return is_signed or any(w[0] <= start[0] for w, start in moved)

    @cached_property
    def training_error(self) -> float:
        """The share of rows that it gets wrong after longer runs."""
        errors, random = [], Random(0)
        problems = replace(self.candidate.problems, costs=None)
        for n in range(6):
            problem = problems.like_homework(random, 40, 30, 0.1 * (not problems.separable_only))
            try:
                errors.append(Machine(problem, Rules()).error(self.candidate.run(problem, n)) / 40)
            except NoAnswer:
                return math.inf
        return fmean(errors)

    def explained(self, *, only_one: bool = False) -> "Attempt":
        suspects = mistakes.suspects(self.candidate.problems)
        suspects += [mistakes.ON_TEST_DATA] * self.candidate.form.has_test_data
        is_random, _ = randomness(self.candidate, self.seen[:12])
        found = explain(self.seen, CONSISTENT, suspects, is_random=is_random, only_one=only_one)
        return replace(self, explanation=found)

    def shows(self, mistake: mistakes.Mistake) -> bool:
        return bool(self.explanation and mistake in self.explanation.mistakes)


@cache
def first_problems(problems: Problems, count: int = PROBLEMS) -> list[Problem]:
    """Without weights, unless costs set them."""
    plain, random = replace(problems, full_rank=True), Random(0)
    draws = (partial(plain.short, random, 4, n, False, clear=True) for n in (3, 2, 1, 3))
    pose = (lambda problem: started(problem, regression(problem))) if plain.outliers else None
    return [plain.telling(draw, pose) for draw in islice(cycle(draws), count)]


def attempt_of(candidate: Candidate, problems: Sequence[Problem]) -> Attempt:
    seen, _ = candidate.tried_on(problems)
    return Attempt(candidate, seen)
