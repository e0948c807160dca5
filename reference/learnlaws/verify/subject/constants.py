"""Collect the numeric constants in a subject's own code. This runs in the worker process."""

import ast
import inspect
import math
from collections.abc import Iterator, Mapping, Set
from contextlib import suppress
from functools import partial
from textwrap import dedent
from types import CodeType, FunctionType, ModuleType

import numpy as np

from learnlaws.verify.subject.signature import ITERATIONS, SEED_KEYWORDS, TOLERANCES

MOST_OBJECTS, MOST_ENTRIES = 2000, 50
NOT_OF_DATA = (*ITERATIONS, *SEED_KEYWORDS, *TOLERANCES)


def constants_of(subject: object, parameters: Mapping[str, object]) -> list[float]:
    """Return the numbers in its parameters, its code, and what that refers to in its package.

    The packages of its parameters count too, as a pipeline's step may be the user's own. The search
    is breadth first, so a large package gives the numbers nearest to the subject.

    >>> constants_of(lambda scores, block=4096: scores[:block] > 0.02, {})
    [0.02, 4096.0]
    """
    queue, seen, numbers = [subject, *_values(parameters)], set[int](), set[float]()
    packages = {_package(root.func if isinstance(root, partial) else root) for root in queue} - {""}
    for value in queue:  # It grows, and keeps alive each object whose id was seen.
        with suppress(Exception):  # Looking at a foreign object may run any code.
            if isinstance(value, int | float | np.integer | np.floating):
                numbers.add(float(value))
            elif id(value) not in seen and len(seen) < MOST_OBJECTS:
                seen.add(id(value))
                queue += _parts(value, packages)
    return sorted(filter(math.isfinite, numbers))


def _parts(value: object, packages: Set[str]) -> Iterator[object]:
    if isinstance(value, list | tuple | set | frozenset | dict | np.ndarray):
        if len(value) <= MOST_ENTRIES:
            yield from _values(value) if isinstance(value, dict) else value
    elif isinstance(value, partial):
        yield from (value.func, value.args, value.keywords)
    elif inspect.ismethod(value) or isinstance(value, staticmethod | classmethod):
        yield from (value.__func__, getattr(value, "__self__", None))
    elif inspect.isfunction(value):
        function = inspect.unwrap(value)
        if inspect.isfunction(function) and _package(function) in packages:
            yield from _named_by(function, packages)
    elif _package(value) in packages:
        yield from _values(vars(value))
        yield from value.__bases__ if inspect.isclass(value) else [type(value)]


def _named_by(function: FunctionType, packages: Set[str]) -> Iterator[object]:
    """Yield its defaults, literals, closure, globals, and attributes such as `settings.BLOCK`."""
    parameters = inspect.signature(function).parameters
    yield from _values({name: parameter.default for name, parameter in parameters.items()})
    codes, settings = [function.__code__], _solver_settings(function)
    for code in codes:
        codes += (part for part in code.co_consts if isinstance(part, CodeType))
        yield from (part for part in code.co_consts if part not in settings)
        for value in map(function.__globals__.get, code.co_names):
            if not isinstance(value, ModuleType):
                yield value
            elif value.__name__.partition(".")[0] in packages:
                yield from map(vars(value).get, code.co_names)
    yield from (cell.cell_contents for cell in function.__closure__ or ())


def _solver_settings(function: FunctionType) -> set[object]:
    """Return the literals that the function uses only as a seed, tolerance or iteration count."""
    keywords = (names for names in _literals(function.__code__) if isinstance(names, tuple))
    if not any(name in NOT_OF_DATA for names in keywords for name in names):
        return set()
    with suppress(OSError, SyntaxError):
        tree = ast.parse(dedent(inspect.getsource(function)))
        before = set(_literals(compile(tree, "", "exec")))  # Compiling folds 10**3 into 1000.
        for node in ast.walk(tree):
            if isinstance(node, ast.keyword) and node.arg in NOT_OF_DATA:
                node.value = ast.copy_location(ast.Constant(None), node.value)
        return before.difference(_literals(compile(tree, "", "exec")))
    return set()


def _literals(code: CodeType) -> Iterator[object]:
    for constant in code.co_consts:
        yield from _literals(constant) if isinstance(constant, CodeType) else [constant]


def _values(named: Mapping[str, object]) -> Iterator[object]:
    return (v for name, v in named.items() if str(name).rpartition("__")[2] not in NOT_OF_DATA)


def _package(value: object) -> str:
    return str(getattr(value, "__module__", "")).partition(".")[0]
