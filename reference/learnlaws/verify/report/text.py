"""Render results for people: on the terminal, in a notebook, in pytest and in JUnit XML."""

import shlex
from collections.abc import Iterable, Sequence
from html import escape
from io import StringIO

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from learnlaws.display.tables import html_table
from learnlaws.display.terminal import plain_console
from learnlaws.files.output import plural, printable
from learnlaws.laws.notation import rounded
from learnlaws.verify.report.faults import DistinctFault, ranked
from learnlaws.verify.report.result import Counterexample, Result

STYLES = {
    "holds": "green",
    "violated": "bold red",
    "inconclusive": "yellow",
    "skipped": "dim",
    "known deviation": "yellow",
    "stale deviation": "bold red",
}
NARROWEST_BASIS = 30
MOST_ROWS_SHOWN = 12
LONGEST_ANSWER_LISTED = 50
LONGEST_CODE_SHOWN = 8000


def print_verdict(console: Console, result: Result, laws: Iterable[str]) -> None:
    """Print one law's line, with columns wide enough for any status and all these law ids."""
    status, law = Text(result.status, STYLES[result.status]), Text(printable(result.law))
    basis = Text(printable(result.basis))
    for note in result.footnotes:
        basis.append(f"\n{printable(note)}", "" if note.startswith(("to do", "proved")) else "dim")
    widths = max(len("inconclusive"), len(status)), max(map(len, map(printable, laws)))
    if console.width - sum(widths) < NARROWEST_BASIS:
        _print_indented(console, Text("  ").join([status, law]))
        console.print(Padding(basis, (0, 0, 0, 4)))
        return
    line = Table.grid(padding=(0, 2))
    for width in widths:
        line.add_column(width=width)
    line.add_column(overflow="fold")
    line.add_row(status, law, basis)
    _print_indented(console, line)


def print_faults(console: Console, faults: Sequence[DistinctFault], *, as_list: bool) -> None:
    """Print the ranked list if `as_list`, and then each fault's smallest counterexample."""
    if as_list:
        order = ", worst first" * (len(faults) > 1)
        console.print(f"{len(faults)} {plural('fault', len(faults))}{order}:", style="bold")
    for number, fault in enumerate(faults if as_list else (), 1):
        title = Text(f"{number:>3}. {printable(fault.subject)}", STYLES["violated"])
        console.print(title, soft_wrap=True)  # A long name stays whole, beside its number.
        print_wrapped(console, _what_is_wrong(fault), 5)
        print_wrapped(console, fault.worst.example.size, 5)
        print_wrapped(console, f"Breaks {', '.join(fault.laws)}.", 5, "dim")
    for number, fault in enumerate(faults, 1):
        result, example = fault.smallest
        if as_list:
            console.print()
            print_wrapped(console, f"Fault {number}: {fault.subject}", style="bold")
        is_second = result.second and result.second.input == example.input
        _print_law(console, result, is_second=bool(is_second))
        _print_counterexample(console, example)
        if not as_list and (others := [law for law in fault.laws if law != result.law]):
            console.print()
            print_wrapped(
                console, f"Also broken, with no sign of another fault: {', '.join(others)}."
            )


def print_wrapped(console: Console, text: str, indent: int = 0, style: str = "") -> None:
    """Print text with control characters escaped, wrapped and indented."""
    for line in text.split("\n") if text else ():
        console.print(Padding(Text(printable(line), style), (0, 0, 0, indent), expand=False))


def _what_is_wrong(fault: DistinctFault) -> str:
    """Return the fault's cause, or else the two answers."""
    if causes := [each.example.cause for each in fault.violations if each.example.cause]:
        return causes[0]
    example, limit = fault.smallest.example, LONGEST_ANSWER_LISTED
    answers = (a if len(a) <= limit else f"{a[:limit]}..." for a in (example.got, example.expected))
    sides = "; ".join(f"{n}: {a}" for n, a in zip(example.names, answers, strict=True))
    rows = f"{example.rows:,} {plural('row', example.rows)}" if example.rows else "one call"
    return f"On {rows}, {sides}"


