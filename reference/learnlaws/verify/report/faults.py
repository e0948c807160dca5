"""Group violations into distinct faults, and rank them by their size on ordinary data."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from learnlaws.verify.report.result import Counterexample, Result

NEGLIGIBLE = 1e-6
"""A gap this small is the size of an epsilon, such as + 1e-8 in a denominator."""
# Both sides of these have the same rows and weights, so a wrong formula cannot break them.
INDEPENDENT_LAWS = "arguments.unmodified", "arguments.form"


class Violation(NamedTuple):
    """One counterexample, with the verdict that it belongs to."""

    result: Result
    example: Counterexample

    @property
    def severity(self) -> tuple[int, float]:
        """A sort key.

        From the worst: a failure on ordinary data, a gap there (by size), an unmeasured fault, one
        that needs special input, and one that is always negligible.
        """
        gap = self.example.gap
        if gap is None:
            return (4, math.inf) if self.example.size else (2, 0)
        return (3 if gap > NEGLIGIBLE else 0 if gap else 1), gap

    def differs_from(self, other: "Violation") -> bool:
        """True if there is evidence that these are two different faults."""
        a, b, laws = self.example, other.example, {self.result.law, other.result.law}
        if len(laws) == 1 or not laws.isdisjoint(INDEPENDENT_LAWS):
            return True
        if all(mechanisms := {a.mechanism, b.mechanism}):
            return len(mechanisms) > 1
        in_other_parts = a.parts and b.parts and set(a.parts).isdisjoint(b.parts)
        return bool(in_other_parts or (a.manner and b.manner and a.manner != b.manner))


@dataclass(frozen=True)
class DistinctFault:
    """The violations of one subject that no evidence tells apart."""

    subject: str
    violations: list[Violation]

    @property
    def laws(self) -> list[str]:
        """The ids of the laws that it breaks."""
        return [each.result.law for each in self.violations]

    @property
    def worst(self) -> Violation:
        """The violation that is largest on ordinary data."""
        measured = [each for each in self.violations if each.example.size]
        # A gap of 0 under one law must not outrank a negligible one under another.
        shown = [each for each in measured if each.example.gap != 0]
        return max(shown or measured or self.violations, key=lambda each: each.severity)

    @property
    def smallest(self) -> Violation:
        """The violation with the fewest rows, given the cause and size of the whole fault."""
        result, example = min(self.violations, key=lambda v: (v.example.rows, not v.example.cause))

        def credited(sentence: str | None, law: str) -> str:
            is_own = not sentence or law == result.law
            return (sentence or "") if is_own else f"{sentence} (Found under {law}.)"

        causes = (credited(v.example.cause, v.result.law) for v in self.violations)
        cause = example.cause or next(filter(None, causes), None)
        size = credited(self.worst.example.size, self.worst.result.law)
        parts = {part for each in self.violations for part in each.example.parts}
        is_confined = all(each.example.parts for each in self.violations)
        example = replace(example, cause=cause, size=size, parts=(*sorted(parts),) * is_confined)
        return Violation(result, example)


def ranked(subjects: Iterable[tuple[str, Iterable[Result]]]) -> list[DistinctFault]:
    """Return the undeclared faults of these subjects, worst first."""
    faults = (fault for subject, results in subjects for fault in _faults(subject, results))
    return sorted(faults, key=lambda fault: fault.worst.severity, reverse=True)


def _faults(subject: str, results: Iterable[Result]) -> Iterator[DistinctFault]:
    violated = [result for result in results if result.status == "violated"]
    firsts = [Violation(r, r.counterexample) for r in violated if r.counterexample]
    groups: list[list[Violation]] = []
    for violation in (*firsts, *(Violation(r, r.second) for r in violated if r.second)):
        alike = (group for group in groups if not any(map(violation.differs_from, group)))
        if group := next(alike, None):
            group.append(violation)
        else:
            groups.append([violation])
    return (DistinctFault(subject, group) for group in groups)
