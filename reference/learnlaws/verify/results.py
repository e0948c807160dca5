"""The report on one target."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import TypeAlias, get_args

from learnlaws.files.output import plural
from learnlaws.files.values import encode
from learnlaws.laws.weights.tables import NO_WEIGHTS
from learnlaws.verify.report.result import Counterexample, Result, Status, Verdict
from learnlaws.verify.report.text import as_html

__all__ = ["Counterexample", "Report", "Result"]

FORMAT, VERSION = "learnlaws-report", 1
IF_WEIGHTS = "If it takes weights, name their keyword with --weight-arg."
NOTHING_TO_CHECK = f"{IF_WEIGHTS} If not, compare it with a definition, with --matches."
NO_FLOATS = (
    "A proof is about real numbers: floats, which round and overflow, are not covered. "
    "Nor is code that only another type, such as int, would reach."
)


@dataclass(frozen=True)
class Report:
    """The verdicts on one target. `untried` names the input that no law was tried on.

    `obstacle` is why no law could be run, if so, and `adapter` is the source of one that may help.
    It is `accepted` if nothing could be checked and a baseline allows that. It is `passed_over` if
    it was recorded automatically and no law applies to it.
    """

    target: str
    kind: str
    seed: int
    results: tuple[Result, ...]
    params: Mapping[str, object] = field(default_factory=dict)
    matches: str | None = None
    domain: str = ""
    remarks: tuple[str, ...] = ()
    interrupted: bool = False
    is_replay: bool = False
    untried: tuple[str, ...] = ()
    obstacle: str = ""
    weights: str = "frequency"
    weight_arg: str | None = None
    adapter: str = ""
    costs: str | None = None
    ignore_parts: tuple[str, ...] = ()
    accepted: bool = False
    passed_over: bool = False

    def __getitem__(self, law: str) -> Result:
        return {result.law: result for result in self.results}[law]

    def with_verdict(self, verdict: Verdict) -> list[Result]:
        """Return the results that have this verdict."""
        return [result for result in self.results if result.verdict == verdict]

    @property
    def exit_code(self) -> int:
        """0 if every law that applies held or was declared; 1 for a violation; otherwise 2."""
        statuses = {result.status for result in self.results}
        if statuses & {"violated", "stale deviation"}:
            return 1
        is_whole = "inconclusive" not in statuses and not self.interrupted
        return 0 if self.accepted or self.passed_over or (is_whole and self.has_evidence) else 2

    @property
    def has_evidence(self) -> bool:
        """True if any law was decided.

        An `arguments.` law counts only if it is all that was run, since code that ignores its
        arguments obeys it too.
        """
        others = [r for r in self.results if not r.law.startswith("arguments.")] or self.results
        return any(result.verdict in ("holds", "violated") for result in others)

    @property
    def passed(self) -> bool:
        """True if the exit code is 0."""
        return self.exit_code == 0

    @property
    def title(self) -> str:
        """The target with its parameters."""
        return self.target + "".join(f" {name}={value!r}" for name, value in self.params.items())

    @property
    def heading(self) -> str:
        """The title, with the kind, domain, meaning of weights and seed."""
        kind = f"{self.kind} on {self.domain}" if self.domain else self.kind
        kind += "" if self.weights == "frequency" else f", {self.weights} weights"
        return f"{self.title} ({kind}, seed {self.seed})"

    @property
    def footnotes(self) -> list[str]:
        """What was set aside, what was not tried, and what else the subject did."""
        lacks_weights = any(result.detail == NO_WEIGHTS for result in self.results)
        notes = {"Set aside": set_aside(self.results), "Not tried": self.untried}
        return [
            *(f"{k}: {'; '.join(parts)}." for k, parts in notes.items() if parts),
            *self.remarks,
            *self.notes_on_proofs,
            *[NOTHING_TO_CHECK] * (lacks_weights and not self.has_evidence),
            *[IF_WEIGHTS] * (lacks_weights and self.has_evidence and not self.weight_arg),
        ]

    @property
    def notes_on_proofs(self) -> list[str]:
        """Each reason why a law was not proved, and what a proof leaves out."""
        reasons = dict.fromkeys(result.not_proved for result in self.results if result.not_proved)
        notes = []
        for reason in reasons:
            laws = ", ".join(result.law for result in self.results if result.not_proved == reason)
            notes.append(
                f"Not proved{f' ({laws})' * (self.has_proofs or len(reasons) > 1)}: {reason}."
            )
        return [*notes, *[NO_FLOATS] * self.has_proofs]

    @property
    def has_proofs(self) -> bool:
        """True if any law was proved."""
        return any(result.proved for result in self.results)

    @property
    def summary(self) -> str:
        """The overall outcome and the count of each status, in one line."""
        seen = Counter(result.status for result in self.results)
        counts = ", ".join(_counted(s, seen[s]) for s in get_args(Status) if seen[s])
        proofs = sum(bool(result.proved) for result in self.results)
        counts += f"; {proofs} proved" * bool(proofs)
        outcomes = {0: "Passed", 1: "Failed", 2: "Not a pass, as too little was shown"}
        return f"{'Interrupted' if self.interrupted else outcomes[self.exit_code]}: {counts}."

    def _repr_html_(self) -> str:
        return as_html(self.heading, self.results, self.footnotes, self.summary)

    def to_json(self) -> dict[str, object]:
        """Return the report as --json writes it."""
        data = {field.name: getattr(self, field.name) for field in fields(self)}
        results = [result.to_json() for result in self.results]
        encoded = {"params": encode(dict(self.params)), "results": results}
        return {"format": FORMAT, "version": VERSION, **data, **encoded}

    def counterexamples(self) -> Iterator["Report"]:
        """Yield one report for each violation, as saved for `learnlaws replay`."""
        for result in self.with_verdict("violated"):
            for example in filter(None, (result.counterexample, result.second)):
                single = replace(result, counterexample=example, second=None, deviation=None)
                yield replace(self, results=(single,), remarks=(), untried=())


@dataclass(frozen=True)
class Unverified:
    """A target that has no report, and why."""

    target: str
    error: str = "interrupted"
    interrupted: bool = False
    accepted: bool = False

    @property
    def title(self) -> str:
        """The target's name."""
        return self.target

    @property
    def exit_code(self) -> int:
        """2, unless a baseline accepts this."""
        return 0 if self.accepted else 2

    def to_json(self) -> dict[str, object]:
        """Return the entry for a JSON report on several targets."""
        accepted = {"accepted": True} if self.accepted else {}
        return {"target": self.target, "error": self.error, "results": [], **accepted}


TargetResult: TypeAlias = Report | Unverified


def set_aside(results: Iterable[Result]) -> list[str]:
    """Describe how many cases were set aside for each cause."""
    causes = sum((Counter(result.set_aside) for result in results), Counter[str]())
    return [f"{n:,} {plural('case', n)} ({cause})" for cause, n in causes.most_common()]


def _counted(status: Status, count: int) -> str:
    if status == "holds":
        return f"{count} held"
    return f"{count} {plural(status, count) if status.endswith('deviation') else status}"
