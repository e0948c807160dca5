"""What a pocket takes, holds and leaves behind. This runs in the worker process."""

import builtins
import inspect
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from numbers import Real
from types import CodeType, FrameType

import numpy as np

from learnlaws.laws.law import Json
from learnlaws.verify.subject.homework import KEEPERS, UNLOADED
from learnlaws.verify.subject.loading import Foreign
from learnlaws.verify.subject.signature import simple_values
from learnlaws.verify.subject.statements import codes_in, names_in

MOST_NUMBERS = 10


def outline(subject: Foreign) -> dict[str, Json]:
    """Each input is [name, whether it is required, its value if that is simple]."""
    members = _methods(subject) if inspect.isclass(subject) else {}
    names = vars(inspect.getmodule(subject) or builtins)
    codes = list(_reached([*members.values()] or [subject], names))
    used = sorted({name for code in codes for name in names_in(code, "LOAD_GLOBAL")})
    missing = [name for name in used if name not in names and name not in vars(builtins)]
    data = {
        n: names[n]
        for n in used
        if not n.startswith("__") and isinstance(names.get(n), Real | str | list | np.ndarray)
    }
    # A missing function or module is no place for the data.
    unloaded = {n: why for n in missing if (why := names.get(UNLOADED, {}).get(n))}
    not_data = {
        n for n, why in unloaded.items() if re.match(r"ModuleNot|Import|(cell|line) \d", why)
    }
    words = {word for code in codes for word in _words(code)}
    strings = {text for code in codes for text in _strings(code) if len(text) < 20}
    data |= {
        n: value for name in used for n, value in _settings(name, names.get(name), words | strings)
    }
    values = simple_values(data)
    predict = inspect.unwrap(members.get("predict", outline)).__code__
    # One that the training calls has to use the running vector.
    callers = (m for name, m in members.items() if re.search("fit|train|pocket|learn", name))
    is_final = predict.co_argcount == 2 and not any(
        "predict" in _words(m.__code__) for m in callers
    )
    return {
        "name": getattr(subject, "__name__", "subject"),
        "is_class": inspect.isclass(subject),
        "parameters": _parameters(subject),
        "methods": {
            name: _parameters(method, is_bound=_takes_self(subject, name))
            for name, method in members.items()
            if not name.startswith("_") or name == "__call__"
        },
        "attributes": [[n, False, v] for n, v in _attributes(subject).items() if type(v) is int],
        "globals": [
            *([name, True, None] for name in unloaded if name not in not_data),
            *([name, False, values.get(name)] for name in data),
        ],
        "unloaded": unloaded,
        "stored": sorted({name for code in codes for name in names_in(code, "STORE_GLOBAL")}),
        "words": sorted(words),
        "strings": sorted(strings),
        "predicts_from": list(predict.co_names) if is_final else [],
        "compares_errors": any(
            code.co_qualname.partition(".")[0] in names.get(KEEPERS, ()) for code in codes
        ),
    }


def _settings(name: str, holder: Foreign, used: set[str]) -> Iterator[tuple[str, int]]:
    """The whole numbers that the code reads from a dictionary, an object or a student's module."""
    if isinstance(holder, dict):
        found = {f"{name}[{key!r}]": value for key, value in holder.items() if key in used}
    else:
        members = vars(holder) if hasattr(holder, UNLOADED) else _attributes(holder)
        found = {f"{name}.{key}": value for key, value in members.items() if key in used}
    return ((source, value) for source, value in found.items() if type(value) is int)


def parts(values: Mapping[str, Foreign]) -> dict[str, list[float]]:
    """The short vectors, the numbers and the lengths of lists, by the expression for each."""
    return {
        source: numbers
        for name, value in values.items()
        for source, part in _parts(name, value, depth=2)
        if (numbers := _numbers(part))
    }


@contextmanager
def watching(subject: Foreign) -> Iterator[dict[str, list[float]]]:
    """Each new vector in a variable of its code, under a key such as "7 at train:12".

    None is not watched.
    """
    changes: dict[str, list[float]] = {}

    def held(frame: FrameType) -> dict[str, list[float]]:
        shared = {name: frame.f_globals.get(name) for name in frame.f_code.co_names}
        return {name: w for name, w in parts(shared | frame.f_locals).items() if len(w) > 1}

    def enter(frame: FrameType, event: str, argument: object) -> Foreign:
        names, function = frame.f_globals, frame.f_code.co_name
        is_its_own = UNLOADED in names or names.get("__name__") == subject.__module__
        if not is_its_own or not function.isidentifier():
            return None
        line, before = frame.f_lineno, held(frame)

        def step(frame: FrameType, event: str, argument: object) -> Foreign:
            nonlocal line, before
            now = held(frame)
            for w in (w for name, w in now.items() if w != before.get(name)):
                changes[f"{len(changes)} at {function}:{line}"] = w
            line, before = frame.f_lineno, now
            return step

        return step

    outer = sys.gettrace()
    sys.settrace(outer if subject is None else enter)
    try:
        yield changes
    finally:
        sys.settrace(outer)


