"""The fourth law: over many seeds, each pocket comes up as often as the definition says."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from random import Random

from learnlaws.verify.engine import Check, Outcome, Seen, Violation, unanswered
from learnlaws.verify.kind import Skip
from learnlaws.verify.pockets import problems
from learnlaws.verify.pockets.habits import Habits, fit
from learnlaws.verify.pockets.mistakes import suspects
from learnlaws.verify.pockets.model import (
    Problem,
    Rules,
    Vector,
    chance_of,
    outcomes,
    same_direction,
)
from learnlaws.verify.pockets.student import Student, Weights, show
from learnlaws.verify.subject import Failure

FALSE_ALARM_RATE = 1e-4
RUNS = 2500  # In one batch. The first picks a suspect, and only later ones are evidence.
MOST_BATCHES = 12
# The rows and updates of each problem. One update shows the draw itself; more show its state.
SHAPES = ((4, 1), (5, 1), (4, 2), (5, 2), (5, 3))
SHUFFLED = "A shuffled cycle would differ too: for one, use --skip pocket.distribution."


def surprise(count: int, runs: int, chance: float) -> float:
    """N times the KL divergence. A count this far out on one side has chance at most e^-that.

    >>> surprise(50, 100, 0.5), round(surprise(10, 10, 0.5) / math.log(2))
    (0.0, 10)
    """
    cells = (count, runs * chance), (runs - count, runs * (1 - chance))
    return sum(n * math.log(n / max(expected, 1e-12)) for n, expected in cells if n)


class _Failed(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


@dataclass
class Frequencies:
    student: Student
    habits: Habits
    _batches: dict[tuple[Problem, int], Counter[Weights]] = field(default_factory=dict)

    def check(self, random: Random) -> Check | Skip:
        if not self.habits.is_random:
            return Skip("its order is deterministic, so its results have no distribution")
        if self._is_shuffled_cycle(random):
            return Skip("recognised: a shuffled cycle, which does not draw each mistake afresh")
        weighted = bool(self.student.weight_keyword)
        cases = [self._telling(random, *shape, weighted) for shape in SHAPES]
        remark = f"{RUNS:,} runs or more each; false-alarm rate {FALSE_ALARM_RATE:g}"
        return Check(cases, self.judge, enough=len(cases), remark=lambda: remark)

    def judge(self, problem: Problem, thorough: bool) -> Outcome:
        conventions = self.habits.conventions
        try:
            found = [self._misfit(problem, outcomes(problem, rules)) for rules in conventions]
        except _Failed as failed:
            return unanswered(failed.failure)
        if not all(found) or found[0] is None:
            return Seen("agreed")
        given, count, runs, chance = found[0]
        first = self._first_draw(1) + self.student.seed
        example = self.student.example(
            problem,
            f"{count / runs:.3f} of {runs:,} runs",
            f"{chance:.3f}",
            f"from collections import Counter\n"
            f"print(Counter(answer({problem.updates}, {first} + n) for n in range({runs})))",
        )
        fitting = (
            words
            for words, rules in suspects(conventions)
            if abs(chance_of(given, problem, rules) - count / runs) < abs(chance - count / runs) / 2
            and fit(self.habits.seen, rules)[0] == len(self.habits.seen)
            and self._fits(problem, rules)
        )
        note = next(fitting, SHUFFLED if self.habits.look_right else "")
        question = f"{example.question}, how often the pocket is {show(given)}"
        exact = str(Fraction(chance).limit_denominator(10**6))
        return Violation(lambda: replace(example, question=question, note=note, exact=exact))

    def _misfit(
        self, problem: Problem, chances: Mapping[Vector, float]
    ) -> tuple[Weights, int, int, float] | None:
        """A result, how often it came up in how many fresh runs, and its true chance."""
        doubt, suspect, chance = self._most_surprising(problem, chances)
        if doubt < 2:
            return None
        too_many = self._count(problem, 0, suspect) > RUNS * chance
        # One suspect a problem, on one side, looked at after each batch: a union bound.
        needed = math.log(len(SHAPES) * MOST_BATCHES / FALSE_ALARM_RATE)
        count = 0
        for batch in range(1, MOST_BATCHES + 1):
            count += self._count(problem, batch, suspect)
            evidence = surprise(count, batch * RUNS, chance)
            if (count > batch * RUNS * chance) != too_many or evidence < (batch - 0.8) / 2:
                return None
            if evidence >= needed:
                return suspect, count, batch * RUNS, chance
        return None

    def _most_surprising(
        self, problem: Problem, chances: Mapping[Vector, float]
    ) -> tuple[float, Weights, float]:
        strays = [
            g for g in self._batch(problem, 0) if not any(same_direction(g, w) for w in chances)
        ]
        cells: list[tuple[Weights, float]] = [*chances.items(), *((g, 0.0) for g in strays[:3])]
        return max((surprise(self._count(problem, 0, w), RUNS, p), w, p) for w, p in cells)

    def _fits(self, problem: Problem, rules: Rules) -> bool:
        return self._most_surprising(problem, outcomes(problem, rules))[0] < 9

    def _count(self, problem: Problem, batch: int, w: Weights) -> int:
        return sum(
            n for given, n in self._batch(problem, batch).items() if same_direction(given, w)
        )

    def _batch(self, problem: Problem, batch: int) -> Counter[Weights]:
        if (problem, batch) not in self._batches:
            first = self._first_draw(batch)
            counts: Counter[Weights] = Counter()
            for answer in self.student.ask_afresh(problem, range(first, first + RUNS)):
                if isinstance(answer, Failure):
                    raise _Failed(answer)
                counts[answer] += 1
            self._batches[problem, batch] = counts
        return self._batches[problem, batch]

    def _first_draw(self, batch: int) -> int:
        return 100 + batch * RUNS

    def _telling(self, random: Random, size: int, updates: int, weighted: bool) -> Problem:
        """Of some problems, the one whose pocket says most about the draws."""

        def entropy(problem: Problem) -> float:
            chances = outcomes(problem, self.habits.conventions[0]).values()
            return -sum(p * math.log(p) for p in chances)

        tried = [problems.noisy(random, size, updates, weighted, clear=True) for _ in range(40)]
        return max(tried, key=entropy)

    def _is_shuffled_cycle(self, random: Random) -> bool:
        drawn = self.habits.conventions[0]
        cycles = replace(drawn, order="shuffled once"), replace(drawn, order="reshuffled")

        def apart(problem: Problem) -> float:
            chances = outcomes(problem, drawn)
            others = (outcomes(problem, cycle) for cycle in cycles)
            return min(
                max(abs(p - other.get(w, 0)) for w, p in chances.items()) for other in others
            )

        problem = max(
            (problems.noisy(random, 4, 3, False, clear=True) for _ in range(40)), key=apart
        )
        try:
            return not self._fits(problem, drawn) and any(self._fits(problem, c) for c in cycles)
        except _Failed:
            return False
