"""What `learnlaws grade` found, for a terminal."""

from collections import Counter
from pathlib import Path

import click
from rich.cells import cell_len
from rich.padding import Padding
from rich.text import Text

from learnlaws.cli.output import console
from learnlaws.course.grade import CRITERIA
from learnlaws.course.writers import Grades, feedback
from learnlaws.files.output import printable

STYLES = {"passed": "green", "failed": "bold red", "ungraded": "yellow", "unseen": "dim"}


def print_grades(grades: Grades, folder: Path | None) -> None:
    """One submission's feedback; or a row for each, with its mistakes below it."""
    if len(grades) == 1:
        click.echo(feedback(*next(iter(grades.items()))), nl=False)
        return
    console().print(_row("file", "verdict", "score", *CRITERIA), style="bold")
    for submission, each in grades.items():
        criteria = each.criteria.values() if each.seen else ()
        score = "" if each.score is None else str(each.score)
        console().print(_row(printable(submission.name), each.verdict, score, *criteria))
        for line in filter(None, (*each.mistakes, each.reason)):
            console().print(Padding(Text(printable(line)), (0, 0, 0, 4), expand=False))
    counts = Counter[str](each.verdict for each in grades.values())
    tally = ", ".join(f"{n} {verdict}" for verdict in STYLES if (n := counts.get(verdict)))
    click.echo(f"\n{len(grades)} submissions: {tally}.")
    if folder:
        click.echo(printable(f"The feedback is in {folder}."))
    elif counts["passed"] < len(grades):
        click.echo("For each student's feedback, with the lines, add --feedback DIR.")


def _row(name: str, *cells: str) -> Text:
    """A name that is too long for its column gets a line of its own."""
    widths = [len("ungraded"), len("score"), *map(len, CRITERIA)]
    room = max(0, min(console().width, 100) - sum(widths) - 2 * len(widths))
    row = Text(
        name + (" " * (room - cell_len(name)) if cell_len(name) <= room else f"\n{'':{room}}")
    )
    for cell, width in zip(cells, widths, strict=False):
        row.append(f"  {cell:{width}}", STYLES.get(cell))
    row.rstrip()
    return row
