"""A pocket of which only the returned vector is seen, and the conventions that it follows."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations
from random import Random
from typing import Any, SupportsFloat

from learnlaws.definitions.pocket import pocket
from learnlaws.laws.cases.pockets import SMALL, WIDE, PocketSamples
from learnlaws.laws.failures import Inapplicable, NoAnswer, Unanswered
from learnlaws.laws.law import Cases
from learnlaws.laws.pocket.outcomes import Convention, PocketCase, Vector, probability
from learnlaws.solvers.training import are_short

SIGNS = {-1: "sign(0) = -1", 1: "sign(0) = +1", 0: "a zero score is a mistake"}
HIDDEN_START = (
    "does not start from w = 0, as far as can be seen: let a budget of 0 return its start"
)


@dataclass(frozen=True)
class Conventions:
    """`rules` are those that explain its first results, or else the one that explains most.

    `unexplained` are the cases of the rest. It `is_seeded` if a seed fixes its result.
    """

    rules: Sequence[Convention]
    unexplained: Sequence[PocketCase]
    is_random: bool
    is_seeded: bool


class Pocket(ABC):
    """The subject of the laws of results. A draw is the number of one of its seeds."""

    samples = PocketSamples()
    seed = 0
    step_size = 1.0
    """It matters only from a start other than w = 0."""
    batch = 2500
    """The runs in which a frequency is first counted. An expensive subject gets fewer."""

    @abstractmethod
    def runs(self, case: PocketCase, draws: Sequence[int]) -> list[Vector]:
        """The results of fresh runs. Raises NoAnswer."""

    def run(self, case: PocketCase, draw: int = 0) -> Vector:
        """The result of one run. Raises NoAnswer."""
        return self.runs(case, [draw])[0]

    def counted_runs(self, case: PocketCase, draws: range) -> list[Vector]:
        """The results in which a frequency is counted. No draw is run twice."""
        results = self._counted.setdefault(case, [])
        results += self.runs(case, range(len(results), draws.stop))
        return results[draws.start : draws.stop]

    @cached_property
    def _counted(self) -> dict[PocketCase, list[Vector]]:
        return {}

    def with_start(self, case: PocketCase, draw: int = 0) -> PocketCase:
        """The case, with the vector that the subject returns on a budget of 0 as its start."""
        if not self.samples.has_start:
            return case
        try:
            start = self.run(replace(case, updates=0), draw)
        except NoAnswer:
            raise Inapplicable("its starting vector could not be seen") from None
        return replace(case, start=tuple(a / self.step_size for a in start))

    @cached_property
    def conventions(self) -> Conventions:
        """Found from its first runs. Raises Unanswered."""
        seen = self._observe(WIDE)
        rules, unexplained = _fitted(seen, False)
        if unexplained and self._find_start(len(unexplained) > 0.8 * len(seen)):
            rules, unexplained = _fitted(seen := self._observe(WIDE), False)
        elif are_short([a for _, w in seen for a in w]) and _has_binary_step(seen):
            rules, unexplained = _fitted([*seen, *self._observe(SMALL)], True)
        try:
            again = [self.runs(replace(case, start=None), (0, 0, 1, 2)) for case, _ in seen[-30:]]
        except NoAnswer:  # It answered these before, so it is random. The laws report the failure.
            return Conventions(rules, unexplained, True, False)
        is_seeded = all(first == second for first, second, *_ in again)
        return Conventions(rules, unexplained, any(len(set(ws)) > 1 for ws in again), is_seeded)

    def describe(self) -> str:
        """Its conventions, in words."""
        known, rule = self.conventions, self.conventions.rules[0]
        sign = SIGNS[rule.to_update]
        if rule.to_count != rule.to_update:
            sign += f" for updates but {SIGNS[rule.to_count]} for errors"
        start = f"a start of its own, step size {self.step_size:g}"
        order = "random order" if known.is_random else "a fixed order"
        pla = "plain PLA, " * self.samples.separable_only
        return f"{pla}{order}, {start if self.samples.has_start else sign}"

    def _observe(self, reach: int) -> list[tuple[PocketCase, Vector]]:
        """Its results on short runs, up to the first hang."""
        random, seen, failure = Random(f"conventions {self.seed}"), [], None
        for n in range(60):
            case = self.samples.short(random, random.randint(3, 5), 1 + n // 20, n % 2 == 1, reach)
            try:
                with suppress(Inapplicable):
                    seen.append((self.with_start(case, n), self.run(case, n)))
            except NoAnswer as stopped:
                if (failure := stopped.failure).needs_restart:
                    return seen
        if failure and not seen:
            raise Unanswered(f"answered none of the inputs tried; on the last it {failure.what}")
        return seen

    def _find_start(self, is_needed: bool) -> bool:
        """Whether it has a start of its own. One update moves the bias by the step size."""
        samples, random = replace(self.samples, has_start=True), Random(f"start {self.seed}")
        cases = [samples.short(random, 5, 1, False) for _ in range(60)]
        try:
            starts = [self.run(replace(case, updates=0), n) for n, case in enumerate(cases)]
            if not all(map(any, starts)):
                return False
            gaps = [abs(self.run(case, n)[0] - starts[n][0]) for n, case in enumerate(cases)]
        except NoAnswer:
            if is_needed:
                raise Unanswered(HIDDEN_START) from None
            return False
        sizes = Counter(float(f"{gap:.4g}") for gap in gaps if gap > 1e-7)
        self.samples, self.step_size = samples, max(sizes, key=sizes.__getitem__, default=1)
        return True


def _has_binary_step(seen: Sequence[tuple[PocketCase, Vector]]) -> bool:
    """A step such as 0.1 shows in the bias after one update, unless the result is rescaled."""
    return len({abs(w[0]) for case, w in seen if case.updates == 1} - {0}) == 1


def _fitted(
    seen: Sequence[tuple[PocketCase, Vector]], exact_zeros: bool
) -> tuple[list[Convention], list[PocketCase]]:
    def is_impossible(case: PocketCase, w: Vector, rule: Convention) -> bool:
        with suppress(Inapplicable):
            return not probability(w, case, rule)
        return False

    def likelihood(rule: Convention) -> float:
        product = 1.0
        for case, w in seen:
            with suppress(Inapplicable):
                product *= probability(w, case, rule)
        return product

    consistent = [Convention(sign, sign, exact_zeros) for sign in SIGNS]
    rules = [*consistent, *(Convention(a, b, exact_zeros) for a, b in permutations(SIGNS, 2))]
    if fitting := [r for r in rules if not any(is_impossible(*each, r) for each in seen)]:
        return sorted(fitting, key=likelihood, reverse=True), []
    missed = {r: [case for case, w in seen if is_impossible(case, w, r)] for r in rules}
    nearest = min(missed, key=lambda rule: len(missed[rule]))
    return [nearest], [replace(case, start=None) for case in missed[nearest]]


class OurPocket(Pocket):
    """Our own definition, as a subject."""

    def __init__(self, definition: Callable[..., Iterable[SupportsFloat]] = pocket) -> None:
        self.definition = definition

    def runs(self, case: PocketCase, draws: Sequence[int]) -> list[Vector]:
        given = list(zip(case.X, case.y, strict=True)), case.updates, case.weights
        return [tuple(map(float, self.definition(*given, seed=draw))) for draw in draws]


class PocketCases(Cases[Pocket, PocketCase]):
    """How the laws of results save and show a case."""

    def to_json(self, case: PocketCase) -> Mapping[str, object]:
        return {"X": case.X, "y": case.y, "weights": case.weights, "updates": case.updates}

    def from_json(self, data: Mapping[str, Any]) -> PocketCase:
        X, weights = tuple(map(tuple, data["X"])), data["weights"] and tuple(data["weights"])
        return PocketCase(X, tuple(data["y"]), weights, data["updates"])

    def table(self, case: PocketCase) -> Mapping[str, Sequence[object]]:
        table = {"row": list(range(1, len(case.y) + 1)), "X": case.X, "y": case.y}
        return {**table, "weight": case.weights} if case.weights else table
