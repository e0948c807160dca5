"""Known deviations: laws that a subject is declared to break, each with a reason."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from learnlaws.files.entries import shown
from learnlaws.files.output import plural
from learnlaws.verify.results import Report, Result

Status = Literal[
    "holds", "violated", "known deviation", "stale deviation", "inconclusive", "skipped"
]


def checked(deviations: object) -> dict[str, str]:
    """Law ids and their reasons, or a ValueError."""
    if not isinstance(deviations, Mapping):
        raise ValueError(f"deviations must give each law a reason, not {shown(deviations)}")
    for law, reason in deviations.items():
        if not isinstance(reason, str) or not reason.strip():
            raise ValueError(f"the deviation {shown(law)} needs a reason, not {shown(reason)}")
    return {getattr(law, "id", str(law)): reason for law, reason in deviations.items()}


@dataclass(frozen=True)
class Judged:
    """A report beside what was expected of it. pytest and the command line both go by this."""

    report: Report
    deviations: Mapping[str, str] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return self.report.target + "".join(f" {n}={v!r}" for n, v in self.report.params.items())

    def status(self, result: Result) -> Status:
        if result.law in self.deviations and result.verdict in ("violated", "holds"):
            return "known deviation" if result.verdict == "violated" else "stale deviation"
        return result.verdict

    def with_status(self, *statuses: Status) -> list[Result]:
        return [result for result in self.report.results if self.status(result) in statuses]

    def basis(self, result: Result) -> str:
        """What the status rests on, in a line."""
        reason = self.deviations.get(result.law, "")
        if example := result.counterexample:
            size = f"on {example.rows} {plural('row', example.rows)}"
            return f"{size}: {reason}" if reason else size
        if self.status(result) == "stale deviation":
            return f"holds on {result.cases} informative cases; remove the deviation ({reason})"
        if result.verdict != "holds":
            return result.detail
        count = f"{result.cases} informative {plural('case', result.cases)}"
        return f"{count}; {result.detail}" if result.detail else count

    @property
    def exit_code(self) -> int:
        if self.with_status("violated", "stale deviation"):
            return 1
        if self.with_status("known deviation"):
            return 2 if self.report.interrupted else 0
        return self.report.exit_code

    @property
    def summary(self) -> str:
        if not self.with_status("known deviation", "stale deviation"):
            return self.report.summary
        seen = Counter(map(self.status, self.report.results))
        counts = ", ".join(_counted(s, seen[s]) for s in get_args(Status) if seen[s])
        outcome = "Failed" if self.exit_code else "Passed"
        return f"{'Interrupted' if self.report.interrupted else outcome}: {counts}."

    def to_json(self) -> dict[str, Any]:
        data = self.report.to_json()
        for entry, result in zip(data["results"], self.report.results, strict=True):
            if result.law in self.deviations:
                stale = self.status(result) == "stale deviation"
                entry["deviation"] = {"reason": self.deviations[result.law], "stale": stale}
        return data


def _counted(status: Status, count: int) -> str:
    if status == "holds":
        return f"{count} held"
    return f"{count} {plural(status, count) if status.endswith('deviation') else status}"
