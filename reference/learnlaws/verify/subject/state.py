"""Detect that a subject changed global state, so that its worker is not reused."""

import inspect
import os
import sys
import sysconfig
from collections.abc import Iterator, Mapping
from operator import is_
from types import ModuleType

import numpy as np

from learnlaws.verify.subject.configuration import capture

_OURS = __name__.partition(".")[0]


class Snapshot:
    """The settings of the process, and the variables of the library and of local modules.

    Variables of modules and of their classes are compared by identity, one container deep.
    """

    def __init__(self, library: str) -> None:
        modules = sys.modules.copy().items()
        self._modules = [module for name, module in modules if _is_watched(name, module, library)]
        self._variables, self._settings = dict(self._read()), _settings()
        self._configuration = capture()

    def is_current(self) -> bool:
        """True if nothing has changed since the snapshot was taken."""
        now, configuration = dict(self._read()), capture()
        return (
            _settings() == self._settings
            and all(configuration.get(name) == old for name, old in self._configuration.items())
            and now.keys() == self._variables.keys()
            and all(_are_identical(now[key], old) for key, old in self._variables.items())
        )

    def _read(self) -> Iterator[tuple[tuple[int, str], list[object]]]:
        for module in self._modules:
            classes = [each for each in vars(module).values() if issubclass(type(each), type)]
            for owner in module, *(c for c in classes if inspect.getmodule(c) is module):
                for name, value in list(vars(owner).items()):
                    # A lazy import adds a module to its package.
                    if not str(name).startswith("__") and not issubclass(type(value), ModuleType):
                        yield (id(owner), name), [value, *_contents(value)]


def _is_watched(name: str, module: object, library: str) -> bool:
    package = name.partition(".")[0]
    if not issubclass(type(module), ModuleType) or package in (_OURS, "__main__"):
        return False
    file = str(vars(module).get("__file__") or "")
    is_installed = "-packages" in file or file.startswith(sysconfig.get_path("stdlib"))
    return package == library or bool(file and not is_installed)


def _contents(value: object) -> list[object]:
    if issubclass(type(value), dict) and isinstance(value, Mapping):
        return [*value.keys(), *value.values()]
    return [*value] if type(value) in (list, set) and isinstance(value, list | set) else []


def _are_identical(a: list[object], b: list[object]) -> bool:
    return len(a) == len(b) and all(map(is_, a, b))


def _settings() -> object:
    return os.getcwd(), dict(os.environ), np.geterr(), sys.getrecursionlimit()
