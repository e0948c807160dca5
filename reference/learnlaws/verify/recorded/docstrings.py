"""A program that runs the docstring examples of the targets that are its arguments."""

import doctest
import inspect
import os
import sys
from contextlib import suppress

from learnlaws.verify.recorded import sandbox
from learnlaws.verify.recorded.watching import Watcher
from learnlaws.verify.subject.discovery import docstrings
from learnlaws.verify.subject.loading import module_at


def run_examples(target: str) -> None:
    """What they print is not checked, and one that raises does not stop the next."""
    place, _, name = target.rpartition(":")
    module = module_at(place)
    for watcher in (each for each in sys.meta_path if isinstance(each, Watcher)):
        watcher.watch(vars(module))  # A file is loaded without the import system.
    subject = getattr(module, name)
    home = getattr(inspect.getmodule(subject), "__dict__", {})
    for docstring in docstrings(subject):
        names = {**home, **vars(module)}
        with suppress(ValueError), sandbox.without_effects():
            for example in doctest.DocTestParser().get_examples(docstring):
                with suppress(Exception, SystemExit):
                    exec(example.source, names)


if __name__ == "__main__":
    os.environ["MPLBACKEND"] = "Agg"  # No example may open a window.
    for argument in sys.argv[1:]:
        with suppress(Exception):
            run_examples(argument)
