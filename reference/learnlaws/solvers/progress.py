"""The callback by which a solver reports its progress."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[str], object]
"""Is called with a short status, many times a second. An exception that it raises ends the run."""


def silent(doing: str) -> None:
    """Report nothing."""
