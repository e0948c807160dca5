"""Turn one call, with its live arguments, into a recording."""

import inspect
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from learnlaws.verify.recorded.describing import Describer, Unrecordable, described
from learnlaws.verify.recorded.objects import (
    SCALARS,
    CallArguments,
    defaults_of,
    name_of,
    without_defaults,
)
from learnlaws.verify.recorded.recording import Recording
from learnlaws.verify.recorded.values import MAIN, SELF, Key, Value
from learnlaws.verify.subject import configuration
from learnlaws.verify.subject.loading import resolve
from learnlaws.verify.subject.names import TAKE_DATA, may_be_weights
from learnlaws.verify.subject.places import with_place
from learnlaws.verify.subject.target import CannotVerify


def as_passed(signature: inspect.Signature, values: Mapping[str, Any]) -> CallArguments:
    """Rebuild a call from its bound values: required ones by position, and no defaults.

    The default of a weight parameter is kept, since it may name a column.
    """
    parameters = [p for p in signature.parameters.values() if p.name in values]
    more = next((values[p.name] for p in parameters if p.kind == p.VAR_POSITIONAL), ())
    positional: dict[Key, object] = {}
    named: dict[Key, object] = {}
    for p in parameters:
        value = values[p.name]
        if p.kind == p.VAR_POSITIONAL:
            positional |= dict(enumerate(value))
        elif p.kind == p.VAR_KEYWORD:
            named |= value
        elif p.kind == p.POSITIONAL_ONLY or (
            p.kind != p.KEYWORD_ONLY and (more or p.default is p.empty)
        ):
            positional[p.name] = value
        elif may_be_weights(p.name) and isinstance(value, str | None):
            named[p.name] = value
        else:
            named |= without_defaults({p.name: value}, {p.name: p.default})
    return positional | named, len(positional)


def captured(
    name: str,
    receiver: object,
    method: str,
    arguments: CallArguments,
    built: CallArguments | None = None,
) -> Recording:
    """Record `receiver.method(...)`, or `receiver(...)` with no method. Raises Unrecordable."""

    def describe(describer: Describer) -> tuple[Value, int]:
        own, main = describer.receiver(receiver, built), describer.method(method, arguments)
        if inspect.isfunction(receiver) and "<" not in name:  # A decorator may have renamed it.
            own = replace(own, name=name)
        return Value("dict", parts={SELF: own, MAIN: main}), describer.subsampled_from

    (call, subsampled_from), original_state = described(describe), None
    is_rebuilt = call[(SELF,)].has_arguments
    if is_rebuilt and method not in TAKE_DATA:
        with suppress(Unrecordable):
            original_state = described(lambda describer: describer.with_state(receiver))
    defaults = defaults_of(type(receiver)) if is_rebuilt else {}
    called = getattr(type(receiver), method, None) if method else receiver
    return Recording(
        name,
        call,
        original_state=original_state,
        subsampled_from=subsampled_from,
        defaults={
            step: {name: value for name, value in found.items() if type(value) in SCALARS}
            for step, found in ((SELF, defaults), (MAIN, defaults_of(called)))
        },
        path=list(map(str, sys.path)),
        settings=configuration.capture(),
    )


def given_call(
    target: object,
    args: Sequence[object],
    kwargs: Mapping[str, object],
    params: Mapping[str, object],
) -> Recording:
    """Record a call that the user gave as `args` and `kwargs`. A model gets them in `fit`."""
    subject: Any = target
    try:
        subject = resolve(target) if isinstance(target, str) else target
        built: CallArguments | None = None
        needs = defaults_of(subject).items()
        is_built = all(name in params or d is not inspect.Parameter.empty for name, d in needs)
        if inspect.isclass(subject) and is_built:
            subject, built, params = subject(**params), (dict(params.items()), 0), {}
    except Exception as error:
        raise CannotVerify(f"cannot load {target}: {with_place(error)}") from None
    if inspect.ismethod(subject):
        subject, method = subject.__self__, subject.__name__
    elif inspect.isclass(subject) or inspect.isroutine(subject):
        method = ""
    else:
        method = next((n for n in (*TAKE_DATA, "forward") if hasattr(type(subject), n)), "")
    named = subject if hasattr(subject, "__qualname__") else type(subject)
    owner = name_of(named) or f"{named.__module__}:{named.__qualname__}"
    name = f"{owner}.{method}" if method else owner
    try:
        signature = inspect.signature(getattr(subject, method) if method else subject)
        bound = signature.bind(*args, **{**params, **kwargs})
    except (TypeError, ValueError) as error:
        raise CannotVerify(f"{name} cannot be called with these arguments: {error}") from None
    bound.apply_defaults()
    try:
        return captured(name, subject, method, as_passed(signature, bound.arguments), built)
    except Unrecordable as error:
        raise CannotVerify(f"the call of {name} {error}") from None
