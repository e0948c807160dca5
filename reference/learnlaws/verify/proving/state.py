"""What a subject can reach besides its arguments. A proof needs that to be constant and pure."""

import functools
import sys
import sysconfig
from collections.abc import Hashable
from decimal import Decimal
from enum import Enum
from numbers import Number
from pathlib import Path
from types import BuiltinFunctionType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any, Literal, TypeAlias

import numpy as np
import z3

import learnlaws
from learnlaws.symbolic.paths import Unproved
from learnlaws.symbolic.unknown import Unknown

Owner: TypeAlias = Literal["numpy", "python", "engine", "subject"]

PURE_MODULES = {
    *("abc", "bisect", "builtins", "collections", "contextlib", "copy", "dataclasses", "enum"),
    *("fractions", "functools", "heapq", "itertools", "math", "numbers", "operator", "statistics"),
    *("typing", "warnings"),
}
IMPURE_BUILTINS = {"open", "input", "eval", "exec", "globals", "vars", "id", "hash", "__import__"}
MOST_OBJECTS = 5_000
_HEAP_TYPE, _IMMUTABLE_TYPE = 1 << 9, 1 << 8
_CONSTANTS = Number, Decimal, str, bytes, type(None), range, slice, np.generic, np.dtype, Enum


@functools.cache
def origin(file: str | None) -> Owner:
    """Return whose code the module in this file is."""
    parents = Path(file or "").parents
    if Path(np.__file__).parent in parents:
        return "numpy"
    if any(Path(each).parent in parents for each in (z3.__file__, learnlaws.__file__)):
        return "engine"
    is_standard = Path(sysconfig.get_path("stdlib")) in parents and "-packages" not in str(file)
    return "python" if is_standard else "subject"


def owner_of(frame: FrameType) -> Owner:
    """Return whose code is running in this frame."""
    is_frozen = frame.f_code.co_filename.startswith("<frozen ")
    is_generated = str(frame.f_globals.get("__name__")).startswith("namedtuple_")
    return "python" if is_frozen or is_generated else origin(frame.f_globals.get("__file__"))


def is_numpy(function: object) -> bool:
    """True for a function of numpy."""
    module = str(getattr(function, "__module__", ""))
    return isinstance(function, np.ufunc) or module.partition(".")[0] == "numpy"


def check_pure(function: Any) -> None:
    """Stop the proof unless this function or class is followed, or is known to be pure."""
    name = getattr(function, "__name__", type(function).__name__)
    module = str(getattr(function, "__module__", None))
    if isinstance(function, FunctionType):
        owner = origin(function.__globals__.get("__file__"))
    elif isinstance(function, type) and module.lstrip("_").partition(".")[0] not in PURE_MODULES:
        is_python = function.__flags__ & (_HEAP_TYPE | _IMMUTABLE_TYPE) == _HEAP_TYPE
        file = getattr(sys.modules.get(module), "__file__", None)
        owner = origin(file) if is_python else "python"
    else:
        owner = "python"
    if is_numpy(function) and owner != "subject":
        is_pure = not module.startswith("numpy.random")
    else:
        is_listed = module.lstrip("_").partition(".")[0] in PURE_MODULES
        is_pure = owner == "subject" or (is_listed and name not in IMPURE_BUILTINS)
    if not is_pure:
        raise Unproved(f"the code uses {module}.{name}, which may be random or keep state")


def snapshot(value: object) -> Hashable:
    """Return a summary of all the data that the value holds, which changes if any of that does."""
    seen: dict[int, object] = {}

    def summary(part: Any) -> Hashable:
        if isinstance(part, Unknown) or id(part) in seen:
            return id(part)
        if isinstance(part, _CONSTANTS) or part is ...:
            return repr(part)
        seen[id(part)] = part
        if len(seen) > MOST_OBJECTS:
            raise Unproved("the code uses more data than can be checked for changes")
        if isinstance(part, np.ndarray) and not part.dtype.hasobject:
            return part.shape, part.tobytes()
        return id(type(part)), tuple(map(summary, _contents(part)))

    return summary(value)


def _contents(value: Any) -> list[object]:
    if isinstance(value, ModuleType):
        raise Unproved(f"the code holds the module {value.__name__} other than as a global")
    if isinstance(value, MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, functools.partial):
        return [value.func, value.args, value.keywords]
    if isinstance(value, BuiltinFunctionType) and not isinstance(value.__self__, ModuleType | None):
        return [value.__self__]
    if isinstance(value, FunctionType):
        check_pure(value)
        if origin(value.__globals__.get("__file__")) == "numpy":
            return []
        cells = [cell.cell_contents for cell in value.__closure__ or ()]
        return [*cells, value.__defaults__, value.__kwdefaults__, *vars(value).values()]
    if isinstance(value, type):
        check_pure(value)
        if is_numpy(value) or value.__module__ in PURE_MODULES:
            return []
        data = (item for name, item in vars(value).items() if not name.startswith(("__", "_abc_")))
        methods = (getattr(item, "__func__", item) for item in data)
        kept = (m for m in methods if isinstance(m, FunctionType) or not hasattr(m, "__get__"))
        return [*value.__bases__, *kept]
    if isinstance(value, BuiltinFunctionType) or (callable(value) and is_numpy(value)):
        check_pure(value)
        return [getattr(value, "pyfunc", None)]
    attributes = [*getattr(value, "__dict__", {}).values()]
    if isinstance(value, dict):
        return [*value, *value.values(), *attributes]
    if isinstance(value, list | tuple | set | frozenset):
        return [*value, *attributes]
    check_pure(kind := type(value))
    if kind is not object and kind.__flags__ & (_HEAP_TYPE | _IMMUTABLE_TYPE) != _HEAP_TYPE:
        raise Unproved(f"the code uses a {kind.__name__}, which may keep state")
    slots = (name for base in kind.__mro__ for name in vars(base).get("__slots__", ()))
    return [kind, *attributes, *(getattr(value, name, None) for name in slots)]
