"""Find a live object's importable name, and the arguments that would rebuild it."""

import dataclasses
import inspect
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from learnlaws.verify.recorded.values import Key
from learnlaws.verify.subject.names import may_be_weights

SCALARS = (bool, int, float, str, type(None))

CallArguments: TypeAlias = tuple[Mapping[Key, object], int]
"""Arguments by name, and how many of them are passed by position."""


def parameters_of(value: Any) -> CallArguments | None:
    """Return the constructor arguments that `get_params` reports, if it exists."""
    if all(callable(getattr(type(value), name, None)) for name in ("get_params", "set_params")):
        with suppress(Exception):
            return without_defaults(value.get_params(deep=False), defaults_of(type(value))), 0
    return None


def fields_of(value: object) -> CallArguments | None:
    """Return the fields of a named tuple or a dataclass."""
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        return value._asdict(), 0
    if not dataclasses.is_dataclass(value):
        return None
    return {f.name: getattr(value, f.name) for f in dataclasses.fields(value) if f.init}, 0


def attributes_of(value: Any) -> CallArguments | None:
    """Return the attributes named like constructor parameters, if they include weights."""
    defaults = defaults_of(type(value))
    given = {name: getattr(value, name) for name in defaults if hasattr(value, name)}
    lacks = any(defaults[name] is inspect.Parameter.empty for name in defaults.keys() - given)
    has_weights = any(may_be_weights(name) and given[name] is not None for name in given)
    return (without_defaults(given, defaults), 0) if has_weights and not lacks else None


def defaults_of(function: Any) -> dict[str, object]:
    """Return each named parameter's default, or `Parameter.empty`."""
    with suppress(TypeError, ValueError):
        parameters = inspect.signature(function).parameters.values()
        named = (p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD))
        return {parameter.name: parameter.default for parameter in named}
    return {}


def without_defaults(
    given: Mapping[Any, object], defaults: Mapping[str, object]
) -> dict[Key, object]:
    """Drop the arguments that equal their defaults."""

    def is_default(name: str, value: object) -> bool:
        usual = defaults.get(name, inspect.Parameter.empty)
        return value is usual or (type(value) is type(usual) in SCALARS and value == usual)

    return {name: value for name, value in given.items() if not is_default(name, value)}


def name_of(value: object) -> str:
    """Return module:attribute, using the outermost package that exports it; or ""."""
    if not (inspect.isclass(value) or inspect.isroutine(value) or isinstance(value, np.ufunc)):
        return ""
    name = getattr(value, "__qualname__", "")
    module = getattr(value, "__module__", None) or ""
    if not module or "<" in name or inspect.ismethod(value) or not name:
        return ""
    packages = (module.rsplit(".", n)[0] for n in range(module.count("."), 0, -1))
    offering = (
        p for p in packages if getattr(sys.modules.get(p), "__dict__", {}).get(name) is value
    )
    return f"{module_name(next(offering, module))}:{name}"


def module_name(name: str) -> str:
    """Return a module's importable name. For `__main__`, that is the script's."""
    if name == "__main__" and (main := sys.modules[name]) and hasattr(main, "__file__"):
        return main.__spec__.name if main.__spec__ else Path(main.__file__ or "").stem
    return name
