"""Where the verifier's reports go: the terminal, JSON, and saved counterexamples."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import sha256

from learnlaws.cli.output import complain, console
from learnlaws.files.output import printable
from learnlaws.laws.law import Json
from learnlaws.verify.report.text import print_verdict, print_violations
from learnlaws.verify.results import FORMAT, VERSION, Report, Unverified

Outcome = Report | Unverified


class Screen:
    """Shows one target's report, a verdict at a time. If `quiet`, it shows only errors."""

    def __init__(self, *, quiet: bool, among_others: bool = False) -> None:
        self._quiet, self._among_others = quiet, among_others
        self._shown = 0

    def show_verdicts(self, report: Report, count: int) -> None:
        """Those of the first `count` that have not been shown."""
        for result in () if self._quiet or report.obstacle else report.results[self._shown : count]:
            if not self._shown:
                console().print(printable(report.heading), style="bold")
            print_verdict(console(), result, (each.law for each in report.results))
            self._shown += 1

    def finish(self, outcome: Outcome) -> None:
        if isinstance(outcome, Unverified):
            unnamed = self._among_others and outcome.target not in outcome.error
            complain(f"{outcome.target}: {outcome.error}" if unnamed else outcome.error)
        elif outcome.obstacle:
            why = f"cannot verify {outcome.target}: {outcome.obstacle}"
            complain(f"{why}\n\n{outcome.adapter}".strip())
        elif not self._quiet:
            self.show_verdicts(outcome, len(outcome.results))
            print_violations(console(), outcome.results)
            console().print()
            for note in outcome.footnotes:
                console().print(printable(note), style="dim")
            console().print(outcome.summary + "\n" * self._among_others, style="bold")


def tally(outcomes: Sequence[Outcome]) -> str:
    codes = Counter(outcome.exit_code for outcome in outcomes)
    words = enumerate(("passed", "failed", "not verified"))
    counts = ", ".join(f"{codes[code]} {word}" for code, word in words if codes[code])
    return f"{len(outcomes)} targets: {counts}."


def as_json(outcomes: Sequence[Outcome]) -> dict[str, Json]:
    reports = [outcome.to_json() for outcome in outcomes]
    several = {"format": FORMAT, "version": VERSION, "reports": reports}
    return reports[0] if len(reports) == 1 else several


def counterexample_files(report: Report) -> Iterator[tuple[str, dict[str, Json]]]:
    """A name ends in a digest of all that replay reads, so two differing files never share one."""
    for single in report.counterexamples():
        data = single.to_json()
        [result] = data["results"]
        identity = data | {"results": [result["law"], result["counterexample"]["input"]]}
        digest = sha256(json.dumps(identity).encode()).hexdigest()[:16]
        words = (re.sub(r"\W+", "_", w, flags=re.ASCII) for w in (report.target, result["law"]))
        yield f"{'-'.join(w[-50:].strip('_') for w in words)}-{digest}.json", data
