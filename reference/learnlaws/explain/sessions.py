"""Examples as Python sessions. They are run when shown, and can be pasted as they are."""

import ast
import re
from collections.abc import Iterable
from contextlib import redirect_stdout
from doctest import DocTestParser
from inspect import getmodule
from io import StringIO
from types import FunctionType

from learnlaws.explain.scripts import SCRIPTS
from learnlaws.laws.registry import all_laws


def doctest_of(code: type | FunctionType) -> tuple[str, ...]:
    """The doctest of a definition, or else that of a neighbour which calls it."""
    neighbours = vars(getmodule(code)).values()
    call = re.compile(rf"(?<![\w.]){code.__name__}\(")
    for holder in code, *(n for n in neighbours if getmodule(n) is getmodule(code)):
        lines = [e.source.rstrip() for e in DocTestParser().get_examples(holder.__doc__ or "")]
        if lines and (holder is code or call.search(" ".join(lines))):
            return (f"from {code.__module__} import *", *lines)
    return ()


def written(name: str) -> tuple[str, ...]:
    """The statements of the example written for this law, in `scripts` or in the law itself."""
    law = all_laws().get(name)
    return tuple(SCRIPTS.get(name, law.example if law else "").strip().splitlines())


def transcript(statements: Iterable[str]) -> str:
    """The statements, each followed by its output.

    >>> transcript(["n = 2", "n + 1"]).splitlines()
    ['>>> n = 2', '>>> n + 1', '3']
    """
    names: dict[str, object] = {}
    with redirect_stdout(StringIO()) as output:
        for statement in statements:
            print(">>>", statement.replace("\n", "\n... "))
            tree = ast.Interactive(ast.parse(statement).body)
            try:
                exec(compile(tree, "<example>", "single"), names)
            except ValueError as error:  # Some examples show what a definition refuses.
                print(f"Traceback (most recent call last):\nValueError: {error}")
    return output.getvalue().rstrip()
