"""Finding `is`, `type` and `id` in the code that runs. No method of an unknown can see them."""

import builtins
import dis
import operator
import sys
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise
from numbers import Number
from types import CodeType, FrameType
from typing import Any

# They tell an unknown from a number only in order to convert it, which is refused.
LIBRARIES = sys.stdlib_module_names | {"numpy", "sympy", "mpmath", "z3"}
_BLIND = {"type": type, "id": id, "is_": operator.is_, "is_not": operator.is_not}
_CALLS = {"PRECALL", "CALL"}


@contextmanager
def watching(
    trusts: Callable[[FrameType], bool], report: Callable[[str], object]
) -> Iterator[None]:
    """Report each line that is reached and tests identity or type, unless its frame is trusted."""

    harmless: dict[int, CodeType] = {}  # By id, which is quicker than the hash of code.

    def on_call(frame: FrameType, event: str, argument: object) -> Any:
        return None if id(frame.f_code) in harmless else inspect(frame)

    def inspect(frame: FrameType) -> Any:
        library = frame.f_globals.get("__name__", "").partition(".")[0]
        if library in LIBRARIES or trusts(frame) or not _tests(frame.f_code):
            harmless[id(frame.f_code)] = frame.f_code
            return None
        lines = identity_tests(frame.f_code, frame.f_globals)

        def on_line(frame: FrameType, event: str, argument: object) -> Any:
            if event == "line" and frame.f_lineno in lines:
                report(f"`{frame.f_code.co_qualname}` uses `{lines[frame.f_lineno]}`")
            return on_line

        return on_line if lines else None

    before = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(before)


def identity_tests(code: CodeType, names: Mapping[str, object]) -> dict[int | None, str]:
    """The lines of this code that use `is`, `type` or `id`, and which, given its global names."""
    return {
        line: what
        for line, what, name in _tests(code)
        if name is None or _applies(what, names.get(name, getattr(builtins, name, None)))
    }


def may_test_identity(code: CodeType) -> bool:
    """True if it may use `is`, `type` or `id`, other than to test for None, True or False."""
    return bool(_tests(code))


@lru_cache(4096)
def _tests(code: CodeType) -> list[tuple[int | None, str, str | None]]:
    """(line, what it uses, the global name on whose value that depends)."""
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    found: list[tuple[int | None, str, str | None]] = []
    for n, (step, following) in enumerate(pairwise(steps)):
        line = step.positions and step.positions.lineno
        is_global = step.opname == "LOAD_GLOBAL"
        if following.opname == "IS_OP":
            line = following.positions and following.positions.lineno
            is_singleton = step.opname == "LOAD_CONST" and type(step.argval) in (type(None), bool)
            is_class = step.opname == "LOAD_ATTR" and step.argval == "__class__"  # Unknown sees it.
            if following.is_jump_target or not (is_singleton or is_class):
                is_named = is_global and not following.is_jump_target
                found.append((line, "is", step.argval if is_named else None))
        elif is_global and step.argval in _BLIND and following.opname not in _CALLS:
            if not _is_for_a_message(steps[n:]):  # nor is it `isinstance(x, type)`
                found.append((line, step.argval, step.argval))
        elif step.opname in ("LOAD_ATTR", "LOAD_METHOD") and step.argval in ("is_", "is_not"):
            found.append((line, step.argval, None))
        elif step.opname in ("MATCH_SEQUENCE", "MATCH_MAPPING"):
            found.append((line, "match", None))
    return found


def _is_for_a_message(steps: Sequence[dis.Instruction]) -> bool:
    """The first of these instructions is part of a `raise` statement."""
    ends = "RAISE", "RETURN", "YIELD", "STORE", "POP", "JUMP"
    return next(step.opname for step in steps if step.opname.startswith(ends)) == "RAISE_VARARGS"


def _applies(what: str, value: object) -> bool:
    """`x is f` is false of any number if f is a function or a sentinel, and so of an unknown."""
    if what != "is":
        return value is _BLIND[what]
    is_unknown = any(kind.__name__ == "Unknown" for kind in type(value).__mro__)
    return is_unknown or issubclass(type(value), Number | Collection)
