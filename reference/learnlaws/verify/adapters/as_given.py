"""A call with any arguments, written as source. Exact values reach the subject as plain ones."""

import base64
import inspect
import math
import pickle
import reprlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from random import Random
from typing import Any, NamedTuple

import cloudpickle
import numpy as np

from learnlaws.exact.intervals import PositiveReal
from learnlaws.exact.results import Masses
from learnlaws.laws.cases.records import Table, fields_of, is_ours, rebuilt
from learnlaws.verify.adapters import source
from learnlaws.verify.adapters.source import Script, Spelling
from learnlaws.verify.judge.noise import Trial
from learnlaws.verify.subject.plain import answer_of
from learnlaws.verify.subject.remote import Reply
from learnlaws.verify.subject.target import CannotVerify

_PLAIN = "from learnlaws.verify import "


@dataclass(frozen=True)
class Written:
    """The source of each argument, and the imports that it needs.

    With `then`, the subject returns a function, which is called on that. With `draws`, the last
    call is repeated, and the answer is the share of each outcome.
    """

    positional: tuple[str, ...]
    named: tuple[tuple[str, str], ...]
    then: tuple[str, ...] | None
    imports: tuple[str, ...]
    draws: int = 0

    def expression(self, spelt: Spelling) -> str:
        """Return the whole call."""
        call = spelt.call(*self.positional, **dict(self.named))
        if not self.draws:
            return call if self.then is None else source.call(call, *self.then)
        if self.then is None:
            return f"frequencies(lambda: {call}, {self.draws})"
        return f"frequencies({source.call('partial', call, *self.then)}, {self.draws})"

    def script(self, spelt: Spelling) -> Script:
        """Return the call as a reproducer shows it."""
        repeating = ("from functools import partial", f"{_PLAIN}frequencies") * bool(self.draws)
        return Script(self.expression(spelt), (*self.imports, *repeating))

    def for_worker(self, spelt: Spelling) -> str:
        """Return the source that the worker runs, whose reply `returned` reads."""
        script = self.script(spelt)
        steps = (*script.steps, f"from {answer_of.__module__} import answer_of")
        return replace(script, result=f"answer_of(lambda: {script.result})", steps=steps).source


class Returned(NamedTuple):
    """A subject's answer as built-in types, and whether anything was rounded on the way."""

    data: Any
    has_rounded: bool


def returned(reply: Reply) -> Returned:
    """Read the reply to a `Written` call. It comes from our own worker, and never from a file."""
    data = pickle.loads(base64.b64decode(reply.result["pickled"]))
    return Returned(data, reply.result["has_rounded"])


def written(
    positional: Sequence[object], named: Mapping[str, object], then: Sequence[object] | None = None
) -> Written:
    """Write a call's arguments as source.

    >>> from learnlaws import Distribution, squared
    >>> written([squared, Distribution({"a": 1, "b": 3})], {}).positional
    ('plain(squared)', "{'a': 0.25, 'b': 0.75}")
    """
    writer = _Writer()
    return Written(
        tuple(map(writer.plain, positional)),
        tuple((name, writer.plain(value)) for name, value in named.items()),
        None if then is None else tuple(map(writer.plain, then)),
        tuple(sorted(writer.imports)),
    )


def shown(value: object, digits: int = 6) -> str:
    """Format a value for a report, with its numbers rounded."""
    return _Writer(digits).plain(value)


class _Writer:
    """With `digits`, it writes for a reader; without, source that gives the value back."""

    def __init__(self, digits: int = 0) -> None:
        self.imports: set[str] = set()
        self._digits = digits

    def plain(self, value: Any, *, exactly: bool = False) -> str:
        part = partial(self.plain, exactly=exactly)
        if isinstance(value, Fraction) and exactly:
            return f"{self._name(Fraction)}({str(value).replace('/', ', ')})"
        if isinstance(value, float | Fraction | PositiveReal):
            number = float(value)
            if self._digits:
                return f"{number:.{self._digits}g}"
            return repr(number) if math.isfinite(number) else f"float('{number}')"
        if value is None or isinstance(value, int | str | bytes):
            return repr(value)
        if isinstance(value, np.generic):
            return part(value.item())
        if isinstance(value, np.ndarray) and value.dtype.kind in "biufU":
            return source.literal(value)
        if isinstance(value, Masses) and not exactly:
            return part(value.masses)
        if isinstance(value, dict) and (type(value) is dict or is_ours(value)):
            table = f"{{{', '.join(f'{part(key)}: {part(item)}' for key, item in value.items())}}}"
            star = "*" * isinstance(value, Table)
            return f"lambda {star}x: {table}[x]" if callable(value) and not self._digits else table
        if isinstance(value, list) or type(value) is tuple:
            items = ", ".join(map(part, value))
            return (
                f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
            )
        if isinstance(value, set | frozenset):
            members = ", ".join(sorted(map(part, value)))
            is_literal = members and (self._digits or isinstance(value, set))
            return f"{{{members}}}" if is_literal else f"{type(value).__name__}([{members}])"
        return self._object(value, exactly)

    def _object(self, value: Any, exactly: bool) -> str:
        part = partial(self.plain, exactly=not self._digits)
        if parts := fields_of(value):
            text = source.call(self._name(type(value)), **{n: part(p) for n, p in parts.items()})
        elif isinstance(value, partial) and _is_our_function(value.func):
            named = {name: part(given) for name, given in value.keywords.items()}
            text = source.call(self._name(partial), *map(part, (value.func, *value.args)), **named)
        elif _is_our_function(value):
            text = self._name(value)
        elif self._digits:
            return self.plain(tuple(value)) if isinstance(value, tuple) else reprlib.repr(value)
        else:
            return f"{self._name(pickle.loads, 'pickle')}({_pickled(value)!r})"
        if exactly or self._digits:
            return text
        self.imports.add(f"{_PLAIN}plain")
        return f"plain({text})"

    def _name(self, code: Any, module: str = "") -> str:
        self.imports.add(f"from {module or code.__module__} import {code.__name__}")
        return str(code.__name__)


def _is_our_function(value: object) -> bool:
    return inspect.isfunction(value) and is_ours(value) and value.__qualname__.isidentifier()


def _pickled(value: object) -> bytes:
    try:
        return bytes(cloudpickle.dumps(value))
    except Exception as error:
        why = f"{reprlib.repr(value)} cannot be sent to the subject's process: {error}"
        raise CannotVerify(why) from None


def jittered(value: Any, trial: Trial) -> Any:
    """Move each real number slightly towards 0. Two directions in a row break a tie both ways.

    Equal numbers stay equal, since they are equal as floats too, and may be labels. The masses of
    a distribution move independently.
    """

    def factor(key: object) -> Fraction:
        share = Random(f"{trial.direction // 2} {key}").randrange(1, 997)
        return 1 - Fraction(trial.size) * Fraction(abs(997 * (trial.direction % 2) - share), 997)

    def moved(value: Any) -> Any:
        if isinstance(value, Fraction | float):
            return value * factor(float(value))
        if isinstance(value, np.ndarray) and value.dtype.kind == "f":
            return np.vectorize(moved, [value.dtype])(value)
        if isinstance(value, Masses):
            masses = value.masses.items()
            return type(value)({moved(t): p * factor((n, p)) for n, (t, p) in enumerate(masses)})
        return rebuilt(value, moved)

    return moved(value) if trial.stretch and trial.size else value
