"""What an exception in someone's code says, and where it arose."""

import sysconfig
import traceback
from functools import cache
from pathlib import Path
from types import FrameType

_OURS = __name__.partition(".")[0]


def one_line(error: object) -> str:
    """Format an exception or a warning as one line of at most 300 characters."""
    return " ".join(f"{type(error).__name__}: {error}".split())[:300]


def with_place(error: BaseException) -> str:
    """Format an exception with the place where it arose."""
    place = place_of(error)
    return f"{one_line(error)} (at {place})" if place else one_line(error)


def place_of(error: BaseException) -> str:
    """Return `metrics.py:12, in f`: the subject's last frame, not that of a library it called.

    If the subject is itself an installed library, its frames are recognised by their package.
    """
    frames = [each for each in traceback.walk_tb(error.__traceback__) if _is_theirs(each[0])]
    if not frames:
        return ""
    local = [each for each in frames if _is_local(each[0])]
    frame, line = (local or [f for f in frames if _package(f[0]) == _package(frames[0][0])])[-1]
    name = frame.f_code.co_name
    return f"{_short(frame.f_code.co_filename)}:{line}" + f", in {name}" * (name != "<module>")


def _package(frame: FrameType) -> str:
    """Return a frame's top-level package, from its spec, since the worker runs as `__main__`."""
    name = getattr(frame.f_globals.get("__spec__"), "name", frame.f_globals.get("__name__"))
    return str(name).partition(".")[0]


def _is_theirs(frame: FrameType) -> bool:
    file = frame.f_code.co_filename
    is_standard = _is_local(frame) and file.startswith(_standard_library())
    return file.endswith(".py") and not is_standard and _package(frame) != _OURS


def _is_local(frame: FrameType) -> bool:
    return "-packages" not in frame.f_code.co_filename


@cache
def _standard_library() -> str:
    return sysconfig.get_path("stdlib")


def _short(file: str) -> str:
    """Return a path relative to site-packages, or to the current folder."""
    path = Path(file)
    roots = [*(folder for folder in path.parents if folder.name.endswith("-packages")), Path.cwd()]
    return str(next((path.relative_to(r) for r in roots if path.is_relative_to(r)), path))
