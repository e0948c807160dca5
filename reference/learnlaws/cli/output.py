"""What the commands share: a console that interprets no markup, progress, and JSON."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from learnlaws.files.output import write_whole

if TYPE_CHECKING:  # rich is slow to load, so only a command that uses it waits for it.
    from rich.console import Console
    from rich.progress import Progress


def console() -> "Console":
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False)


@contextmanager
def progress_bar() -> Iterator["Progress"]:
    """On standard error, and only if that is a terminal."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    errors = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    with Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal) as bar:
        yield bar


def writable(context: click.Context, option: click.Parameter, name: str | None) -> str | None:
    """Refuse an output file before the work is done, not after."""
    if name is not None and name != "-":
        path = Path(name)
        if path.is_dir():
            raise click.BadParameter(f"{name} is a folder")
        if not path.exists() and not os.access(path.resolve().parent, os.W_OK):
            raise click.BadParameter(f"cannot write in the folder {path.parent}")
    return name


def refuse_overwriting(inputs: list[str | None], outputs: list[str | None]) -> None:
    def files(names: list[str | None]) -> Iterator[Path]:
        return (Path(name).resolve() for name in names if name and name != "-")

    taken = set(files(inputs))
    for path in files(outputs):
        if path in taken:
            raise ValueError(f"{path} is named twice, and would be overwritten")
        taken.add(path)


json_option = click.option(
    "--json",
    "json_file",
    metavar="FILE",
    callback=writable,
    help="Write the result as JSON; with -, print only that.",
)


def write_json(name: str | None, data: object) -> None:
    if name is not None:
        text = json.dumps(data, indent=2, allow_nan=False) + "\n"
        if name == "-":
            click.echo(text, nl=False)
        else:
            write_whole(Path(name), text)
