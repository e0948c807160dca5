"""Cases from a Hypothesis strategy: Hypothesis draws and shrinks them, and our judge decides."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from random import Random
from typing import Any

from hypothesis import HealthCheck, Phase, find, given, seed, settings
from hypothesis.errors import HypothesisException
from hypothesis.strategies import SearchStrategy

from learnlaws.files.values import encode
from learnlaws.laws.cases.seeding import without_local_constants
from learnlaws.laws.law import Case, Cases
from learnlaws.verify.adapters.adapter import Adapter
from learnlaws.verify.experiment import Experiment
from learnlaws.verify.judge.judge import Fault
from learnlaws.verify.subject.target import CannotVerify


def distinct_cases(law: str, strategy: SearchStrategy[Case], most: int, number: int) -> list[Case]:
    """Draw up to `most` different cases, under the seed `number`. Raises CannotVerify."""
    cases: dict[str, Case] = {}

    @seed(number)
    @_settings(most, Phase.generate)
    @given(strategy)
    def collect(case: Case) -> None:
        cases.setdefault(repr(encode(case)), case)

    try:
        with without_local_constants():
            collect()
    except HypothesisException as error:
        raise CannotVerify(f"cannot draw cases for {law}: {error}") from None
    return list(cases.values())


class Drawn(Cases[Adapter, Case]):
    """The cases of one law on one subject, unless `cases` are given."""

    is_endless = False

    def __init__(
        self,
        id: str,
        strategy: SearchStrategy[Case],
        most: int,
        experiment: Callable[[], Experiment[Case]],
        cases: Callable[[], list[Case]] | None = None,
    ) -> None:
        self._id, self._strategy, self._most, self.experiment = id, strategy, most, experiment
        self._given = cases
        self._cases: list[Case] = []
        self._has_shrunk = False

    def count(self, subject: Adapter, asked: int) -> int:
        if self._given:
            self._cases = self._given()
        else:
            self._cases = distinct_cases(self._id, self._strategy, self._most, subject.seed)
        return len(self._cases)

    def draw(self, subject: Adapter, random: Random, n: int, count: int) -> Case:
        return self._cases[n]

    def smaller(self, subject: Adapter, case: Case) -> Iterator[Case]:
        """Hypothesis shrinks only what it finds itself, so it has to search again."""
        if self._has_shrunk or subject.remote.restarts:
            return
        self._has_shrunk, experiment = True, self.experiment()

        may_degenerate = not self.is_well_posed(subject, case)

        def fails(case: Case) -> bool:
            is_allowed = may_degenerate or self.is_well_posed(subject, case)
            return is_allowed and isinstance(experiment.judge(case, shrinking=True), Fault)

        search = _settings(self._most, Phase.generate, Phase.shrink)
        with suppress(HypothesisException):
            with without_local_constants():
                found = find(self._strategy, fails, settings=search, random=Random(subject.seed))
            yield found

    def to_json(self, case: Case) -> Mapping[str, object]:
        return {"case": encode(case)}

    def from_json(self, data: Mapping[str, Any]) -> Case:
        case: Case = data["case"]
        return case


def _settings(most: int, *phases: Phase) -> settings:
    return settings(
        settings.get_profile("default"),
        max_examples=most,
        phases=phases,
        database=None,
        deadline=None,
        derandomize=False,
        suppress_health_check=list(HealthCheck),
    )