def _parts(source: str, value: Foreign, depth: int) -> Iterator[tuple[str, Foreign]]:
    yield source, value
    inner: dict[str, Foreign] = {}
    if isinstance(value, Mapping):
        inner = {f"[{key!r}]": part for key, part in value.items() if isinstance(key, str)}
    elif isinstance(value, tuple | list) and not all(isinstance(a, Real) for a in value):
        yield f"len {source}", len(value)
        indices = [*range(min(len(value), MOST_NUMBERS)), *[-1] * isinstance(value, list)]
        inner = {f"[{n}]": value[n] for n in indices}
    elif not isinstance(value, np.ndarray) and not hasattr(value, "iloc"):
        inner = {f".{name}": part for name, part in _attributes(value).items()}
    for path, part in inner.items() if depth else ():
        yield from _parts(source + path, part, depth - 1)


def _numbers(value: Foreign) -> list[float]:
    with suppress(TypeError, ValueError, OverflowError):
        array = np.asarray(value)
        is_vector = array.size <= MOST_NUMBERS and array.size == max(array.shape, default=1)
        if is_vector and (array.dtype.kind in "iuf" or isinstance(array.flat[0], Real)):
            return [float(a) for a in array.flat]
    return []


def _attributes(owner: Foreign) -> dict[str, Foreign]:
    names = [*getattr(owner, "__dict__", ()), *getattr(type(owner), "__slots__", ())]
    is_owner = not inspect.isroutine(owner) and not inspect.ismodule(owner)
    return {n: getattr(owner, n, None) for n in names if is_owner and not n.startswith("__")}


def _methods(owner: type) -> dict[str, Foreign]:
    """Its own, and those that it inherits from a class that is not installed."""
    bases = [base for base in reversed(owner.__mro__) if base is owner or not _is_installed(base)]
    found = {name: getattr(owner, name, None) for base in bases for name in vars(base)}
    found |= {name: getattr(owner, name) for name in ("fit", "train") if hasattr(owner, name)}
    functions = {name: getattr(member, "__func__", member) for name, member in found.items()}
    return {name: function for name, function in functions.items() if inspect.isfunction(function)}


def _is_installed(owner: type) -> bool:
    file = getattr(inspect.getmodule(owner), "__file__", None)
    return not file or file.startswith((sys.prefix, sys.base_prefix))


def _takes_self(owner: type, name: str) -> bool:
    return not isinstance(inspect.getattr_static(owner, name), staticmethod)


def _parameters(function: Foreign, *, is_bound: bool = False) -> list[Json]:
    usual: list[Json] = [["X", True, None], ["y", True, None], ["updates", True, None]]
    try:
        found = list(inspect.signature(function).parameters.values())[is_bound:]
    except (TypeError, ValueError):  # Compiled functions need not publish a signature.
        return usual
    named = [p for p in found if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    defaults = simple_values({p.name: p.default for p in named})
    inputs: list[Json] = [[p.name, p.default is p.empty, defaults.get(p.name)] for p in named]
    first = [p for p in named if p.kind != p.KEYWORD_ONLY]
    if not inspect.isclass(function) and any(p.kind == p.VAR_POSITIONAL for p in found):
        inputs[len(first) : len(first)] = usual[len(first) :]
    return inputs


def _reached(functions: list[Foreign], names: Mapping[str, Foreign]) -> Iterator[CodeType]:
    """Their code, and that of the functions and classes of the same file that they use."""
    seen = set()
    while functions:
        function = functions.pop()
        function = inspect.unwrap(function.func if isinstance(function, partial) else function)
        if inspect.isclass(function) and function not in seen:
            seen.add(function)
            functions += _methods(function).values()
        elif (code := getattr(function, "__code__", None)) and code not in seen:
            seen.add(code)
            yield code
            used = (names.get(name) for name in sorted(names_in(code, "LOAD_GLOBAL")))
            functions += (f for f in used if getattr(f, "__module__", 0) == names["__name__"])


def _words(code: CodeType) -> Iterator[str]:
    for each in codes_in(code):
        yield from (each.co_name, *each.co_names, *each.co_varnames, *each.co_cellvars)


def _strings(code: CodeType) -> Iterator[str]:
    for constant in (c for each in codes_in(code) for c in each.co_consts):
        among = constant if isinstance(constant, tuple | frozenset) else [constant]
        yield from (text for text in among if isinstance(text, str))
