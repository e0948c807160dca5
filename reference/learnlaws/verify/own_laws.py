"""Load a user-defined `Law`. Hypothesis draws and shrinks its cases; our judge compares them."""

import os
import reprlib
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any

import numpy as np
from hypothesis import HealthCheck, Phase, find, given, seed, settings
from hypothesis.errors import HypothesisException
from hypothesis.strategies import SearchStrategy

from learnlaws.files.values import encode
from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.cases.seeding import without_local_constants
from learnlaws.laws.cases.tables import Tables
from learnlaws.laws.failures import Inapplicable
from learnlaws.laws.law import Case, Cases, Harmless, Law, Sides, Wording
from learnlaws.verify.adapters.adapter import Adapter
from learnlaws.verify.catalogue import AnyLaw
from learnlaws.verify.experiment import Experiment
from learnlaws.verify.judge.judge import Fault
from learnlaws.verify.judge.noise import Trial
from learnlaws.verify.subject.loading import resolve
from learnlaws.verify.subject.places import with_place
from learnlaws.verify.subject.target import CannotVerify

CASES = 200

_SHORT = reprlib.Repr()
_SHORT.maxother = _SHORT.maxlist = _SHORT.maxtuple = 200


def load_law(law: object) -> AnyLaw:
    """Return a `Law`, importing it if it is given as module:attribute. Raises CannotVerify."""
    if isinstance(law, str) and os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())  # As for a target, the current folder is searched.
    try:
        found = resolve(law) if isinstance(law, str) else law
    except Exception as error:
        why = error if isinstance(error, CannotVerify) else with_place(error)
        raise CannotVerify(f"cannot load the law {law}: {why}") from None
    if not isinstance(found, Law):
        raise CannotVerify(f"{law} is not a Law; declare one with @law(id, cases)")
    return found


def prepared(law: Law[Adapter, Case], adapter: Adapter, asked: int | None) -> Law[Adapter, Case]:
    """Wrap a law so that `Search` can draw its cases, and its own errors are reported as such."""

    def sides(subject: Adapter, case: Case) -> Sides:
        try:
            found = law.sides(subject, case)
            if not isinstance(found, Sides):
                raise TypeError(f"it must return Sides, not {_SHORT.repr(found)}")
            return found
        except Inapplicable:
            raise
        except Exception as error:
            raise CannotVerify(f"the law {law.id} raised {with_place(error)}") from error

    def harmless(subject: Adapter) -> Harmless:
        """The law may be about the order of the rows."""
        return subject.harmless & ~(Harmless.ORDER | Harmless.TIES_BY_POSITION)

    ready = replace(law, sides=sides, harmless=law.harmless or harmless)
    if isinstance(law.cases, Cases):
        return ready
    cases = _Drawn(law.id, law.cases, asked or CASES, lambda: Experiment(ready, adapter))
    ready = replace(ready, cases=cases, wording=law.wording or _worded)
    return ready


def _worded(subject: Adapter, case: object, sides: Sides) -> Wording:
    return Wording(question="" if isinstance(case, Rows) else f"on {_SHORT.repr(case)}")


class _Drawn(Cases[Adapter, Case]):
    is_endless = False

    def __init__(
        self,
        id: str,
        strategy: SearchStrategy[Case],
        most: int,
        experiment: Callable[[], Experiment[Case]],
    ) -> None:
        self._id, self._strategy, self._most, self._experiment = id, strategy, most, experiment
        self._cases: list[Case] = []
        self._has_shrunk = False

    def count(self, subject: Adapter, asked: int) -> int:
        cases: dict[str, Case] = {}

        @seed(subject.seed)
        @self._settings(Phase.generate)
        @given(self._strategy)
        def collect(case: Case) -> None:
            cases.setdefault(repr(encode(case)), case)

        try:
            with without_local_constants():
                collect()
        except HypothesisException as error:
            raise CannotVerify(f"cannot draw cases for {self._id}: {error}") from None
        self._cases = list(cases.values())
        self.enough = min(self.enough, len(cases))
        return len(cases)

    def draw(self, subject: Adapter, random: Random, n: int, count: int) -> Case:
        return self._cases[n]

    def smaller(self, subject: Adapter, case: Case) -> Iterator[Case]:
        """Hypothesis shrinks only what it finds itself, so it has to search again."""
        if self._has_shrunk or subject.remote.restarts:
            return
        self._has_shrunk, experiment = True, self._experiment()

        def fails(case: Case) -> bool:
            return isinstance(experiment.judge(case, shrinking=True), Fault)

        search = self._settings(Phase.generate, Phase.shrink)
        with suppress(HypothesisException):
            with without_local_constants():
                found = find(self._strategy, fails, settings=search, random=Random(subject.seed))
            yield found

    def warped(self, case: Case, step: int) -> Case:
        return case.warped(step) if isinstance(case, Rows) else case

    def to_json(self, case: Case) -> Mapping[str, object]:
        return {"case": encode(case)}

    def from_json(self, data: Mapping[str, Any]) -> Case:
        case: Case = data["case"]
        return case

    def table(self, case: Case) -> Mapping[str, Sequence[object]]:
        return Tables().table(case) if isinstance(case, Rows) else {}

    def rows(self, case: Case) -> int:
        if isinstance(case, Rows):
            return len(case)
        calls = self._experiment().evaluate(case, Trial()).calls
        fields = calls[0].request.values() if calls else ()
        return len(next((field for field in fields if isinstance(field, list | np.ndarray)), ()))

    def _settings(self, *phases: Phase) -> settings:
        return settings(
            settings.get_profile("default"),
            max_examples=self._most,
            phases=phases,
            database=None,
            deadline=None,
            derandomize=False,
            suppress_health_check=list(HealthCheck),
        )
