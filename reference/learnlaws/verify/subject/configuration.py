"""Carry the configuration of imported packages to another process. Standard library only.

A package takes part if it has `get_config()`, which returns a mapping, and `set_config(**that)`.
"""

import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import TypeAlias

Configuration: TypeAlias = Mapping[str, Mapping[str, bool | int | float | str | None]]
"""The settings of each top-level package. It is JSON data."""


def capture() -> Configuration:
    """Settings that are not numbers, strings, truth values or None are left out."""
    found = {}
    for name, module in sys.modules.copy().items():
        # `vars` does not trigger a lazy import, as `getattr` may.
        names = vars(module) if "." not in name and issubclass(type(module), ModuleType) else {}
        if name != "__main__" and "get_config" in names and "set_config" in names:
            with suppress(Exception):  # Its functions only share the names.
                settings = dict(names["get_config"]())
                inspect.signature(names["set_config"]).bind(**settings)
                simple = (bool, int, float, str, type(None))
                found[name] = {k: v for k, v in settings.items() if type(v) in simple}
    return found


@contextmanager
def applied(configuration: Configuration) -> Iterator[list[str]]:
    """Within this block each package has these settings, from the moment that it is imported.

    The list gets a line of source for each package whose settings had to be changed.
    """
    lines: list[str] = []

    def configure(name: str, module: ModuleType) -> None:
        before = dict(module.get_config())
        changed = {k: v for k, v in configuration[name].items() if before.get(k, v) != v}
        if changed:
            module.set_config(**changed)
            keywords = ", ".join(f"{key}={value!r}" for key, value in changed.items())
            lines.append(f"import {name}; {name}.set_config({keywords})")
            stack.callback(module.set_config, **{key: before[key] for key in changed})

    with ExitStack() as stack:
        for name in configuration.keys() & sys.modules.keys():
            configure(name, sys.modules[name])
        if later := configuration.keys() - sys.modules.keys():
            sys.meta_path.insert(0, hook := _ImportHook(later, configure))
            stack.callback(sys.meta_path.remove, hook)
        yield lines


class _ImportHook:
    """Calls back after one of these packages is imported. Importing them all would be slow."""

    def __init__(self, names: set[str], callback: Callable[[str, ModuleType], None]) -> None:
        self._names, self._callback = names, callback

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        others = (finder for finder in sys.meta_path if not isinstance(finder, _ImportHook))
        specs = (finder.find_spec(name, None) for finder in others if name in self._names)
        spec = next(filter(None, specs), None)
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def exec_module(module: ModuleType) -> None:
                execute(module)
                if module.__name__ == name:  # A loader may serve other modules too.
                    self._callback(name, module)

            vars(spec.loader)["exec_module"] = exec_module
        return spec