def violation_text(result: Result) -> str:
    """Return what the terminal shows of a violation, without colours."""
    file = StringIO()
    _print_violation(plain_console(file, width=100), result)
    return file.getvalue().removesuffix("\n")


def as_html(heading: str, results: Sequence[Result], notes: Sequence[str], summary: str) -> str:
    """Render a report for a notebook: the verdicts as a table, then each fault."""
    rows = ((r.status, r.law, "; ".join([r.basis, *r.footnotes])) for r in results)
    file, faults = StringIO(), ranked([(heading, results)])
    print_faults(plain_console(file, width=100), faults, as_list=len(faults) > 1)
    violations = [file.getvalue().removesuffix("\n")] if faults else []
    return (
        f"<p><b>{escape(heading)}</b></p>"
        + html_table(("verdict", "law", "basis"), rows)
        + "".join(f"<pre>{escape(note)}</pre>" for note in (*violations, *notes))
        + f"<p><b>{escape(summary)}</b></p>"
    )


def _print_violation(console: Console, result: Result) -> None:
    if result.counterexample:
        _print_law(console, result, is_second=False)
        _print_counterexample(console, result.counterexample)
    if result.second:
        console.print()
        _print_law(console, result, is_second=True)
        _print_counterexample(console, result.second)


def _print_law(console: Console, result: Result, *, is_second: bool) -> None:
    rest = " also fails in another way:" if is_second else f": {result.statement}"
    console.print(Text.assemble((printable(result.law), STYLES["violated"]), printable(rest)))


def _print_counterexample(console: Console, example: Counterexample) -> None:
    rows = list(zip(*example.table.values(), strict=True))
    if rows:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for name in example.table:
            table.add_column(Text(printable(name)), justify="right", overflow="fold")
        for row in rows[:MOST_ROWS_SHOWN]:
            table.add_row(*map(_cell, row))
        console.print()
        _print_indented(console, table)
        if len(rows) > MOST_ROWS_SHOWN:
            console.print(f"  and {len(rows) - MOST_ROWS_SHOWN} more rows")
    answers = Table.grid(Column(overflow="fold"), Column(overflow="fold"), padding=(0, 2))
    for name, answer in zip(example.names, (example.got, example.expected), strict=True):
        answers.add_row(Text(printable(name)), Text(printable(answer)))
    if example.exact not in (None, example.expected):
        answers.add_row("exact", Text(example.exact or ""))
    console.print()
    if example.question:
        _print_indented(console, Text(printable(f"{example.question}:")))
    _print_indented(console, answers)
    if example.place:
        _print_indented(console, Text(printable(f"It raised at {example.place}.")))
    if example.note:
        _print_indented(console, Text(printable(example.note)))
    if len(example.parts) == 1:
        _print_indented(console, Text(printable(_how_to_ignore(example.parts[0]))))
    if example.cause or example.size:
        console.print()
    for title, sentence in ("Cause: ", example.cause), ("Size: ", example.size):
        if sentence:
            _print_indented(console, Text.assemble((title, "bold"), printable(sentence)))
    if len(example.reproduce) > LONGEST_CODE_SHOWN:
        console.print("\nThe code that reproduces it is too long to show: see --json or --save.")
    elif example.reproduce:
        # Unindented and unwrapped, so that it can be pasted as it is.
        console.print("\n# To reproduce:", style="dim")
        console.print(printable(example.reproduce), soft_wrap=True, style="cyan")


def _how_to_ignore(part: str) -> str:
    name = shlex.quote(part.replace("'", ""))
    return (
        f"Only {part} differs here. If that is by design, as for a count of rows, "
        f"--ignore-part {name} leaves that part unchecked."
    )


def _cell(value: object) -> Text:
    return Text("nan" if value is None else printable(rounded(value)))


def _print_indented(console: Console, renderable: Table | Text) -> None:
    console.print(Padding(renderable, (0, 0, 0, 2), expand=False))
