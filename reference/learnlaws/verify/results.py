"""What a run finds. The engine yields these, and writers consume them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, get_args

from learnlaws.files.values import encode

FORMAT, VERSION = "learnlaws-report", 1
MOST_ENTRIES_SHOWN = 12

Verdict = Literal["holds", "violated", "inconclusive", "skipped"]


@dataclass(frozen=True)
class Counterexample:
    """An input on which a law fails.

    `input` is the whole case as JSON data, and `table` the part of it that reads as columns.
    `got` and `expected` are the two answers to `question`, and `names` says what each one is.
    """

    rows: int
    input: Mapping[str, Any]
    got: str
    expected: str
    names: tuple[str, str] = ("got", "expected")
    table: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    question: str = ""
    exact: str | None = None
    note: str = ""
    reproduce: str = ""


@dataclass(frozen=True)
class Result:
    """The verdict on one law. `cases` counts the informative ones only."""

    law: str
    statement: str
    verdict: Verdict
    cases: int = 0
    detail: str = ""
    counterexample: Counterexample | None = None


@dataclass(frozen=True)
class Report:
    target: str
    kind: str
    seed: int
    results: tuple[Result, ...]
    params: Mapping[str, Any] = field(default_factory=dict)
    matches: str | None = None
    domain: str = ""
    remarks: tuple[str, ...] = ()
    interrupted: bool = False
    is_replay: bool = False

    def __getitem__(self, law: str) -> Result:
        return {result.law: result for result in self.results}[law]

    def with_verdict(self, verdict: Verdict) -> list[Result]:
        return [result for result in self.results if result.verdict == verdict]

    @property
    def exit_code(self) -> int:
        """0 for a pass, 1 for a violation, 2 if the run checked nothing or was cut short."""
        if self.with_verdict("violated"):
            return 1
        # Code that never reads its arguments leaves them alone too, so that law passes nothing
        # on its own, unless it is the one that was asked for.
        evidence = [r for r in self.with_verdict("holds") if not r.law.startswith("arguments.")]
        all_hold = len(self.with_verdict("holds")) == len(self.results) > 0
        shown = all_hold if self.is_replay else all_hold or evidence
        return 0 if shown and not self.interrupted else 2

    @property
    def passed(self) -> bool:
        return self.exit_code == 0

    @property
    def obstacle(self) -> str:
        """The one reason why no law could be run, if there is such a reason."""
        details = {result.detail for result in self.results}
        stuck = len(self.with_verdict("inconclusive")) == len(self.results) and not self.domain
        return details.pop() if stuck and len(details) == 1 and not self.interrupted else ""

    @property
    def summary(self) -> str:
        verdicts = Counter(result.verdict for result in self.results)
        counts = ", ".join(f"{verdicts[v]} {v}" for v in get_args(Verdict) if verdicts[v])
        outcomes = {0: "Passed", 1: "Failed", 2: "Not a pass, as too little was shown"}
        outcome = "Interrupted" if self.interrupted else outcomes[self.exit_code]
        return f"{outcome}: {counts.replace('holds', 'held')}."

    def _repr_html_(self) -> str:
        from learnlaws.verify.rendering import report_html  # which imports this module

        return report_html(self)

    def to_json(self) -> dict[str, Any]:
        fields = asdict(replace(self, params={})) | {"params": encode(dict(self.params))}
        return {"format": FORMAT, "version": VERSION, **fields}

    def counterexamples(self) -> Iterator["Report"]:
        """One report for each violation: what is saved for `learnlaws replay`."""
        for result in self.with_verdict("violated"):
            yield replace(self, results=(result,), remarks=())


def rounded(value: Any) -> str:
    """A result, to six digits.

    >>> rounded([1 / 3, 2.0])
    '[0.333333, 2]'
    """
    if isinstance(value, list):
        more = ", ..." if len(value) > MOST_ENTRIES_SHOWN else ""
        return f"[{', '.join(map(rounded, value[:MOST_ENTRIES_SHOWN]))}{more}]"
    if isinstance(value, dict):
        return f"({', '.join(map(rounded, value.values()))})"
    return f"{value:.6g}" if isinstance(value, float) else repr(value)
