"""A pocket is called as f(X, y, updates), with sample_weight= and seed= if it takes them."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from learnlaws.laws.cases import pockets
from learnlaws.laws.failures import Failure, NoAnswer
from learnlaws.laws.law import Json
from learnlaws.laws.notation import rounded
from learnlaws.laws.pocket.subject import Pocket
from learnlaws.laws.pocket.variants import Problem, Vector
from learnlaws.verify.adapters.adapter import Adapter, Call, Request
from learnlaws.verify.adapters.effort import CHEAPEST
from learnlaws.verify.adapters.source import Script, Spelling
from learnlaws.verify.judge.answers import Feature
from learnlaws.verify.subject.remote import Reply
from learnlaws.verify.subject.signature import SEED_KEYWORDS, Signature

# A bare `w` is more likely a starting vector, and **kwargs promises nothing.
WEIGHT_KEYWORDS = ("sample_weight", "sample_weights", "weights", "weight")


class PocketAdapter(Adapter, Pocket):
    kind = "pocket"
    fields = ("X", "y", "updates", "sample_weight")
    columns = ("X", "y")
    seeds_globals = True
    effort = replace(CHEAPEST, cases=300)
    whole_weights = False
    """Code that makes real copies takes its weights as ints."""

    @classmethod
    def fits(cls, signature: Signature) -> bool:
        return (
            signature.form == "function" and "updates" in (*signature.data, *signature.optional)[2:]
        )

    @property
    def weight_keyword(self) -> str | None:
        if self.signature.weight_arg:
            return self.signature.named_weights
        return self.signature.first_of(WEIGHT_KEYWORDS)

    def script(self, spelt: Spelling) -> Script:
        X, y, updates = (spelt.fields.get(name, "None") for name in self.fields[:3])
        named = {}
        if (keyword := self.weight_keyword) and "sample_weight" in spelt.fields:
            named[keyword] = spelt.fields["sample_weight"]
        if seed := self.signature.first_of(SEED_KEYWORDS):
            named[seed] = spelt.seed
        if self.signature.is_keyword("updates", position=2):
            return Script(spelt.call(X, y, updates=updates, **named))
        return Script(spelt.call(X, y, updates, **named))

    def reading(self, spelt: Spelling, feature: Feature | None, draws: int) -> str:
        return f"tuple(np.ravel({self.script(spelt).result}).tolist())"

    def summary(self, answers: str) -> str:
        return f"collections.Counter(map(str, {answers}))"

    def probe(self, domain: str | None, matches: str | None) -> None:
        keyword = self.weight_keyword
        self.takes_weights = keyword is not None
        problem = pockets.noisy(Random(0), 4, 2, True, clear=True)
        if keyword and (failure := self._failure(problem)) and not failure.is_lost:
            self.whole_weights = True
            self.whole_weights = not self._failure(problem)
            # A program says so by refusing; and to a student, `weights` may be the starting w.
            if not self.whole_weights and (self.is_program or keyword in ("weights", "weight")):
                self.takes_weights = False
        self.conventions  # noqa: B018  It raises Unanswered if the subject answers nothing.

    def untried(self) -> Iterator[str]:
        yield "fractional weights" if self.takes_weights else "weights, which it does not take"
        yield "over two features"

    def run(self, problem: Problem, draw: int = 0) -> Vector:
        reply = self.call(self._request(problem), draw)
        if not self.conventions.is_seeded:  # One run would not show the result again.
            self.record(Call(self._request(problem), self.first_seed, reply, draws=500))
        return self._vector(problem, reply)

    def runs(self, problem: Problem, draws: Sequence[int]) -> list[Vector]:
        seeds = [self.first_seed + draw for draw in draws]
        replies = self.remote.ask_afresh(self.message(self._request(problem), 0, {}), seeds)
        return [self._vector(problem, reply) for reply in replies]

    def counts(self, problem: Problem, draws: range) -> Counter[Vector]:
        self.record(Call(self._request(problem), self.first_seed + draws.start, draws=len(draws)))
        return super().counts(problem, draws)

    def _request(self, problem: Problem) -> Request:
        is_required = self.weight_keyword in self.signature.required
        weights = list(map(int if self.whole_weights else float, problem.row_weights))
        return {
            "X": [list(map(float, x)) for x in problem.X],
            "y": list(problem.y),
            "updates": problem.updates,
            "sample_weight": weights if problem.weights or is_required else None,
        }

    def _failure(self, problem: Problem) -> Failure | None:
        return _failure_in(problem, self.send(self._request(problem)))

    def _vector(self, problem: Problem, reply: Reply) -> Vector:
        if not (failure := _failure_in(problem, reply)):
            return tuple(_flat(reply.result))
        if failure.sort == "refused" and 0 in problem.row_weights:
            others = (pockets.noisy(Random(n), 4, 2, False, clear=True) for n in range(3))
            if all(self._failure(replace(other, weights=(1, 2, 0, 4))) for other in others):
                failure = replace(failure, excuse="it refuses every weight of zero")
        raise NoAnswer(failure)


def _failure_in(problem: Problem, reply: Reply) -> Failure | None:
    entries, size = _flat(reply.result), len(problem.X[0]) + 1
    is_finite = all(isinstance(a, int | float) and abs(a) < math.inf for a in entries)
    if reply.failure or (len(entries) == size and is_finite):
        return reply.failure
    what = f"returned {rounded(reply.result)[:60]}, not the {size} numbers of w with the bias first"
    return Failure("crashed", what)


def _flat(value: Json) -> list[Json]:
    """A list, a tuple, a column, or a pair of the bias and the rest."""
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return [entry for part in parts for entry in _flat(part)]
    return [value]


ADAPTER = PocketAdapter
