"""Carry the configuration of imported packages to another process. Standard library only.

A package takes part if it has `get_config()`, which returns a mapping, and `set_config(**that)`.
"""

import inspect
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from types import ModuleType
from typing import TypeAlias

from learnlaws.verify.subject.import_hook import ImportHook

Configuration: TypeAlias = Mapping[str, Mapping[str, bool | int | float | str | None]]
"""The settings of each top-level package. It is JSON data."""


def capture() -> Configuration:
    """Return each imported package's settings that are numbers, strings, booleans or None."""
    found = {}
    for name, module in sys.modules.copy().items():
        # `vars` does not trigger a lazy import, as `getattr` may.
        names = vars(module) if "." not in name and issubclass(type(module), ModuleType) else {}
        if name != "__main__" and "get_config" in names and "set_config" in names:
            with suppress(Exception):  # The functions may only share the names.
                settings = dict(names["get_config"]())
                inspect.signature(names["set_config"]).bind(**settings)
                simple = (bool, int, float, str, type(None))
                found[name] = {k: v for k, v in settings.items() if type(v) in simple}
    return found


@contextmanager
def applied(configuration: Configuration) -> Iterator[list[str]]:
    """Within this block, each package gets these settings as soon as it is imported.

    The yielded list gets a line of source for each package whose settings had to be changed.
    """
    lines: list[str] = []

    def configure(module: ModuleType) -> None:
        name, before = module.__name__, dict(module.get_config())
        changed = {k: v for k, v in configuration[name].items() if before.get(k, v) != v}
        if changed:
            module.set_config(**changed)
            keywords = ", ".join(f"{key}={value!r}" for key, value in changed.items())
            lines.append(f"import {name}; {name}.set_config({keywords})")
            stack.callback(module.set_config, **{key: before[key] for key in changed})

    with ExitStack() as stack:
        for name in configuration.keys() & sys.modules.keys():
            configure(sys.modules[name])
        if later := configuration.keys() - sys.modules.keys():  # Importing them all would be slow.
            sys.meta_path.insert(0, hook := ImportHook(lambda spec: spec.name in later, configure))
            stack.callback(sys.meta_path.remove, hook)
        yield lines
