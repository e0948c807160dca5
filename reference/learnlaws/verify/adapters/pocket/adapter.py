"""The adapter: it has the call settled, and then finds what the subject can be given."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

from learnlaws.laws.cases.pockets import WIDTHS, Problems
from learnlaws.laws.failures import Failure, NoAnswer, Unanswered
from learnlaws.laws.pocket import mistakes
from learnlaws.laws.pocket.starts import RANDOM, find_start
from learnlaws.laws.pocket.subject import Pocket
from learnlaws.laws.pocket.variants import Problem, Vector, show
from learnlaws.verify.adapters import source
from learnlaws.verify.adapters.adapter import Adapter, Call, Request, Settings
from learnlaws.verify.adapters.effort import CHEAPEST
from learnlaws.verify.adapters.pocket.attempt import (
    PROBLEMS,
    Attempt,
    first_problems,
)
from learnlaws.verify.adapters.pocket.calling import failure_in, flat, request_for
from learnlaws.verify.adapters.pocket.forms import USUAL, Form
from learnlaws.verify.adapters.pocket.outline import Outline
from learnlaws.verify.adapters.pocket.roles import WEIGHTS
from learnlaws.verify.adapters.pocket.settling import Silent, class_costs, settle
from learnlaws.verify.adapters.source import Script, Spelling
from learnlaws.verify.judge.answers import Feature
from learnlaws.verify.subject.remote import Reply
from learnlaws.verify.subject.signature import Signature
from learnlaws.verify.subject.statements import can_be_run_whole

ORDINARY_WORK = 600
"""The function calls that a pocket in plain Python makes on a small problem."""


class PocketAdapter(Adapter, Pocket):
    """A program has no `form`, `outline` or `attempt`: its fields are fixed."""

    kind = "pocket"
    fields = ("X", "y", "updates", "sample_weight")
    columns = ("X", "y")
    seeds_globals = True
    effort = replace(CHEAPEST, cases=300)

    form: Form | None = None
    outline: Outline | None = None
    attempt: Attempt | None = None
    passed_over = ""
    """The likelier definition that this one was chosen in place of."""
    silence = ""
    """How it hung or died, if it never answered."""
    whole_weights = False
    """Code that makes real copies takes its weights as ints."""
    _is_settled = False

    @classmethod
    def fits(cls, signature: Signature) -> bool:
        return (
            signature.form == "function" and "updates" in (*signature.data, *signature.optional)[2:]
        )

    def script(self, spelt: Spelling) -> Script:
        return (self.form or USUAL).script(spelt)

    def reading(self, spelt: Spelling, feature: Feature | None, draws: int) -> str:
        return f"tuple(np.ravel({self.script(spelt).result}).tolist())"

    def summary(self, answers: str) -> str:
        return f"collections.Counter(map(str, {answers}))"

    def preamble(self) -> tuple[str, str]:
        """Where it can, a reproducer does without learnlaws."""
        target, given = self.remote.target, self.form.given if self.form else ()
        sets_globals = any(each.place == "global" for each, _ in given)
        if target.homework and not sets_globals and can_be_run_whole(Path(target.homework[0])):
            target = replace(target, is_homework=False)
        return source.preamble(target)

    def message(self, request: Request, seed: int, settings: Settings) -> Request:
        message = super().message(request, seed, settings)
        return message if self.is_program else {**message, "cpu_seconds": self.remote.timeout / 5}

    def written(self, w: Vector) -> str:
        return show((self.form or USUAL).reading.theirs(w))

    @property
    def called_as(self) -> str:
        call = self.form.describe(self.outline.name) if self.form and self.outline else ""
        return (
            f"{call}; not {self.passed_over}, which returns its last vector"
            if self.passed_over
            else call
        )

    @property
    def convention(self) -> str:
        return self.conventions.describe(self)

    def notes(self) -> Iterator[str]:
        if self.called_as:
            yield f"Called as: {self.called_as}."
        if not self.conventions.explain_all:  # Otherwise the first law's line has it.
            yield f"Assumed: {self.convention}."

    def untried(self) -> Iterator[str]:
        if not self.problems.costs and not self.problems.fractions:
            takes_weights = self.problems.takes_weights
            yield "fractional weights" if takes_weights else "weights, which it does not take"
        if (widths := self.problems.widths) != WIDTHS:
            yield f"other numbers of features than {' and '.join(map(str, widths))}"

    def probe(self, domain: str | None, matches: str | None) -> None:
        costs = class_costs(self.remote.target.costs)
        self.problems = Problems(costs=costs, separable_only=matches == "pla")
        with self.remote.aside():
            if self.is_program:
                self._probe_program()
            else:
                self._probe_python(matches)
            if not self.silence:
                self._probe_rank()
                self._probe_weights()
                self._probe_fractions()
            if self.attempt:
                self._probe_effort()
        self.conventions  # noqa: B018  It raises Unanswered if the subject answers nothing.
        self._is_settled = True

    def _probe_program(self) -> None:
        self.further_suspects = [mistakes.BIAS_LAST]
        narrow = replace(self.problems, widths=(2,))
        if (failure := self._failure(first_problems(narrow)[0])) and failure.is_lost:
            self.silence = failure.what
            return
        widths = tuple(filter(self._takes_width, WIDTHS)) or WIDTHS
        self.problems = replace(self.problems, widths=widths)
        with suppress(NoAnswer):
            wide = replace(self.problems, widths=widths[:3][-1:])
            self.start = find_start(self, first_problems(wide, 2 * PROBLEMS))

    def _probe_python(self, algorithm: str | None) -> None:
        call = "from learnlaws.verify.subject.outline import outline; result = outline(subject)"
        reply = self.remote.ask({"source": call, "arguments": {}, "seed": 0})
        if reply.failure:
            raise Unanswered(f"could not be looked into: that {reply.failure.what}")
        self.outline = Outline(**reply.result)
        found = settle(self.remote, self.outline, self.first_seed, algorithm)
        if isinstance(found, Silent):  # There is no doubt about the call, so the laws report it.
            self.form, self.silence = found.form, found.what
            return
        self.attempt, chosen = found, found.candidate
        self.form, self.start, self.problems = chosen.form, chosen.start, chosen.problems
        self.further_suspects = [mistakes.ON_TEST_DATA] * self.form.has_test_data
        # Code that has its dimension in the source may go wrong in silence on more features.
        if all(map(self._takes_width, WIDTHS[:2])):
            widths = {*filter(self._takes_width, WIDTHS), *self.problems.widths}
            self.problems = replace(self.problems, widths=tuple(sorted(widths)))

    def _takes_width(self, width: int) -> bool:
        plain = Problems((width,), separable_only=self.problems.separable_only)
        return not any(map(self._failure, first_problems(plain)))

    def _probe_rank(self) -> None:
        small = replace(self.problems, full_rank=False, widths=self.problems.widths[-1:])
        few = (small.short(Random(n), 3, 1, False, clear=True) for n in range(3))
        needs_rank = bool(self.start and self.start.name != RANDOM) or all(map(self._failure, few))
        # With more rows than features, the widest problems have too many runs to list.
        widths = self.problems.widths[: 3 if needs_rank else None]
        self.problems = replace(
            self.problems, widths=widths, full_rank=needs_rank, from_zero=not self.start
        )

    def _probe_weights(self) -> None:
        taker = self.form and self.form.taker("weights")
        self.problems = replace(self.problems, takes_weights=self.is_program or bool(taker))
        if not self.problems.takes_weights:
            return
        problem = self.problems.short(Random(0), 8, 2, True, clear=True)
        if (failure := self._failure(problem)) and not failure.is_lost:
            self.whole_weights = True
            self.whole_weights = not self._failure(problem)
        if taker and (
            taker.is_required or WEIGHTS.match(taker.name) or self.remote.target.weight_arg
        ):
            return
        # A program says so by refusing; and to a student, `weights` may be the starting w.
        if (failure and not self.whole_weights) or (taker and self._starts_from_weights(problem)):
            self.problems = replace(self.problems, takes_weights=False)
            self.form = self.form and self.form.without("weights")

    def _probe_fractions(self) -> None:
        """Code may refuse them. If it answers, it has to be right."""
        if self.problems.takes_weights and not (self.whole_weights or self.problems.costs):
            problem = self.problems.short(Random(0), 4, 2, True, clear=True)
            halves = replace(problem, weights=tuple(a + 1.5 for a in problem.row_weights))
            self.problems = replace(self.problems, fractions=not self._failure(halves))

    def _starts_from_weights(self, problem: Problem) -> bool:
        """Then its result after one update is near them, however large they are."""
        large = replace(problem, weights=(10**4,) * len(problem.y), updates=1)
        with suppress(NoAnswer):
            return all(abs(a - 10**4) < 10**3 for a in self.run(large))
        return False

    def _probe_effort(self) -> None:
        problem = self.problems.short(Random(0), 5, 3, True, clear=True)
        with suppress(NoAnswer):
            if self.form and len(set(self.runs(problem, [0] * 8))) > 1:
                self.form = replace(self.form, follows_seed=True)
        self.share = ORDINARY_WORK / max(ORDINARY_WORK, self.work(self._request(problem)))
        # It takes further calls to see a random start, and a file takes longer than its calls show.
        if (self.start and self.start.name == RANDOM) or (self.form and "file" in self.form.roles):
            self.share /= 4
        self.batch = 100 * max(1, round(self.batch * self.share / 100))
        cases = min(150 if self.start else 300, round(900 * self.share))
        self.effort = replace(self.effort, cases=max(40, cases))

    def run(self, problem: Problem, draw: int = 0) -> Vector:
        reply = self.call(self._request(problem), draw)
        if self._is_settled and not self.conventions.is_seeded:  # One run would not show it again.
            self.record(Call(self._request(problem), self.first_seed, reply, draws=500))
        return self._vector(problem, reply)

    def runs(self, problem: Problem, draws: Sequence[int]) -> list[Vector]:
        seeds = [self.first_seed + draw for draw in draws]
        replies = self.remote.ask_afresh(self.message(self._request(problem), 0, {}), seeds)
        return [self._vector(problem, reply) for reply in replies]

    def results(self, problem: Problem, draws: range) -> list[Vector]:
        self.record(Call(self._request(problem), self.first_seed + draws.start, draws=len(draws)))
        return super().results(problem, draws)

    def _request(self, problem: Problem) -> Request:
        request = request_for(problem, self.form, whole_weights=self.whole_weights)
        return request if self.problems.takes_weights else request | {"sample_weight": None}

    def _failure(self, problem: Problem) -> Failure | None:
        return failure_in(problem, self.send(self._request(problem)))

    def _vector(self, problem: Problem, reply: Reply) -> Vector:
        if not (failure := failure_in(problem, reply)):
            return (self.form or USUAL).reading.ours(flat(reply.result))
        if failure.sort == "refused" and 0 in problem.row_weights:
            others = (self.problems.short(Random(n), 4, 2, False, clear=True) for n in range(3))
            zeroed = (replace(p, weights=(1, 2, 0, *[4] * (len(p.y) - 3))) for p in others)
            if all(map(self._failure, zeroed)):
                failure = replace(failure, excuse="it refuses every weight of zero")
        if failure.sort == "hung" and self._is_only_slow(problem):
            failure = replace(failure, excuse="it was too slow")
        raise NoAnswer(failure)

    def _is_only_slow(self, problem: Problem) -> bool:
        """Where no line separates the data it cannot be waiting for a mistake."""
        if self.problems.separable_only or self.silence or problem.updates <= 10:
            return False
        X, y = (*problem.X, problem.X[0]), (*problem.y, -problem.y[0])
        weights = problem.weights and (*problem.weights, min(self.problems.costs or [1]))
        failure = self._failure(Problem(X, y, weights, problem.updates))
        return bool(failure and failure.sort == "hung")
