"""Python source that reproduces a call without learnlaws. Values go in by repr, as literals."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from learnlaws.verify.target import Target


def preamble(target: Target) -> tuple[str, str]:
    """The lines that bring the subject in, and the name that it then has."""
    place, _, attribute = target.name.rpartition(":")
    first, dot, rest = attribute.partition(".")
    is_named = isinstance(target.source, str) or hasattr(target.source, "__qualname__")
    if not is_named or not all(part.isidentifier() for part in attribute.split(".")):
        return "import numpy as np\nsubject = ...  # the object that was verified", "subject"
    if place.endswith(".py"):
        found = f"subject = runpy.run_path({place!r})[{first!r}]{dot}{rest}"
        return f"import runpy\nimport numpy as np\n{found}", "subject"
    return f"import numpy as np\nfrom {place} import {first}", attribute


def literal(value: Any) -> str:
    """A list becomes an array, with long runs folded.

    >>> literal([0.0] * 20 + [1.0])
    'np.array([0.0] * 20 + [1.0])'
    """
    if not isinstance(value, list):
        return repr(value)
    runs = [(cell, len(list(copies))) for cell, copies in groupby(value)]
    if len(value) <= max(6, 2 * len(runs)):
        return f"np.array({value!r})"
    folded = (f"[{cell!r}]" + (f" * {count}" if count > 1 else "") for cell, count in runs)
    return f"np.array({' + '.join(folded)})"


def keywords(sources: Mapping[str, str]) -> list[str]:
    return [
        f"{name}={source}" if name.isidentifier() else f"**{{{name!r}: {source}}}"
        for name, source in sources.items()
    ]


def call(target: Target, function: str, *arguments: str, **sources: str) -> str:
    """A call of the subject, with its fixed parameters."""
    fixed = {name: repr(value) for name, value in target.params.items()}
    return f"{function}({', '.join([*arguments, *keywords({**fixed, **sources})])})"
