"""A vector before its answer is computed."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple, ParamSpec, TypeAlias, TypeVar

Expected: TypeAlias = dict[str, object]
"""One key, the way to judge an answer, and what to judge it against."""

P = ParamSpec("P")
R = TypeVar("R")

_MEANINGS: dict[object, str] = {}


def described_as(text: str) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """An operation's description in the file. A docstring would vanish under `python -OO`."""

    def described(operation: Callable[P, R]) -> Callable[P, R]:
        _MEANINGS[operation] = text
        return operation

    return described


class Mistake(NamedTuple):
    """A bug that a vector is there to catch."""

    id: str
    description: str


class Case:
    """Once released, a name always has the same input. A changed input takes a new name.

    The input is given by keyword, since the keywords are its keys in the file.
    """

    def __init__(
        self,
        name: str,
        mistake: Mistake,
        operation: Callable[P, Expected],
        /,
        *unnamed: P.args,
        **given: P.kwargs,
    ) -> None:
        self.name, self.mistake = name, mistake
        self.input: Mapping[str, object] = given
        self.operation, self.meaning = operation.__name__, _MEANINGS[operation]
        self.answer: Callable[[], Expected] = partial(operation, *unnamed, **given)
