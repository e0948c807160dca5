"""A pocket that is called as f(X, y, updates), and returns w with the bias first."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from learnlaws.exact.numbers import numerators
from learnlaws.files.costs import read_costs
from learnlaws.laws.cases.pockets import WIDTHS, PocketSamples
from learnlaws.laws.failures import Failure, NoAnswer
from learnlaws.laws.notation import rounded
from learnlaws.laws.pocket.outcomes import PocketCase, Vector
from learnlaws.laws.pocket.subject import Pocket
from learnlaws.verify.adapters.adapter import Adapter, Call, Request, Settings
from learnlaws.verify.adapters.effort import CHEAPEST
from learnlaws.verify.adapters.source import Script, Spelling
from learnlaws.verify.judge.answers import Feature
from learnlaws.verify.subject.remote import Reply
from learnlaws.verify.subject.signature import SEED_KEYWORDS, Signature
from learnlaws.verify.subject.target import CannotVerify

ALGORITHMS = ("pocket", "pla")
ORDINARY_WORK = 600
"""The function calls that a pocket in plain Python makes on a small case."""


def check_algorithm(name: str | None) -> None:
    """Raise CannotVerify if --matches names something that is no algorithm of a pocket."""
    if name is not None and name not in ALGORITHMS:
        raise CannotVerify(f"for a pocket, --matches takes {' or '.join(ALGORITHMS)}")


def class_costs(text: str | None) -> tuple[int, int] | None:
    """Of a false accept and of a false reject, as whole numbers in the same ratio.

    >>> class_costs("cia"), class_costs("0.5,2"), class_costs("1,1")
    ((1000, 1), (1, 4), None)
    """
    if text is None:
        return None
    costs = read_costs(text)
    (accept, reject), _ = numerators([costs.false_accept, costs.false_reject])
    if not accept or not reject:
        raise ValueError("a pocket is checked under costs above 0")
    return None if accept == reject else (accept, reject)


class PocketAdapter(Adapter, Pocket):
    """It is also given `sample_weight` and `seed`, if it has those parameters."""

    kind = "pocket"
    fields = ("X", "y", "updates", "sample_weight")
    columns = ("X", "y")
    seeds_globals = True
    effort = replace(CHEAPEST, cases=300)

    _whole_weights = False  # Code that makes real copies of rows takes its weights as ints.
    _is_probed = False

    @classmethod
    def fits(cls, signature: Signature) -> bool:
        later = (*signature.data, *signature.optional)[2:]
        return signature.form == "function" and "updates" in later

    def script(self, spelt: Spelling) -> Script:
        X, y, updates = (spelt.fields.get(name, "None") for name in self.fields[:3])
        seed = self.signature.first_of(SEED_KEYWORDS)
        named = {seed: spelt.seed} if seed else {}
        if weights := spelt.fields.get("sample_weight"):
            named[self._weight_keyword] = weights
        if self.signature.is_keyword("updates", 2):
            return Script(spelt.call(X, y, updates=updates, **named))
        return Script(spelt.call(X, y, updates, **named))

    def reading(self, spelt: Spelling, feature: Feature | None, draws: int) -> str:
        return f"tuple(np.ravel({self.script(spelt).result}).tolist())"

    def summary(self, answers: str) -> str:
        return f"collections.Counter(map(str, {answers}))"

    def message(self, request: Request, seed: int, settings: Settings) -> Request:
        message = super().message(request, seed, settings)
        return message if self.is_program else {**message, "cpu_seconds": self.remote.timeout / 5}

    def untried(self) -> Iterator[str]:
        if not self.samples.costs and not self.samples.fractions:
            takes_weights = self.samples.takes_weights
            yield "fractional weights" if takes_weights else "weights, which it does not take"
        if (widths := self.samples.widths) != WIDTHS:
            yield f"other numbers of features than {' and '.join(map(str, widths))}"

    def probe(self, domain: str | None, matches: str | None) -> None:
        takes = self.is_program or self._weight_keyword in self.signature.parameters
        self.samples = PocketSamples(
            takes_weights=takes,
            costs=class_costs(self.remote.target.costs),
            separable_only=matches == "pla",
        )
        with self.remote.aside():
            if not ((failure := self._failure(2, False)) and failure.needs_restart):
                self._probe_inputs()
        self.conventions  # noqa: B018  It raises Unanswered if the subject answers nothing.
        self._is_probed = True

    @property
    def _weight_keyword(self) -> str:
        """To the author of a perceptron, `weights` or `w` may well be the start."""
        return self.remote.target.weight_arg or "sample_weight"

    def _probe_inputs(self) -> None:
        widths = tuple(width for width in WIDTHS if not self._failure(width, False)) or WIDTHS
        self.samples = replace(self.samples, widths=widths)
        if self._failure(widths[0], True):
            self._whole_weights = True
            self.samples = replace(self.samples, takes_weights=not self._failure(widths[0], True))
        elif self.samples.takes_weights and not self.samples.costs:
            self.samples = replace(self.samples, fractions=not self._failure(widths[0], True, 1.5))
        if not self.is_program:  # An expensive subject gets fewer cases and runs.
            work = self.work(self._request(self.samples.short(Random(0), 5, 3, True)))
            share = ORDINARY_WORK / max(ORDINARY_WORK, work)
            self.batch = 100 * max(1, round(self.batch * share / 100))
            self.effort = replace(self.effort, cases=max(40, min(300, round(900 * share))))

    def _failure(self, width: int, weighted: bool, weight: float = 2) -> Failure | None:
        """How it fails on a plain case."""
        case = replace(self.samples, widths=(width,)).short(Random(0), 12, 2, False)
        weights = (weight,) * len(case.y) if weighted else None
        return _failure_in(case, self.send(self._request(replace(case, weights=weights))))

    def run(self, case: PocketCase, draw: int = 0) -> Vector:
        reply = self.call(self._request(case), draw)
        if self._is_probed and not self.conventions.is_seeded:  # One run would not show it again.
            self.record(Call(self._request(case), self.first_seed, reply, draws=500))
        return self._vector(case, reply)

    def runs(self, case: PocketCase, draws: Sequence[int]) -> list[Vector]:
        seeds = [self.first_seed + draw for draw in draws]
        replies = self.remote.ask_uncached(self.message(self._request(case), 0, {}), seeds)
        return [self._vector(case, reply) for reply in replies]

    def counted_runs(self, case: PocketCase, draws: range) -> list[Vector]:
        self.record(Call(self._request(case), self.first_seed + draws.start, draws=len(draws)))
        return super().counted_runs(case, draws)

    def _request(self, case: PocketCase) -> Request:
        is_required = self._weight_keyword in self.signature.required
        weights = case.weights or (1,) * len(case.y) * is_required
        # Only a saved case has fractions for code that takes none. Their ratios are what matters.
        unit = max((float(a).as_integer_ratio()[1] for a in weights), default=1)
        passed = [int(a * unit) if self._whole_weights else float(a) for a in weights]
        return {
            "X": [list(map(float, x)) for x in case.X],
            "y": list(case.y),
            "updates": case.updates,
            "sample_weight": passed if passed and self.samples.takes_weights else None,
        }

    def _vector(self, case: PocketCase, reply: Reply) -> Vector:
        if not (failure := _failure_in(case, reply)):
            return tuple(_numbers(reply.result))
        if failure.category == "refused" and case.weights and 0 in case.weights:
            others = (self.samples.short(Random(n), 4, 2, False) for n in range(3))
            zeroed = (replace(each, weights=(1, 2, 0, *[4] * (len(each.y) - 3))) for each in others)
            if all(self.send(self._request(each)).failure for each in zeroed):
                failure = replace(failure, excuse="it refuses every weight of zero")
        if failure.category == "hung" and self._is_only_slow(case):
            failure = replace(failure, excuse="it was too slow")
        raise NoAnswer(failure)

    def _is_only_slow(self, case: PocketCase) -> bool:
        """Whether it takes as long where no line separates the data, so mistakes never run out."""
        if self.samples.separable_only or case.updates <= 10:
            return False
        X, y = (*case.X, case.X[0]), (*case.y, -case.y[0])
        weights = case.weights and (*case.weights, min(self.samples.costs or [1]))
        failure = self.send(self._request(PocketCase(X, y, weights, case.updates))).failure
        return bool(failure and failure.category == "hung")


def _numbers(value: object) -> Iterator[float]:
    """The entries of a list, a column, or a pair of the bias and the rest. NaN for any other."""
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _numbers(part)
    else:
        yield value if isinstance(value, int | float) else math.nan


def _failure_in(case: PocketCase, reply: Reply) -> Failure | None:
    entries, size = list(_numbers(reply.result)), len(case.X[0]) + 1
    if reply.failure or (len(entries) == size and all(map(math.isfinite, entries))):
        return reply.failure
    what = f"returned {rounded(reply.result)[:60]}, not the {size} numbers of w with the bias first"
    return Failure("crashed", what)


ADAPTER = PocketAdapter
