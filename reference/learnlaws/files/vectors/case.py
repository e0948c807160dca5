"""A vector before its answer is computed."""

from collections.abc import Callable
from typing import Any, NamedTuple, ParamSpec, TypeAlias, TypeVar

Expected: TypeAlias = dict[str, Any]
"""One key, the way to judge an answer, and what to judge it against."""

P = ParamSpec("P")
R = TypeVar("R")

_MEANINGS: dict[object, str] = {}


def means(text: str) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """An operation's description in the file. A docstring would vanish under `python -OO`."""

    def described(operation: Callable[P, R]) -> Callable[P, R]:
        _MEANINGS[operation] = text
        return operation

    return described


class Mistake(NamedTuple):
    id: str
    description: str


class Case:
    """Once released, a name keeps its input for good. A changed input takes a new name."""

    def __init__(
        self, name: str, mistake: Mistake, operation: Callable[..., Expected], /, **given: Any
    ) -> None:
        self.name, self.mistake, self.operation, self.input = name, mistake, operation, given
        self.meaning = _MEANINGS[operation]
