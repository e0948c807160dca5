"""A baseline: the findings of one run, accepted so that only new ones fail a later run."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from learnlaws.files.entries import Keys, shown
from learnlaws.verify.report.result import Counterexample, Declared, Result
from learnlaws.verify.results import Report, TargetResult

FORMAT, VERSION = "learnlaws-baseline", 1
LARGEST_FILE = 20 * 2**20
REASON = "in the baseline"
INCONCLUSIVE, NOT_VERIFIED, VIOLATED = "inconclusive", "not verified", "violated"
GROWTH, VISIBLE = 10, 1e-3
"""A gap above VISIBLE and over GROWTH times the accepted one is a new fault."""
FILE = Keys(["format", "version", "accepted"], [])
ENTRY = Keys(["target", "verdict"], ["law", "manner", "parts", "gap"])


class BaselineEntry(NamedTuple):
    """A violation, an inconclusive law, or a target that could not be verified."""

    target: str
    verdict: str
    law: str = ""
    manner: str = ""
    parts: tuple[str, ...] = ()
    gap: float | None = None

    def covers(self, found: "BaselineEntry") -> bool:
        """True if this accepts the finding. A violation also accepts an inconclusive verdict."""
        if (self.target, self.law) != (found.target, found.law):
            return False
        if found.verdict != VIOLATED:
            return True
        has_grown = self.gap is not None and (found.gap or 0) > max(GROWTH * self.gap, VISIBLE)
        is_alike = (self.verdict, self.manner) == (found.verdict, found.manner)
        has_spread = self.parts and not (found.parts and set(found.parts) <= set(self.parts))
        return is_alike and not has_grown and not has_spread


@dataclass(frozen=True)
class Baseline:
    """The accepted findings of an earlier run."""

    entries: tuple[BaselineEntry, ...] = ()

    @classmethod
    def of(cls, outcomes: Sequence[TargetResult]) -> Self:
        """Accept every finding of a run."""
        entries = (entry for outcome in outcomes for entry in _findings(outcome))
        return cls(tuple(sorted(entries, key=lambda entry: (entry.target, entry.law))))

    @classmethod
    def read(cls, path: Path) -> Self:
        """Read a baseline. A ValueError names the file and what is wrong with it."""
        try:
            if path.stat().st_size > LARGEST_FILE:
                raise ValueError(f"it is over {LARGEST_FILE >> 20} MB")
            data = json.loads(path.read_bytes())
            if not isinstance(data, dict) or data.get("format") != FORMAT:
                raise ValueError("it was not written by --write-baseline")
            if (version := data.get("version")) != VERSION:
                raise ValueError(f"it has format version {shown(version)}; this reads {VERSION}")
            if not isinstance(entries := FILE.of(data)["accepted"], list):
                raise ValueError(f"accepted must be a list, not {shown(entries)}")
            return cls(tuple(map(_entry, entries)))
        except (ValueError, RecursionError) as error:
            raise ValueError(f"cannot read the baseline {path}: {error}") from None

    def text(self) -> str:
        """Return JSON with one line an entry, which is easy to review in a diff."""
        entries = ({k: v for k, v in e._asdict().items() if v or v == 0} for e in self.entries)
        lines = ",".join(f"\n    {json.dumps(entry)}" for entry in entries)
        head = f'{{\n  "format": "{FORMAT}",\n  "version": {VERSION},\n'
        return f'{head}  "accepted": [{lines}\n  ]\n}}\n'

    def applied(self, outcome: TargetResult) -> TargetResult:
        """Turn covered findings into known deviations, or mark the target as accepted."""
        if _is_unverified(outcome):
            is_covered = BaselineEntry(outcome.title, NOT_VERIFIED) in self.entries
            return replace(outcome, accepted=is_covered and not outcome.interrupted)
        assert isinstance(outcome, Report)
        results = (self._declared(outcome, result) for result in outcome.results)
        return replace(outcome, results=tuple(results))

    def fixed(self, outcomes: Sequence[TargetResult]) -> list[BaselineEntry]:
        """Return the entries whose law now holds, or whose target can now be verified."""
        reports = [o for o in outcomes if isinstance(o, Report) and not _is_unverified(o)]
        held = {(r.title, result.law) for r in reports for result in r.with_verdict("holds")}
        held |= {(report.title, "") for report in reports}
        return [entry for entry in self.entries if (entry.target, entry.law) in held]

    def _declared(self, report: Report, result: Result) -> Result:
        """Each entry covers one finding, so a second fault needs a second entry."""
        found, left = list(_of_law(report.title, result)), list(self.entries)
        for finding in found:
            if not (entry := next((each for each in left if each.covers(finding)), None)):
                return result
            left.remove(entry)
        is_unfinished = report.interrupted and result.verdict == INCONCLUSIVE
        is_accepted = found and not is_unfinished
        return replace(result, deviation=Declared(REASON)) if is_accepted else result


def _is_unverified(outcome: TargetResult) -> bool:
    return not isinstance(outcome, Report) or (not outcome.has_evidence and outcome.exit_code != 1)


def _findings(outcome: TargetResult) -> Iterator[BaselineEntry]:
    if isinstance(outcome, Report) and not _is_unverified(outcome):
        yield from (entry for result in outcome.results for entry in _of_law(outcome.title, result))
    else:
        yield BaselineEntry(outcome.title, NOT_VERIFIED)


def _of_law(target: str, result: Result) -> Iterator[BaselineEntry]:
    def entry(example: Counterexample) -> BaselineEntry:
        gap = example.gap and float(f"{example.gap:.2g}")
        return BaselineEntry(target, VIOLATED, result.law, example.manner, example.parts, gap)

    if result.status == VIOLATED:
        yield from map(entry, filter(None, (result.counterexample, result.second)))
    elif result.status == INCONCLUSIVE:
        yield BaselineEntry(target, INCONCLUSIVE, result.law)


def _entry(data: Any) -> BaselineEntry:
    fields: dict[str, Any] = ENTRY.of(data)
    entry = BaselineEntry(**fields)
    parts = entry.parts if isinstance(entry.parts, list | tuple) else [None]
    if (
        not all(isinstance(text, str) for text in (entry.target, entry.law, entry.manner, *parts))
        or entry.verdict not in ((VIOLATED, INCONCLUSIVE) if entry.law else (NOT_VERIFIED,))
        or type(entry.gap) not in (int, float, type(None))
    ):
        raise ValueError(f"this entry is damaged: {json.dumps(data)[:200]}")
    return entry._replace(parts=tuple(entry.parts))
