"""Where the verifier's reports go: the terminal, JSON, and saved counterexamples."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

import click

from learnlaws.cli.output import console, write_json
from learnlaws.files.output import printable
from learnlaws.verify.deviations import Judged
from learnlaws.verify.jobs import Unverified
from learnlaws.verify.rendering import print_report
from learnlaws.verify.results import FORMAT, VERSION, Report

Outcome = Judged | Unverified


def show(outcome: Outcome, *, quiet: bool, among_others: bool = False) -> None:
    if isinstance(outcome, Unverified):
        unnamed = among_others and outcome.target not in outcome.error
        complain(f"{outcome.target}: {outcome.error}" if unnamed else outcome.error)
    elif outcome.report.obstacle:
        complain(f"cannot verify {outcome.report.target}: {outcome.report.obstacle}")
    elif not quiet:
        print_report(console(), outcome)
        if among_others:
            click.echo()


def complain(message: str) -> None:
    click.echo(printable(f"learnlaws: {message}"), err=True)


def tally(outcomes: Sequence[Outcome]) -> str:
    codes = Counter(outcome.exit_code for outcome in outcomes)
    words = enumerate(("passed", "failed", "not verified"))
    counts = ", ".join(f"{codes[code]} {word}" for code, word in words if codes[code])
    return f"{len(outcomes)} targets: {counts}."


def as_json(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    reports = [outcome.to_json() for outcome in outcomes]
    several = {"format": FORMAT, "version": VERSION, "reports": reports}
    return reports[0] if len(reports) == 1 else several


def save_counterexamples(folder: Path, report: Report) -> list[Path]:
    """A name ends in a digest of all that replay reads, so two differing files never share one."""
    paths = []
    for single in report.counterexamples():
        data = single.to_json()
        [result] = data["results"]
        identity = data | {"results": [result["law"], result["counterexample"]["input"]]}
        digest = sha256(json.dumps(identity).encode()).hexdigest()[:16]
        words = (re.sub(r"\W+", "_", w, flags=re.ASCII) for w in (report.target, result["law"]))
        paths.append(folder / f"{'-'.join(w[-50:].strip('_') for w in words)}-{digest}.json")
        write_json(str(paths[-1]), data)
    return paths
