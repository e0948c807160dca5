"""A verifier's report on the terminal."""

from typing import Any

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from learnlaws.cli.output import printable
from learnlaws.verify.results import Counterexample, Report, Result, rounded

STYLES = {"holds": "green", "violated": "bold red", "inconclusive": "yellow", "skipped": "dim"}
MOST_ROWS_SHOWN = 12


def print_report(console: Console, report: Report) -> None:
    params = "".join(f" {name}={value!r}" for name, value in report.params.items())
    kind = f"{report.kind} on {report.domain}" if report.domain else report.kind
    console.print(printable(f"{report.target}{params} ({kind}, seed {report.seed})"), style="bold")
    verdicts = Table.grid(padding=(0, 2))
    for result in report.results:
        verdicts.add_row(Text(result.verdict, STYLES[result.verdict]), result.law, _basis(result))
    _print_indented(console, verdicts)
    for result in report.results:
        if result.counterexample:
            console.print()
            heading = Text.assemble((result.law, STYLES["violated"]), f": {result.statement}")
            console.print(heading)
            _print_counterexample(console, result.counterexample)
    console.print()
    for remark in report.remarks:
        console.print(printable(remark), style="dim")
    console.print(report.summary, style="bold")


def _basis(result: Result) -> Text:
    if example := result.counterexample:
        return Text(f"on {example.rows} row{'s' * (example.rows != 1)}")
    count = f"{result.cases} informative cases" if result.verdict == "holds" else ""
    return Text(printable("; ".join(filter(None, (count, result.detail)))))


def _print_counterexample(console: Console, example: Counterexample) -> None:
    rows = list(zip(*example.table.values(), strict=True))
    if rows:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for name in example.table:
            table.add_column(Text(printable(name)), justify="right")
        for row in rows[:MOST_ROWS_SHOWN]:
            table.add_row(*map(_cell, row))
        console.print()
        _print_indented(console, table)
        if len(rows) > MOST_ROWS_SHOWN:
            console.print(f"  and {len(rows) - MOST_ROWS_SHOWN} more rows, in the code below")
    answers = Table.grid(padding=(0, 2))
    for name, answer in zip(example.names, (example.got, example.expected), strict=True):
        answers.add_row(Text(printable(name)), Text(printable(answer)))
    if example.exact not in (None, example.expected):
        answers.add_row("exact", Text(example.exact or ""))
    console.print()
    if example.question:
        _print_indented(console, Text(printable(f"{example.question}:")))
    _print_indented(console, answers)
    if example.note:
        _print_indented(console, Text(printable(example.note)))
    if example.reproduce:
        # Unindented and unwrapped, so that it can be pasted as it is.
        console.print("\n# To reproduce:", style="dim")
        console.print(printable(example.reproduce), soft_wrap=True, style="cyan")


def _cell(value: Any) -> Text:
    return Text(printable(rounded(list(value) if isinstance(value, tuple) else value)))


def _print_indented(console: Console, renderable: Table | Text) -> None:
    console.print(Padding(renderable, (0, 0, 0, 2), expand=False))
