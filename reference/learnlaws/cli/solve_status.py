"""What a long run is doing, on standard error. A short run shows nothing."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread
from time import monotonic

from learnlaws.solvers.progress import Progress

QUIET_SECONDS = 2.0
TERMINAL_SECONDS = 0.25  # between redrawings of the one line
LOG_SECONDS = 10.0  # between lines, where standard error is a file or a pipe


@contextmanager
def status_line() -> Iterator[Progress]:
    """A thread shows the latest status and the time, so the clock runs through long steps too."""
    start, done, latest = monotonic(), Event(), [""]

    def progress(doing: str) -> None:
        latest[0] = doing

    def show() -> None:
        wait, width, is_terminal = QUIET_SECONDS, 0, sys.stderr.isatty()
        while not done.wait(wait):
            line = f"learnlaws: {monotonic() - start:.0f} s, {latest[0]}"
            if is_terminal:
                line = line[: shutil.get_terminal_size().columns - 1]
                width = max(width, len(line))
            _write(f"\r{line:{width}}" if is_terminal else f"{line}\n")
            wait = TERMINAL_SECONDS if is_terminal else LOG_SECONDS
        if width:
            _write(f"\r{' ' * width}\r")

    thread = Thread(target=show if sys.stderr else None, daemon=True)
    thread.start()
    try:
        yield progress
    finally:
        done.set()
        thread.join()


def _write(text: str) -> None:
    with suppress(OSError):  # Nobody reading the progress is no reason to stop.
        print(text, end="", file=sys.stderr, flush=True)
