"""Each definition as a subject: it makes its plain arguments exact again, and calls itself."""

import collections.abc as abc
import inspect
from typing import get_args, get_origin

from learnlaws.definitions.distribution import Distribution
from learnlaws.exact.numbers import exact
from learnlaws.laws.cases.records import rebuilt
from learnlaws.laws.kinds import kind_called
from learnlaws.verify import plain


def restored(value, hint=None):
    if hasattr(value, "_record"):
        return value._record
    if hasattr(value, "__wrapped__"):
        return value.__wrapped__
    if get_origin(hint) is Distribution:
        return Distribution(restored(value))
    if callable(value):
        returns = get_args(hint)[1] if get_origin(hint) is abc.Callable else None
        return lambda *given: restored(value(*map(plain, given)), returns)
    return exact(value) if isinstance(value, float) else rebuilt(value, restored)


def __getattr__(name):
    kind = kind_called(name.replace("__", "."))
    if kind is None:
        raise AttributeError(name)

    def subject(*given, **named):
        bound = subject.__signature__.bind(*given, **named).arguments
        result = kind.function(**{n: restored(v, kind.hints[n]) for n, v in bound.items()})
        return (lambda *then: result(*map(restored, then))) if kind.returned_function else result

    subject.__signature__ = inspect.signature(kind.function)
    return subject
