"""The verdict on one law."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Literal

from learnlaws.files.output import plural

Verdict = Literal["holds", "violated", "inconclusive", "skipped"]
Status = Literal[
    "holds", "violated", "known deviation", "stale deviation", "inconclusive", "skipped"
]


@dataclass(frozen=True)
class Counterexample:
    """An input on which a law fails.

    `input` is the whole case as JSON data, and `table` is the part that can be shown as columns.
    `got` and `expected` are the two answers to `question`, and `names` labels them. `cause` is a
    sentence, if an experiment found one, and `mechanism` is its part that is the same under every
    law. `gap` is the relative difference on an ordinary table, and `size` says so in words. `place`
    is the file and line at which the subject raised, if it did. `manner` is how it fails, as in
    `Symptoms`. `parts` are the parts of the answer that differ, if others agree. `mistakes` names
    the known mistakes that the `note` describes.
    """

    rows: int
    input: Mapping[str, object]
    got: str
    expected: str
    names: tuple[str, str] = ("got", "expected")
    table: Mapping[str, Sequence[object]] = field(default_factory=dict)
    question: str = ""
    exact: str | None = None
    note: str = ""
    reproduce: str = ""
    cause: str | None = None
    gap: float | None = None
    size: str = ""
    mistakes: tuple[str, ...] = ()
    place: str = ""
    manner: str = ""
    parts: tuple[str, ...] = ()
    mechanism: str = ""


@dataclass(frozen=True)
class Declared:
    """The user's reason for a deviation. If it is tied to another fault, it does not apply."""

    reason: str
    applies: bool = True


@dataclass(frozen=True)
class Result:
    """The verdict on one law. `cases` counts only the informative ones.

    `set_aside` counts the others by cause. `untried` names the kinds of case of which none could be
    compared. `advice` says what to do about an inconclusive verdict. `second` is a counterexample
    that fails in a different way from the first. `proved` is the scope of a proof, in words, and
    `not_proved` is why one was asked for and not found.
    """

    law: str
    statement: str
    verdict: Verdict
    cases: int = 0
    detail: str = ""
    counterexample: Counterexample | None = None
    set_aside: Mapping[str, int] = field(default_factory=dict)
    untried: tuple[str, ...] = ()
    advice: str = ""
    deviation: Declared | None = None
    second: Counterexample | None = None
    proved: str | None = None
    not_proved: str = ""

    @property
    def status(self) -> Status:
        """The verdict, taking declared deviations into account."""
        if not self.deviation or not self.deviation.applies or self.verdict == "skipped":
            return self.verdict
        return "stale deviation" if self.verdict == "holds" else "known deviation"

    @property
    def basis(self) -> str:
        """The evidence for the status, in one line."""
        reason = self.deviation.reason if self.deviation else ""
        count = f"{self.cases} informative {plural('case', self.cases)}"
        if self.status == "stale deviation":
            return f"holds {self.detail or f'on {count}'}; remove the deviation ({reason})"
        if self.verdict == "holds":
            aside = f", {sum(self.set_aside.values())} set aside" if self.set_aside else ""
            return "; ".join(filter(None, (count + aside, self.detail)))
        found = self.detail
        if example := self.counterexample:
            rows = f"on {example.rows:,} {plural('row', example.rows)}"
            rows = rows if example.rows else "on one call"
            rows += ", and in a second way" * bool(self.second)
            found = "; ".join(filter(None, (rows, found)))
        return f"{found}: {reason}" if self.status == "known deviation" else found

    @property
    def footnotes(self) -> list[str]:
        """What was proved, what was not compared, and what to do next."""
        notes = {
            "proved for ": self.proved,
            "not compared: ": ", ".join(self.untried) if self.verdict == "holds" else "",
            "to do: ": self.advice if self.status == "inconclusive" else "",
        }
        return [title + text for title, text in notes.items() if text]

    def to_json(self) -> dict[str, object]:
        """Return the result as it appears in a JSON report."""
        data = asdict(self)
        if data.pop("deviation") and self.deviation:
            other = {} if self.deviation.applies else {"applies": False}
            stale = self.status == "stale deviation"
            data["deviation"] = {"reason": self.deviation.reason, "stale": stale, **other}
        return data
