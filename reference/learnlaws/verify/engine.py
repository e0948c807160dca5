"""Search for a violation of one law, shrink it, and give the verdict. Knows no kind of subject."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from learnlaws.verify.results import Counterexample, Result, Verdict
from learnlaws.verify.subject import Failure, Subject

# Each loss costs a time-out or a restart, so shrinking gives up after a few.
LOSSES_WHILE_SHRINKING = 4


@dataclass(frozen=True)
class Seen:
    """What a case showed, short of a violation.

    agreed: the law held, and could have failed.  empty: it held, but could not have failed.
    noise: the sides differ, but only as ties, rounding or a solver's tolerance would make them.
    undefined: there was nothing to compare.  lost: the subject hung or died on both sides.
    """

    sort: Literal["agreed", "empty", "noise", "undefined", "lost"]
    why: str = ""
    is_notable: bool = False  # Even a pass mentions it.


def unanswered(failure: Failure) -> Seen:
    why = f"the subject {failure.what}"
    return Seen("lost" if failure.sort == "lost" else "undefined", why, failure.sort == "faulted")


@dataclass(frozen=True)
class Violation:
    """Writing one up may take further calls, so that is left until it has been shrunk."""

    describe: Callable[[], Counterexample]


Outcome = Seen | Violation


@dataclass(frozen=True)
class Check:
    """A law, made ready to run on one subject.

    `judge(case, thorough)` may be hasty when `thorough` is false: only a thorough violation is
    reported. A pass takes `enough` informative cases, and `remark` is added to it.
    """

    cases: Sequence[Any]
    judge: Callable[[Any, bool], Outcome]
    smaller: Callable[[Any], Iterable[Any]] = lambda case: ()
    calls_to_shrink: int = 2000
    enough: int = 5
    remark: Callable[[], str] = lambda: ""
    is_replay: bool = False


class Search:
    """One law's run. `result` is true to what has been seen so far, at any moment."""

    def __init__(self, law: str, statement: str, check: Check, subject: Subject) -> None:
        self._law, self._statement, self._check, self._subject = law, statement, check, subject
        self._seen: Counter[Seen] = Counter()
        self._counterexample: Counterexample | None = None
        self._finished = False

    def run(self, advance: Callable[[], None] | None) -> None:
        for case in self._check.cases:
            outcome = self._check.judge(case, True)
            if advance:
                advance()
            if isinstance(outcome, Violation):
                self._counterexample = outcome.describe()
                self._shrink(case)
                break
            self._seen[outcome] += 1
            if outcome.sort == "lost":
                break
        self._finished = True

    def result(self) -> Result:
        verdict, detail = self._verdict()
        cases = self._count("agreed") + bool(self._counterexample)
        cases = int(verdict != "inconclusive") if self._check.is_replay else cases
        return Result(self._law, self._statement, verdict, cases, detail, self._counterexample)

    def _shrink(self, case: Any) -> None:
        subject, judge = self._subject, self._check.judge
        last_call = subject.calls + self._check.calls_to_shrink
        last_loss = subject.losses + LOSSES_WHILE_SHRINKING
        path: list[Any] = []
        candidates = iter(self._check.smaller(case))
        while subject.calls < last_call and subject.losses < last_loss:
            if (candidate := next(candidates, None)) is None:
                break
            if isinstance(judge(candidate, False), Violation):
                path.append(candidate)
                candidates = iter(self._check.smaller(candidate))
        # A hasty judgement may have strayed into noise: keep the smallest case that stands.
        for candidate in reversed(path):
            if isinstance(outcome := judge(candidate, True), Violation):
                self._counterexample = outcome.describe()
                return

    def _count(self, sort: str) -> int:
        return sum(count for seen, count in self._seen.items() if seen.sort == sort)

    def _commonest(self, sort: str) -> str:
        return next(seen.why for seen, _ in self._seen.most_common() if seen.sort == sort)

    def _verdict(self) -> tuple[Verdict, str]:
        agreed, noise, total = self._count("agreed"), self._count("noise"), self._seen.total()
        if self._counterexample:
            return "violated", ""
        if not self._finished:
            return "inconclusive", f"interrupted after {total} cases"
        if self._check.is_replay and not self._count("lost") + self._count("undefined"):
            return "holds", "on the saved input"
        if self._count("lost"):
            return "inconclusive", self._commonest("lost")
        noisy = (
            f"{noise} of {total} cases differed, only by {self._commonest('noise')}"
            if noise
            else ""
        )
        if agreed >= self._check.enough and agreed > noise:
            notable = (f"in {n} cases {s.why}" for s, n in self._seen.most_common() if s.is_notable)
            return "holds", "; ".join(
                filter(None, (self._check.remark(), noisy, next(notable, "")))
            )
        commonest = max(("noise", "undefined", "empty"), key=self._count)
        if commonest == "noise" or noise >= max(agreed, self._check.enough):
            return "inconclusive", noisy or f"too few cases: a pass takes {self._check.enough}"
        why = self._commonest(commonest)
        return "inconclusive", f"in {self._count(commonest)} of {total} cases {why}"
