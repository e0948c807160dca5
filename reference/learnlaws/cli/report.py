"""Where the verifier's reports go: the terminal, JSON, and saved counterexamples."""

import json
import re
from collections.abc import Iterator, Sequence
from hashlib import sha256

from learnlaws.cli.output import complain, console
from learnlaws.files.output import printable
from learnlaws.verify.jobs import OUT_OF_MEMORY
from learnlaws.verify.report.faults import ranked
from learnlaws.verify.report.text import print_faults, print_verdict
from learnlaws.verify.results import FORMAT, VERSION, Report, TargetResult, Unverified


class Screen:
    """Shows one target's report, a verdict at a time. If `quiet`, it shows only errors."""

    def __init__(self, *, quiet: bool) -> None:
        self._quiet = quiet
        self._shown = 0

    def show_verdicts(self, report: Report, count: int) -> None:
        """Print those of the first `count` verdicts that have not been shown."""
        for result in () if self._quiet or report.obstacle else report.results[self._shown : count]:
            if not self._shown:
                console().print(printable(report.heading), style="bold")
            print_verdict(console(), result, (each.law for each in report.results))
            self._shown += 1

    def finish(self, outcome: TargetResult) -> None:
        """Print the remaining verdicts, the faults and the summary; or the error."""
        if isinstance(outcome, Unverified):
            complain(outcome.error)
        elif outcome.obstacle:
            why = f"cannot verify {outcome.target}: {outcome.obstacle}"
            complain(f"{why}\n\n{outcome.adapter}".strip())
        elif not self._quiet:
            self.show_verdicts(outcome, len(outcome.results))
            if faults := ranked([(outcome.title, outcome.results)]):
                console().print()
                print_faults(console(), faults, as_list=len(faults) > 1)
            console().print()
            for note in outcome.footnotes:
                console().print(printable(note), style="dim")
            console().print(outcome.summary, style="bold")
        elif OUT_OF_MEMORY in outcome.remarks:
            complain("ran out of memory")


def as_json(outcomes: Sequence[TargetResult], *, several: bool) -> dict[str, object]:
    """Return one report's JSON, or the envelope for `several`."""
    reports = [outcome.to_json() for outcome in outcomes]
    return {"format": FORMAT, "version": VERSION, "reports": reports} if several else reports[0]


def counterexample_files(report: Report) -> Iterator[tuple[str, dict[str, object]]]:
    """Yield each file's name and data. The name ends in a digest of all that replay reads."""
    for single in report.counterexamples():
        data, [result] = single.to_json(), single.results
        given = result.counterexample and result.counterexample.input
        identity = data | {"results": [result.law, given]}
        digest = sha256(json.dumps(identity).encode()).hexdigest()[:16]
        words = (re.sub(r"\W+", "_", w, flags=re.ASCII) for w in (report.target, result.law))
        yield f"{'-'.join(w[-50:].strip('_') for w in words)}-{digest}.json", data
