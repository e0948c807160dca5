"""What `learnlaws grade` found, for a terminal."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click
from rich import box
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from learnlaws.cli.output import console
from learnlaws.files.output import plural, printable
from learnlaws.grading.grade import Grade, Verdict
from learnlaws.grading.writers import feedback

STYLES: dict[Verdict, str] = {"passed": "green", "failed": "bold red", "ungraded": "yellow"}
NARROWEST_TABLE = 80


def print_grades(grades: Sequence[Grade], folder: Path | None) -> None:
    if len(grades) == 1:
        click.echo(feedback(grades[0]), nl=False)
        if grades[0].adapter and not folder:
            click.echo("If it has to be called in another way, --feedback DIR writes an adapter.")
        return
    if console().width < NARROWEST_TABLE:
        _print_list(grades)
    else:
        _print_table(grades)
    counts = Counter(each.verdict for each in grades)
    tally = ", ".join(f"{counts[verdict]} {verdict}" for verdict in STYLES if counts[verdict])
    click.echo(f"\n{len(grades)} {plural('submission', len(grades))}: {tally}.")
    if folder:
        click.echo(printable(f"The feedback is in {folder}."))
    elif counts["passed"] < len(grades):
        click.echo("For each student's feedback, and adapters to edit, add --feedback DIR.")


def _print_list(grades: Sequence[Grade]) -> None:
    for each in grades:
        verdict = each.verdict, STYLES[each.verdict]
        console().print(Text.assemble(printable(f"{each.submission.name}: "), verdict))
        cost = f"extra test error {each.cost}" if each.cost else ""
        for line in filter(None, (_why(each), each.called_as, each.convention, cost)):
            console().print(Padding(printable(line), (0, 0, 0, 2)))


def _print_table(grades: Sequence[Grade]) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, leading=1)
    table.add_column("file", overflow="fold", max_width=24)
    table.add_column("verdict", min_width=len("ungraded"))
    table.add_column("mistakes, or why ungraded", overflow="fold")
    table.add_column("called as, and convention", overflow="fold")
    table.add_column(
        "extra test error", justify="right", max_width=7 if console().width < 110 else None
    )
    for each in grades:
        call = Text(printable(each.called_as))
        call.append(f"\n{each.convention}" * bool(each.convention), "dim")
        table.add_row(
            Text(printable(each.submission.name)),
            Text(each.verdict, STYLES[each.verdict]),
            Text(printable(_why(each))),
            call,
            Text(str(each.cost or "")),
        )
    console().print(table)


def _why(grade: Grade) -> str:
    return "; ".join(grade.mistakes) or grade.reason
