"""Import a target and read its signature. This runs in the worker process."""

import copy
import inspect
import pkgutil
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from importlib.util import module_from_spec, spec_from_file_location
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeAlias

from learnlaws.verify.subject.target import (
    SEED_KEYWORDS,
    CannotVerify,
    Setter,
    Signature,
    numbers_among,
)

Foreign: TypeAlias = Any
"""An object of the code under test."""


def resolve(source: str) -> Foreign:
    place, _, attribute = source.rpartition(":")
    if not place or not attribute:
        raise CannotVerify(
            "a target is written module:attribute, path.py:attribute, or exec:COMMAND"
        )
    if not place.endswith(".py"):
        return pkgutil.resolve_name(source)
    path = Path(place).resolve()
    spec = spec_from_file_location(path.stem, path)
    if not path.is_file() or spec is None or spec.loader is None:
        raise CannotVerify(f"there is no file {place}")
    sys.path.insert(0, str(path.parent))
    module = module_from_spec(spec)
    # Dataclasses and pickling look a module up by name.
    sys.modules.setdefault(path.stem, module)
    spec.loader.exec_module(module)
    return attrgetter(attribute)(module)


def signature_of(subject: Foreign, params: Mapping[str, object]) -> Signature:
    if hasattr(subject, "fit") and not inspect.isclass(subject):
        return _instance(subject, params)
    if not callable(subject):
        raise CannotVerify(f"it is a {type(subject).__name__}, not a function or an estimator")
    function = _function(subject, params)
    if not inspect.isclass(subject) and (
        function.required or not _makes_estimator(subject, params)
    ):
        return function
    if function.required:
        raise CannotVerify(f"it needs a value for {function.required[0]!r}; give one with --param")
    model = subject(**copy.deepcopy(params))
    if not hasattr(model, "fit"):
        raise CannotVerify("it is a class with no fit method")
    estimator = _estimator(model)
    settings = {**estimator.settings, **function.settings}
    if "class_weight" in params or getattr(model, "class_weight", None) is not None:
        settings.pop("class_weight", None)
    return replace(estimator, settings=settings, numbers={**estimator.numbers, **function.numbers})


def _makes_estimator(function: Callable[..., object], params: Mapping[str, object]) -> bool:
    try:
        return hasattr(function(**params), "fit")
    except TypeError:  # A wrapper that takes *args, and was given none.
        return False


def _instance(model: Foreign, params: Mapping[str, object]) -> Signature:
    if unknown := set(params) - set(_parameters(model)):
        raise CannotVerify(f"it has no parameter {min(unknown)!r}")
    model = copy.deepcopy(model)
    if params:
        model.set_params(**copy.deepcopy(params))
    signature = replace(_estimator(model), form="instance")
    with suppress(Exception):
        model.__sklearn_clone__()
        return replace(signature, clone="protocol")
    with suppress(Exception):
        type(model)(**model.get_params(deep=False))
        return replace(signature, clone="parameters")
    return signature


def _estimator(model: Foreign) -> Signature:
    # A meta-estimator may show the method on an instance only once it has been fitted.
    if not hasattr(model, "predict") and not hasattr(type(model), "predict"):
        raise CannotVerify("it has a fit method but no predict method")
    parameters = _parameters(model)
    return replace(
        _function(model.fit, {}),
        form="factory",
        settings=_settings(parameters, "set_params"),
        numbers=numbers_among(parameters),
        seed_attributes=list(_seed_attributes(model)),
    )


def _settings(values: Mapping[str, object], setter: Setter) -> dict[str, Setter]:
    """Class weights that are set already are part of the subject, and are not ours to replace."""
    return {
        name: setter for name, value in values.items() if name != "class_weight" or value is None
    }


def _parameters(model: Foreign) -> dict[str, object]:
    return dict(model.get_params()) if hasattr(model, "set_params") else {}


def _seed_attributes(model: Foreign) -> Iterator[str]:
    """The seeds that set_params cannot reach, such as that of a splitter."""
    parts = {f".get_params()[{name!r}]": part for name, part in _parameters(model).items()}
    if not parts:
        attributes = getattr(model, "__dict__", {}).items()
        parts = {
            "": model,
            **{f".{name}": part for name, part in attributes if name.isidentifier()},
        }
    for path, part in parts.items():
        for name in () if hasattr(part, "set_params") or inspect.isclass(part) else SEED_KEYWORDS:
            with suppress(AttributeError):  # It has no such attribute, or cannot set it.
                if isinstance(seed := getattr(part, name), int):
                    setattr(part, name, seed)
                    yield f"{path}.{name}"


def _function(function: Callable[..., object], given: Mapping[str, object]) -> Signature:
    try:
        signature = inspect.signature(function)
    except ValueError:  # Compiled functions need not publish one.
        return Signature("function", takes_any_keyword=True)
    try:
        signature.bind_partial(**given)
    except TypeError as error:
        raise CannotVerify(f"it {error}") from None
    kinds = {parameter.kind for parameter in signature.parameters.values()}
    left = [
        parameter
        for parameter in signature.parameters.values()
        if parameter.name not in given
        and parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    ]
    defaults = {p.name: p.default for p in left if p.default is not p.empty}
    return Signature(
        "function",
        required=tuple(p.name for p in left if p.default is p.empty),
        optional=tuple(defaults),
        takes_any_keyword=inspect.Parameter.VAR_KEYWORD in kinds,
        settings=_settings({**defaults, **given}, "argument"),
        numbers=numbers_among({**defaults, **given}),
    )
