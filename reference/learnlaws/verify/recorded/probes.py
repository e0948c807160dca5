"""Make a function report its calls, and change nothing else about it.

The function keeps its identity, signature, frames and line numbers. Only its code is replaced,
by the same source inside a `with` block. A wrapper would show in warnings and tracebacks, and a
tracer would slow down the whole program.
"""

import ast
import inspect
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import lru_cache, partial
from pathlib import Path
from types import CodeType, FunctionType
from typing import TypeAlias

Observer: TypeAlias = Callable[[dict[str, object]], AbstractContextManager[object]]
"""It gets the arguments of a call, by name. The call runs within the block that it returns."""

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
    """False for a generator, and for a function whose source is not to be had."""
    code = function.__code__
    probed = _probed_codes(code.co_filename).get((code.co_qualname, code.co_firstlineno))
    if not probed or code.co_flags & _RESUMABLE:
        return False
    if (probed.co_freevars, probed.co_varnames) != (code.co_freevars, code.co_varnames):
        return False  # The file has changed, or was compiled in some other way.
    probe = _Probe(observe)
    is_placeholder = (isinstance(c, str) and c == _PLACEHOLDER for c in probed.co_consts)
    constants = (probe if is_ours else c for c, is_ours in zip(probed.co_consts, is_placeholder))  # noqa: B905
    function.__code__ = probed.replace(co_consts=tuple(constants))
    return True


@lru_cache(maxsize=8)
def _probed_codes(file: str) -> dict[tuple[str, int], CodeType]:
    try:
        with warnings.catch_warnings(action="ignore"):  # Those of compiling were given already.
            tree = ast.parse(Path(file).read_bytes(), file)
            for function in _functions(tree):
                function.body = [_observed(function)]
            module = compile(tree, file, "exec", dont_inherit=True)
    except (OSError, SyntaxError, ValueError):
        return {}
    return {(code.co_qualname, code.co_firstlineno): code for code in _codes(module)}


def _functions(node: ast.AST) -> Iterator[ast.FunctionDef]:
    """Those that are not inside another function."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef):
            yield child
        elif isinstance(child, ast.stmt | ast.ExceptHandler):
            yield from _functions(child)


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
