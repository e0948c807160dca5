"""The ways in which a case can end without two sides to compare."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Failure:
    """Why a call gave no answer. `what` completes the sentence "The subject ...".

    refused: a `raise` or `assert` statement, or a program's `error`.
    raised: any other exception that a value can cause, such as a ValueError from numpy's core.
    crashed: an exception such as IndexError that no statement raised, or a result of a wrong form.
    undefined: NaN or infinity.  hung, died: its process had to be started again.

    `excuse` is set where an experiment has shown that the failure is no fault.
    `place` is the file and line of an exception. It is kept apart, since an edit moves it.
    """

    sort: Literal["refused", "raised", "crashed", "undefined", "hung", "died"]
    what: str
    excuse: str = ""
    place: str = field(default="", compare=False)

    def __str__(self) -> str:
        return f"{self.what} (at {self.place})" if self.place else self.what

    @property
    def is_out_of_memory(self) -> bool:
        return self.what.partition(":")[0].endswith("MemoryError")

    @property
    def is_lost(self) -> bool:
        return self.sort in ("hung", "died")


class NoAnswer(BaseException):
    """Raised by a subject. Not an Exception, so that a law's own `except` cannot swallow it."""

    def __init__(self, failure: Failure) -> None:
        self.failure = failure


class Inapplicable(Exception):
    """Raised by a law whose assumptions a case does not meet. The message is the cause."""


class Unanswered(Exception):
    """The subject answered none of the first, plain requests, so that no law can be run."""


class Question(Unanswered):
    """No law can be run until the user says where the subject's weights go in."""


class NotWeights(Unanswered):
    """A recorded call has no weights of rows, or no answer, so that no law is about it."""
