"""How a solver says what it is doing."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[str], object]
"""Is given a few words, many times a second. An exception that it raises ends the run."""


def silent(doing: str) -> None:
    pass
