"""Reports as people read them: on the terminal, in pytest and in JUnit XML."""

from html import escape
from io import StringIO
from typing import Any

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from learnlaws.definitions.display import html_table
from learnlaws.files.output import printable
from learnlaws.verify.deviations import Judged
from learnlaws.verify.results import Counterexample, Report, Result, rounded

STYLES = {
    "holds": "green",
    "violated": "bold red",
    "inconclusive": "yellow",
    "skipped": "dim",
    "known deviation": "yellow",
    "stale deviation": "bold red",
}
MOST_ROWS_SHOWN = 12


def print_report(console: Console, judged: Judged) -> None:
    report = judged.report
    kind = f"{report.kind} on {report.domain}" if report.domain else report.kind
    console.print(printable(f"{judged.title} ({kind}, seed {report.seed})"), style="bold")
    verdicts = Table.grid(padding=(0, 2))
    for result in report.results:
        status = judged.status(result)
        basis = Text(printable(judged.basis(result)))
        verdicts.add_row(Text(status, STYLES[status]), Text(printable(result.law)), basis)
    _print_indented(console, verdicts)
    for result in judged.with_status("violated"):
        console.print()
        _print_violation(console, result)
    console.print()
    for remark in report.remarks:
        console.print(printable(remark), style="dim")
    console.print(judged.summary, style="bold")


def violation_text(result: Result) -> str:
    """What the terminal shows of a violation, without its colours."""
    file = StringIO()
    plain: dict[str, Any] = dict.fromkeys(("markup", "emoji", "highlight", "force_jupyter"), False)
    _print_violation(Console(file=file, width=100, color_system=None, **plain), result)
    return "\n".join(line.rstrip() for line in file.getvalue().splitlines())


def report_html(report: Report) -> str:
    """For a notebook: the verdicts as a table, then each violation."""
    judged = Judged(report)
    rows = ((result.verdict, result.law, judged.basis(result)) for result in report.results)
    notes = [*map(violation_text, report.with_verdict("violated")), *report.remarks]
    return (
        f"<p><b>{escape(judged.title)}</b> ({escape(report.kind)}, seed {report.seed})</p>"
        + html_table(("verdict", "law", "basis"), rows)
        + "".join(f"<pre>{escape(note)}</pre>" for note in notes)
        + f"<p><b>{escape(judged.summary)}</b></p>"
    )


def _print_violation(console: Console, result: Result) -> None:
    if result.counterexample:
        law = printable(result.law), STYLES["violated"]
        console.print(Text.assemble(law, printable(f": {result.statement}")))
        _print_counterexample(console, result.counterexample)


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
