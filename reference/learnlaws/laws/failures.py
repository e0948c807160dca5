"""The ways in which a case can end without two sides to compare."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Failure:
    """Why a call gave no answer. `what` completes the sentence "The subject ...".

    refused: a `raise` or `assert` statement, or an external program's `error`.
    raised: another exception that input can cause, such as a ValueError from numpy's C code.
    crashed: an accidental exception such as IndexError, or a result of the wrong shape.
    undefined: NaN or infinity.
    hung, died: its process had to be restarted.

    `excuse` is set if an experiment has shown that the failure is not a fault. `place` is the file
    and line of an exception; it is ignored in comparisons, since an edit moves it.
    """

    category: Literal["refused", "raised", "crashed", "undefined", "hung", "died"]
    what: str
    excuse: str = ""
    place: str = field(default="", compare=False)
    rejects_array: bool = False
    """True if it asked a numpy array for an attribute that arrays lack."""

    def __str__(self) -> str:
        return f"{self.what} (at {self.place})" if self.place else self.what

    @property
    def is_out_of_memory(self) -> bool:
        """True for a MemoryError."""
        return self.what.partition(":")[0].endswith("MemoryError")

    @property
    def needs_restart(self) -> bool:
        """True if the subject hung or died, and so had to be restarted."""
        return self.category in ("hung", "died")


class NoAnswer(BaseException):
    """Raised when a subject fails. Not an Exception, so that a law's `except` cannot swallow it."""

    def __init__(self, failure: Failure) -> None:
        self.failure = failure


class Inapplicable(Exception):
    """Raised by a law whose assumptions a case does not meet. The message is the cause."""


class Unanswered(Exception):
    """The subject answered none of the first probes, so no law can be run."""
