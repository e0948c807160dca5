"""Load a subject, run laws on it, judge, shrink and report."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "CannotVerify",
    "Counterexample",
    "Report",
    "Result",
    "Verification",
    "frequencies",
    "plain",
    "replay",
    "verify",
]

if TYPE_CHECKING:
    from learnlaws.verify.api import verify
    from learnlaws.verify.replaying import replay
    from learnlaws.verify.results import Counterexample, Report, Result
    from learnlaws.verify.run import Verification
    from learnlaws.verify.subject.plain import frequencies, plain
    from learnlaws.verify.subject.target import CannotVerify
else:

    def __getattr__(name: str) -> object:
        """The engine is imported on first use: pytest loads our plugin in every project."""
        if name == "load_homework":  # The adapters that `grade` wrote import it from here.
            return import_module("learnlaws.course").load_homework
        modules = "subject.target", "subject.plain", "results", "run", "api", "replaying"
        for module in modules if name in __all__ else ():
            if found := getattr(import_module(f"{__name__}.{module}"), name, None):
                return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
