"""Make a function report its calls, and change nothing else about it.

The function keeps its identity, signature, frames and line numbers. Only its code is replaced,
by the same source inside a `with` block. A wrapper would show in warnings and tracebacks, and a
tracer would slow down the whole program.
"""

import __future__

import ast
import inspect
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import lru_cache, partial
from importlib.util import decode_source
from itertools import takewhile
from pathlib import Path
from types import CodeType, FunctionType
from typing import TypeAlias

Observer: TypeAlias = Callable[[dict[str, object]], AbstractContextManager[object]]
"""Gets a call's arguments by name, and returns the context manager that the call runs in."""

_PLACEHOLDER = "the probe of learnlaws"
_RESUMABLE = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


class _Probe:
    def __init__(self, observe: Observer) -> None:
        self._observe = observe

    def __call__(self, arguments: dict[str, object]) -> AbstractContextManager[object]:
        return self._observe(arguments)

    def __reduce__(self) -> tuple[object, ...]:
        """A pickled copy of the function reports nothing, and loads without learnlaws."""
        return partial, (nullcontext,)


def attach(function: FunctionType, observe: Observer) -> bool:
    """Instrument a function in place. False for a generator, or if its source is unavailable."""
    code = function.__code__
    if code.co_flags & _RESUMABLE or not (probed := _probed(code)):
        return False
    if (probed.co_freevars, probed.co_varnames) != (code.co_freevars, code.co_varnames):
        return False  # The file has changed, or was compiled in some other way.
    probe = _Probe(observe)
    is_placeholder = (isinstance(c, str) and c == _PLACEHOLDER for c in probed.co_consts)
    constants = (probe if is_ours else c for c, is_ours in zip(probed.co_consts, is_placeholder))  # noqa: B905
    function.__code__ = probed.replace(co_consts=tuple(constants))
    return True


def _probed(code: CodeType) -> CodeType | None:
    """Recompile the function alone, nested in empty classes that reproduce its qualified name."""
    file, flags = code.co_filename, code.co_flags & __future__.annotations.compiler_flag
    try:
        with warnings.catch_warnings(action="ignore"):  # They were shown at the first compile.
            [statement] = ast.parse(_source(code), file).body
            function = statement.body[0] if isinstance(statement, ast.If) else statement
            if not isinstance(function, ast.FunctionDef):
                return None
            function.body, body = [_observed(function)], list[ast.stmt]([function])
            for name in reversed(code.co_qualname.split(".")[:-1]):
                outer = ast.parse(f"class {name}: pass").body
                vars(outer[0])["body"], body = body, outer
            module = compile(ast.Module(body, []), file, "exec", flags, dont_inherit=True)
    except (OSError, SyntaxError, ValueError, IndexError):
        return None
    return next((each for each in _codes(module) if each.co_qualname == code.co_qualname), None)


def _source(code: CodeType) -> str:
    """Return its source at its own line numbers. Parsing whole files would slow imports."""
    lines, first = _lines(code.co_filename), code.co_firstlineno - 1
    indent = lines[first].removesuffix(lines[first].lstrip())
    end = max(line or 0 for each in (code, *_codes(code)) for _, line, _, _ in each.co_positions())
    is_continuation = re.compile(rf"{indent}\s|\s*($|[])}}#])").match
    own = [*lines[first:end], *takewhile(is_continuation, lines[end:])]
    return ("\n" * (first - 1) + "if True:\n" if indent else "\n" * first) + "\n".join(own)


@lru_cache(maxsize=8)
def _lines(file: str) -> list[str]:
    return decode_source(Path(file).read_bytes()).split("\n")


def _observed(function: ast.FunctionDef) -> ast.stmt:
    given = function.args
    names = [*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg]
    arguments = ", ".join(f"{each.arg!r}: {each.arg}" for each in names if each)
    block = ast.parse(f"with {_PLACEHOLDER!r}.__call__({{{arguments}}}): pass").body[0]
    for node in ast.walk(block):
        vars(node).update(lineno=function.lineno, end_lineno=function.lineno)
    assert isinstance(block, ast.With)
    block.body = function.body
    return block


def _codes(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _codes(constant)
