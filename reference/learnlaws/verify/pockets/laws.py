"""Three of the four laws of a pocket: it is reachable, it halts, and it never gets worse."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from random import Random

from learnlaws.verify.engine import Check, Outcome, Seen, Violation, unanswered
from learnlaws.verify.kind import Skip
from learnlaws.verify.pockets import problems
from learnlaws.verify.pockets.diagnosis import diagnose
from learnlaws.verify.pockets.habits import Habits
from learnlaws.verify.pockets.model import Problem, outcomes, score
from learnlaws.verify.pockets.student import Student, Weights, show
from learnlaws.verify.results import Counterexample
from learnlaws.verify.subject import Failure

NEVER_ENDS = "This behaves as if the loop went on looking for a mistake when there is none left."
NO_EXIT = "This behaves as if a mistake were drawn without checking that there is one left."
BUDGETS = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 60, 120)


@dataclass(frozen=True)
class Laws:
    student: Student
    habits: Habits
    count: int

    def reachable(self, random: Random) -> Check:
        def cases() -> Iterator[Problem]:
            # Short runs first, so that the one reported is the shortest.
            for n in range(self.count):
                updates = (1, 1, 2, 2, 2, 3, 3, 4, 4, 5)[10 * n // self.count]
                clear = not self.habits.is_exact or n % 4 == 0
                yield problems.noisy(
                    random, random.randint(3, 5), updates, self._weighs(n), clear=clear
                )

        def smaller(problem: Problem) -> Iterator[Problem]:
            shorter = (replace(problem, updates=n) for n in range(1, problem.updates))
            for candidate in (*shorter, *problems.smaller(problem)):
                if problems.is_fair(candidate, clear=not self.habits.is_exact):
                    yield candidate

        remark = self.habits.description + ("" if self.student.weight_keyword else ", no weights")
        return Check(list(cases()), self.judge_reachable, smaller, remark=lambda: remark)

    def judge_reachable(self, problem: Problem, thorough: bool) -> Outcome:
        habits, student = self.habits, self.student
        tries = 6 if habits.is_seeded else 20
        for draw in range(tries if habits.is_random else 1):
            answer = student.ask(problem, draw)
            if (
                isinstance(answer, Failure)
                and answer.sort == "refused"
                and 0 in problem.row_weights
            ):
                return unanswered(answer)
            if isinstance(answer, Failure) or not habits.allows(problem, answer):
                break
        else:
            return Seen("agreed")

        def describe() -> Counterexample:
            right = " or ".join(map(show, sorted(outcomes(problem, habits.conventions[0]))))
            example = student.example(problem, show(answer), right, self._printing(problem, draw))
            note = "" if isinstance(answer, Failure) else diagnose(habits, problem, answer)
            return replace(example, note=note)

        return Violation(describe)

    def separable(self, random: Random) -> Check:
        sizes = [2 + 8 * n // self.count for n in range(0, self.count, 5)]
        sizes += [30, 60, 120] * 3  # So that a small share of mistakes is not none.
        cases = [problems.separable(random, size, self._weighs(n)) for n, size in enumerate(sizes)]

        def smaller(problem: Problem) -> Iterator[Problem]:
            fewer = (p for p in problems.smaller(problem) if len(p.y) < len(problem.y))
            return (p for p in fewer if len(set(p.y)) == 2)

        return Check(cases, self.judge_separable, smaller)

    def judge_separable(self, problem: Problem, thorough: bool) -> Outcome:
        answer = self.student.ask(problem)
        if isinstance(answer, Failure):
            got, note = answer.what, self._why_no_halt(answer)
        else:
            errors = self._errors(problem, answer)
            if errors is None or min(errors) == 0:
                return Seen("agreed") if errors else Seen("noise", "rounding")
            got, note = f"{show(answer)}, with error {min(errors)}", ""
        example = self.student.example(
            problem, got, "halts with error 0", self._printing(problem, 0)
        )
        return Violation(lambda: replace(example, note=note))

    def _why_no_halt(self, failure: Failure) -> str:
        if not self.habits.seen:  # It fails on noisy data too, so halting is not to blame.
            return ""
        if failure.sort == "lost":
            return NEVER_ENDS if failure.hung else ""
        return NO_EXIT if failure.what.startswith("raised") else ""

    def monotone(self, random: Random) -> Check | Skip:
        habits = self.habits
        if not habits.is_seeded:
            return Skip("its seed cannot be fixed: it takes no seed, and ignores the global ones")
        if habits.look_right and habits.is_random and self._draws_depend_on_budget():
            return Skip("under one seed, it draws different rows for different budgets")
        cases = [
            problems.noisy(random, 4 + 20 * n // self.count, 1, self._weighs(n // 10), clear=True)
            for n in range(0, self.count, 10)
        ]

        def smaller(problem: Problem) -> Iterator[Problem]:
            return (p for p in problems.smaller(problem) if problems.is_fair(p, clear=False))

        return Check(cases, self.judge_monotone, smaller)

    def judge_monotone(self, problem: Problem, thorough: bool) -> Outcome:
        for shorter, longer in pairwise(replace(problem, updates=n) for n in BUDGETS):
            before, after = self.student.ask(shorter), self.student.ask(longer)
            if isinstance(before, Failure):
                return self._no_result(shorter, before)
            if isinstance(after, Failure):
                return self._no_result(longer, after)
            old, new = self._errors(problem, before), self._errors(problem, after)
            if old and new and all(a < b for a, b in zip(old, new, strict=True)):
                seed = self.student.seed
                example = self.student.example(
                    longer,
                    f"{show(after)}, with error {new[0]}",
                    f"{show(before)}, with error {old[0]}",
                    f"print(answer({longer.updates}, {seed}), answer({shorter.updates}, {seed}))",
                )
                names = f"budget {longer.updates}", f"budget {shorter.updates}"
                return Violation(partial(replace, example, names=names, question="under one seed"))
        return Seen("agreed")

    def _no_result(self, problem: Problem, failure: Failure) -> Outcome:
        if failure.sort != "faulted":
            return unanswered(failure)
        printing = self._printing(problem, 0)
        return Violation(partial(self.student.example, problem, failure.what, "a pocket", printing))

    def _draws_depend_on_budget(self) -> bool:
        """Two results that are each right can only get worse if they come from different runs."""
        for problem, _ in self.habits.seen:
            if problem.updates <= 1:
                continue
            errors = []
            for each in problem, replace(problem, updates=problem.updates - 1):
                answer = self.student.ask(each)
                if not isinstance(answer, Failure) and self.habits.allows(each, answer):
                    errors.append(self._errors(each, answer) or [0])
            if len(errors) == 2 and errors[0][0] > errors[1][0] > 0:
                return True
        return False

    def _errors(self, problem: Problem, w: Weights) -> list[int] | None:
        """The weighted error under each convention; None if rounding could decide a sign."""
        scores = [score(w, x) for x in problem.X]
        rounding = 1e-5 * max(map(abs, w))
        if not self.habits.is_exact and any(w) and min(map(abs, scores)) <= max(rounding, 1e-12):
            return None
        rows = list(zip(scores, problem.y, problem.row_weights, strict=True))
        return [
            sum(weight for s, y, weight in rows if y * (s or rules.zero_to_count) <= 0)
            for rules in self.habits.conventions
        ]

    def _weighs(self, n: int) -> bool:
        return bool(self.student.weight_keyword) and n % 3 != 0

    def _printing(self, problem: Problem, draw: int) -> str:
        if self.habits.is_seeded:
            return f"print(answer({problem.updates}, {self.student.seed + draw}))"
        return f"print({{answer({problem.updates}, seed) for seed in range(500)}})"
