"""Each definition as a subject: it makes its plain arguments exact again, and calls itself."""

import collections.abc as abc
import inspect
from itertools import islice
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
    """With the suffix _stuck, the subject repeats its first answer."""
    kind, answers = kind_called(name.removesuffix("_stuck").replace("__", ".")), []
    if kind is None:
        raise AttributeError(name)

    def subject(*given, **named):
        bound = subject.__signature__.bind(*given, **named).arguments
        result = kind.function(**{n: restored(v, kind.hints[n]) for n, v in bound.items()})
        if kind.returned_function:
            return lambda *then: answer(result(*map(restored, then)))
        return answer(result)

    def answer(result):
        answers.append(list(islice(result, 24)) if isinstance(result, abc.Iterator) else result)
        return answers[0 if name.endswith("_stuck") else -1]

    subject.__signature__ = inspect.signature(kind.function)
    return subject
