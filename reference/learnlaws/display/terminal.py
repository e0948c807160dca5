"""A console that takes text as it is, and pads no line with spaces."""

from dataclasses import dataclass
from typing import IO

from rich.console import Console, ConsoleOptions, ConsoleRenderable, RenderHook, RenderResult
from rich.segment import Segment
from rich.text import Text


def plain_console(file: IO[str] | None = None, width: int | None = None) -> Console:
    """On standard output, or without colours on a file."""
    console = Console(
        file=file,
        width=width,
        color_system=None if file else "auto",
        markup=False,
        emoji=False,
        highlight=False,
        force_jupyter=False,
    )
    console.push_render_hook(_Trimming())
    return console


class _Trimming(RenderHook):
    def process_renderables(self, renderables: list[ConsoleRenderable]) -> list[ConsoleRenderable]:
        return list(map(_Trimmed, renderables))


@dataclass
class _Trimmed:
    renderable: ConsoleRenderable

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for segments in Segment.split_lines(console.render(self.renderable, options)):
            line = Text.assemble(*((each.text, each.style or "") for each in segments))
            line.rstrip()
            yield from line.render(console, end="\n")
