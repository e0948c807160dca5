"""A program that runs the docstring examples of the targets that are its arguments."""

import doctest
import inspect
import os
import re
import sys
from contextlib import suppress
from importlib import import_module
from types import ModuleType

from learnlaws.verify.recorded import sandbox
from learnlaws.verify.recorded.values import ALIASES
from learnlaws.verify.recorded.watching import Watcher
from learnlaws.verify.subject.discovery import docstrings
from learnlaws.verify.subject.loading import module_at


def run_examples(target: str) -> None:
    """Run a target's examples. Output is not checked, and an exception does not stop the rest."""
    place, _, name = target.rpartition(":")
    module = module_at(place)
    for watcher in (each for each in sys.meta_path if isinstance(each, Watcher)):
        watcher.watch(vars(module))  # A file is loaded without the import system.
    subject = getattr(module, name)
    home = getattr(inspect.getmodule(subject), "__dict__", {})
    for docstring in docstrings(subject):
        names = {**_assumed(docstring, name, module), **home, **vars(module)}
        with suppress(ValueError), sandbox.without_effects():
            for example in doctest.DocTestParser().get_examples(docstring):
                with suppress(Exception, SystemExit):
                    exec(example.source, names)


def _assumed(docstring: str, name: str, module: ModuleType) -> dict[str, ModuleType]:
    """Return the modules that examples often use with no import: aliases, and their own."""
    names = dict.fromkeys(re.findall(rf"(\w+)\.{re.escape(name)}\(", docstring), module)
    for library, alias in ALIASES.items():
        if re.search(rf"\b{alias}\.", docstring):
            with suppress(ImportError):
                names[alias] = import_module(library)
    return names


if __name__ == "__main__":
    os.environ["MPLBACKEND"] = "Agg"  # No example may open a window.
    for argument in sys.argv[1:]:
        with suppress(Exception):
            run_examples(argument)
