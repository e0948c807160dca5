"""What was set, and the grade that a submission gets."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

Verdict: TypeAlias = Literal["passed", "failed", "ungraded"]
Criterion: TypeAlias = Literal["update", "replacement", "budget", "result", "halting"]


class Requirement(NamedTuple):
    """What a criterion is worth, and what it asks."""

    points: int
    statement: str


CRITERIA = {
    "update": Requirement(30, "Each update adds η y (1, x) for a mistake of the running w."),
    "replacement": Requirement(30, "The pocket is the first vector with the least error so far."),
    "budget": Requirement(10, "The budget counts updates."),
    "result": Requirement(20, "The result is the pocket."),
    "halting": Requirement(10, "It stops when no mistake is left."),
}


@dataclass(frozen=True)
class Assignment:
    """`data` and `test` answer reads of missing files. `seconds` are allowed for one submission."""

    algorithm: str | None = None
    costs: str | None = None
    data: Path | None = None
    test: Path | None = None
    updates: tuple[int, ...] = ()
    seed: int = 0
    seconds: float = 120


@dataclass(frozen=True)
class Grade:
    """`mistakes` has the name of each, with its criterion and what was seen.

    `reason` says why it is ungraded, and `adapter` is then the source of one to edit. `code` is
    the file and the line of the training loop.
    """

    verdict: Verdict
    seen: tuple[str, ...] = ()
    mistakes: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    code: str = ""
    called_as: str = ""
    convention: str = ""
    watched: str = ""
    test_error: Mapping[str, float] | None = None
    reason: str = ""
    adapter: str = ""

    @property
    def criteria(self) -> dict[str, str]:
        """Each as passed, failed or unseen."""
        failed = {criterion for criterion, _ in self.mistakes.values()}
        return {
            name: "failed" if name in failed else "passed" if name in self.seen else "unseen"
            for name in CRITERIA
        }

    @property
    def score(self) -> int | None:
        """Out of 100. Only a failed criterion loses its points."""
        kept = (
            CRITERIA[name].points for name, status in self.criteria.items() if status != "failed"
        )
        return None if self.verdict == "ungraded" else sum(kept)

    def seen_of(self, criterion: str) -> str:
        """What was seen of the mistakes under one criterion."""
        return "\n".join(seen for its, seen in self.mistakes.values() if its == criterion)
