"""Python source that reproduces a call without learnlaws. Values go in by repr, as literals."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from learnlaws.verify.subject import Subject
from learnlaws.verify.target import SEED_KEYWORDS, WEIGHT_KEYWORDS, Target

_ASKING = """import json, subprocess
import numpy as np
def ask(**request):
    line = json.dumps({{"id": 1, **request}}, default=np.ndarray.tolist) + "\\n"
    done = subprocess.run({command!r}, input=line, text=True, stdout=subprocess.PIPE)
    reply = json.loads(done.stdout)
    return reply.get("result", reply)"""


def preamble(target: Target) -> tuple[str, str]:
    """The lines that bring the subject in, and the name that it then has."""
    if target.command:
        return _ASKING.format(command=target.command), "ask"
    place, _, attribute = target.name.rpartition(":")
    first, dot, rest = attribute.partition(".")
    is_named = isinstance(target.source, str) or hasattr(target.source, "__qualname__")
    if not is_named or not all(part.isidentifier() for part in attribute.split(".")):
        return "import numpy as np\nsubject = ...  # the object that was verified", "subject"
    if place.endswith(".py"):
        found = f"subject = runpy.run_path({place!r})[{first!r}]{dot}{rest}"
        if (folder := str(Path(place).parent)) != ".":  # It may import its neighbours.
            found = f"import sys; sys.path.insert(0, {folder!r})\n{found}"
        return f"import runpy\nimport numpy as np\n{found}", "subject"
    return f"import numpy as np\nfrom {place} import {first}", attribute


def literal(value: Any) -> str:
    """A list becomes an array, with long runs folded.

    >>> literal([0.0] * 20 + [1.0])
    'np.array([0.0] * 20 + [1.0])'
    """
    if isinstance(value, np.ndarray):
        return f"np.array({value.tolist()!r}, {value.dtype.str!r})"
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


def request(subject: Subject, kind: str, sources: Mapping[str, str], seed: str) -> str:
    """The call that a request stands for, given the source of each field that is set."""
    target, traits = subject.target, subject.traits
    _, function = preamble(target)
    if target.command:
        fixed = {"params": repr(dict(target.params))} if target.params else {}
        return f"ask({', '.join(keywords({'kind': repr(kind), 'seed': seed, **sources, **fixed}))})"
    positional, named = [], {}
    for field, source in sources.items():
        if field in WEIGHT_KEYWORDS:
            named[traits.weight_keyword(field) or field] = source
        elif field == "class_weight" or (field == "updates" and traits.is_keyword(field, 2)):
            named[field] = source
        elif field != "queries":
            positional.append(source)
    if traits.form != "function":
        model = call(target, function) if traits.form == "factory" else function
        fit = f"(model := {model}).fit({', '.join([*positional, *keywords(named)])})"
        return f"({fit}, model.predict({sources['queries']}))[1]"
    if seed_keyword := traits.first_of(SEED_KEYWORDS):
        named[seed_keyword] = seed
    return call(target, function, *positional, **named)


def fields(subject: Subject, sent: Mapping[str, Any]) -> dict[str, str]:
    """The source of each field of a request. A function gets no weights where they are None."""
    is_program = bool(subject.target.command)
    sources = {n: literal(value) for n, value in sent.items() if value is not None or is_program}
    if "class_weight" in sent:
        sources["class_weight"] = repr((list if is_program else dict)(sent["class_weight"]))
    return sources


def calls(subject: Subject, kind: str, requests: Sequence[Mapping[str, Any]], seed: int) -> str:
    """A script that prints the answer to each request."""
    made = (request(subject, kind, fields(subject, sent), str(seed)) for sent in requests)
    return "\n".join([preamble(subject.target)[0], *(f"print({each})" for each in made)])
