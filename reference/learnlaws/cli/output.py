"""The terminal: a console without markup, a progress bar, and error messages."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from learnlaws.files.output import printable

if TYPE_CHECKING:  # rich is slow to load, so only a command that uses it waits for it.
    from rich.console import Console
    from rich.progress import Progress


def console() -> "Console":
    """Return the console for standard output."""
    from learnlaws.display.terminal import plain_console

    return plain_console()


def complain(message: str) -> None:
    """Print an error message on standard error."""
    click.echo(printable(f"learnlaws: {message}"), err=True)


@contextmanager
def progress_bar() -> Iterator["Progress"]:
    """Show a progress bar on standard error, if that is a terminal."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    errors = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    with Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal) as bar:
        yield bar
