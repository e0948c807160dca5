"""What every picture shares. Importing it does not import matplotlib."""

from collections.abc import Collection, Iterable
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from learnlaws.exact.numbers import Number
from learnlaws.files.output import write_whole

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

LARGEST = 10**150
FORMATS = ("png", "svg", "pdf")
BLUE, ORANGE, GREY = "#0072b2", "#d55e00", "#999999"  # Distinct under colour blindness.


def require_matplotlib() -> None:
    """Raise a ValueError if matplotlib is not installed."""
    if find_spec("matplotlib") is None:
        raise ValueError("pictures need matplotlib: pip install matplotlib")


def figure(width: float = 6, height: float = 4.5) -> "Figure":
    """An empty figure of this size, in inches."""
    require_matplotlib()
    from matplotlib.figure import Figure

    return Figure(figsize=(width, height), layout="constrained")


def panels(names: Collection[str], what: str, height: float) -> tuple["Figure", list["Axes"]]:
    """A figure with a row of panels, which have these titles. Each one shows a `what`."""
    if not names:
        raise ValueError(f"there is nothing to draw: name at least one {what}")
    picture = figure(3.6 * len(names), height)
    row = list(picture.subplots(1, len(names), squeeze=False)[0])
    for axes, name in zip(row, names, strict=True):
        axes.set_title(name, parse_math=False)
    return picture, row


def floats(values: Iterable[Number]) -> list[float]:
    """The values as floats, unless one is too large to draw."""
    given = list(values)
    if any(abs(value) > LARGEST for value in given):
        raise ValueError(f"numbers beyond {LARGEST:.0e} cannot be drawn")
    return [float(value) for value in given]


def legend_above(axes: "Axes") -> None:
    """Put the legend above the axes, with its labels as plain text."""
    legend = axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=4, frameon=False)
    for text in legend.get_texts():
        text.set_parse_math(False)


def format_of(path: Path | str) -> str:
    """The format that a file's name asks for.

    >>> format_of("errors.PNG")
    'png'
    """
    suffix = Path(path).suffix.lower().removeprefix(".")
    if suffix not in FORMATS:
        raise ValueError(f"a picture's name must end in .png, .svg or .pdf, not {str(path)!r}")
    return suffix


def save(picture: "Figure", path: Path | str) -> None:
    """Write the file whole, or not at all."""
    drawn = BytesIO()
    picture.savefig(drawn, format=format_of(path), dpi=150)
    write_whole(Path(path), drawn.getvalue())
