"""Run a user's own `Law` through the engine. Hypothesis draws its cases and shrinks them."""

import math
import os
import reprlib
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from numbers import Real
from random import Random
from typing import Any

import numpy as np
from hypothesis import HealthCheck, Phase, find, given, seed, settings
from hypothesis.errors import HypothesisException

from learnlaws.files.values import decode, encode
from learnlaws.laws.law import Law, Sides
from learnlaws.verify import snippets
from learnlaws.verify.engine import Check, Outcome, Seen, Violation, unanswered
from learnlaws.verify.kind import Kind, Options
from learnlaws.verify.loading import resolve
from learnlaws.verify.results import Counterexample, rounded
from learnlaws.verify.subject import Failure, Subject
from learnlaws.verify.target import CannotVerify
from learnlaws.verify.weighing.asker import ROUNDING

CASES = 200

_SHORT = reprlib.Repr()
_SHORT.maxother = _SHORT.maxlist = _SHORT.maxtuple = 200


class _NoAnswer(BaseException):
    """Not an Exception, so that a law's own `except` cannot turn it into an answer."""

    def __init__(self, failure: Failure) -> None:
        self.failure = failure


def load_law(law: object) -> Law:
    if isinstance(law, str) and os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())  # As for a target, the current folder is searched.
    try:
        found = resolve(law) if isinstance(law, str) else law
    except Exception as error:
        raise CannotVerify(f"cannot load the law {law}: {error}") from None
    if not isinstance(found, Law):
        raise CannotVerify(f"{law} is not a Law; declare one with @law(id, cases)")
    return found


@dataclass(frozen=True)
class OwnLaw:
    law: Law
    subject: Subject
    kind: Kind
    options: Options

    def check(self) -> Check:
        cases: dict[str, Any] = {}

        @seed(self.options.seed)
        @self._settings(Phase.generate)
        @given(self.law.cases)
        def collect(case: Any) -> None:
            cases.setdefault(repr(encode(case)), case)

        try:
            collect()
        except HypothesisException as error:
            raise CannotVerify(f"cannot draw cases for {self.law.id}: {error}") from None
        shrunk: list[Any] = []

        def smaller(case: Any) -> Iterator[Any]:
            if not shrunk and not self.subject.losses:
                shrunk.append(case)
                yield from self._smallest()

        return Check(list(cases.values()), self.judge, smaller, enough=min(5, len(cases)))

    def replay(self, saved: Mapping[str, Any]) -> Check:
        return Check([decode(saved["case"])], self.judge)

    def judge(self, case: Any, thorough: bool) -> Outcome:
        requests: list[Mapping[str, Any]] = []
        rounding = [ROUNDING[64]]

        def subject(*arguments: Any, **keywords: Any) -> Any:
            given = dict(zip(self.kind.fields, arguments, strict=False)) | keywords
            if len(arguments) > len(self.kind.fields) or set(keywords) - set(self.kind.fields):
                raise TypeError(f"the subject takes {', '.join(self.kind.fields)}")
            requests.append({name: _sendable(given.get(name)) for name in self.kind.fields})
            reply = self.subject.ask(self.kind.name, requests[-1], self.options.first_seed)
            if reply.failure:
                raise _NoAnswer(reply.failure)
            rounding.append(ROUNDING[reply.bits])
            return reply.result

        try:
            sides = self.law.sides(subject, case)
            if _hold(sides, max(rounding)):
                return Seen("agreed") if requests else Seen("empty", "the subject was not called")
            bound = "at most " if sides.relation == "<=" else ""
            answers = rounded(sides.left), bound + rounded(sides.right)
        except _NoAnswer as stopped:
            if stopped.failure.sort == "refused":
                return unanswered(stopped.failure)
            answers = stopped.failure.what, "an answer"
        except Exception as error:
            raise CannotVerify(f"the law {self.law.id} raised {error!r}") from error
        first = requests[0] if requests else {}
        columns = (field for field in first.values() if isinstance(field, list | np.ndarray))
        example = Counterexample(
            len(next(columns, ())),
            {"case": encode(case), "seed": self.options.first_seed},
            *answers,
            question=f"on {_SHORT.repr(case)}",
            reproduce=snippets.calls(
                self.subject, self.kind.name, requests, self.options.first_seed
            ),
        )
        return Violation(lambda: example)

    def _smallest(self) -> Iterator[Any]:
        def fails(case: Any) -> bool:
            return isinstance(self.judge(case, False), Violation)

        with suppress(HypothesisException):
            search = self._settings(Phase.generate, Phase.shrink)
            yield find(self.law.cases, fails, settings=search, random=Random(self.options.seed))

    def _settings(self, *phases: Phase) -> settings:
        return settings(
            settings.get_profile("default"),
            max_examples=self.options.cases or CASES,
            phases=phases,
            database=None,
            deadline=None,
            derandomize=False,
            suppress_health_check=list(HealthCheck),
        )


def _sendable(value: Any) -> Any:
    if isinstance(value, np.ndarray) and value.dtype.kind != "O":
        return value
    if isinstance(value, list | tuple | np.ndarray):
        return [
            _sendable(np.asarray(p).tolist() if isinstance(p, np.ndarray) else p) for p in value
        ]
    if isinstance(value, np.generic):
        return value.item()
    return float(value) if isinstance(value, Real) and not isinstance(value, int) else value


def _hold(sides: Sides, rounding: float) -> bool:
    """As `Sides.hold`, but entry by entry, and allowing a float its rounding."""
    left, right = _sendable(sides.left), _sendable(sides.right)
    if isinstance(left, dict) and isinstance(right, dict) and left.keys() == right.keys():
        left, right = list(left.values()), [right[key] for key in left]
    if isinstance(left, list | np.ndarray) and isinstance(right, list | np.ndarray):
        pairs = (Sides(a, b, sides.relation) for a, b in zip(left, right, strict=False))
        return len(left) == len(right) and all(_hold(pair, rounding) for pair in pairs)
    if isinstance(left, int | float) and isinstance(right, int | float):
        both_nan = left != left and right != right
        if both_nan or math.isclose(left, right, rel_tol=rounding, abs_tol=rounding):
            return True
    return Sides(left, right, sides.relation).hold
