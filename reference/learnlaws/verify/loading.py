"""Import a target and read its signature. This runs in the worker process."""

import base64
import copy
import inspect
import io
import pkgutil
import sys
from collections.abc import Callable, Mapping
from dataclasses import replace
from importlib.util import module_from_spec, spec_from_file_location
from operator import attrgetter
from pathlib import Path
from typing import Any

import numpy as np

from learnlaws.verify.target import CannotVerify, Setter, Target, Traits


class Loaded:
    """The subject itself, and the arguments that it has been handed in the current call."""

    def __init__(self, target: Target) -> None:
        source = target.source
        self.object = resolve(source) if isinstance(source, str) else source
        self.params = dict(target.params)
        self.traits = _traits(self.object, self.params)
        self.handed: dict[str, tuple[Any, Any]] = {}

    def hand(self, name: str, value: Any) -> Any:
        """An argument as the subject gets it, a list as an array; a copy is kept to compare."""
        argument: Any = np.array(value) if isinstance(value, list) else value
        if isinstance(value, dict) and name != "class_weight":
            argument = np.load(io.BytesIO(base64.b64decode(value["npy"])))
        self.handed[name] = argument, argument.copy()
        return argument

    def weights(self, field: str, request: Mapping[str, Any]) -> dict[str, Any]:
        """The request's weights, if it has any, under the keyword that the subject uses."""
        keyword = self.traits.weight_keyword(field)
        if keyword is None or request.get(field) is None:
            return {}
        return {keyword: self.hand(field, request[field])}

    def modified(self) -> dict[str, tuple[Any, Any]]:
        """Each argument that has changed: before and after."""
        return {
            name: (before, now)
            for name, (now, before) in self.handed.items()
            if not _same(now, before)
        }

    def call(self, *arguments: Any, **keywords: Any) -> Any:
        return self.object(*arguments, **{**copy.deepcopy(self.params), **keywords})

    def estimator(self, settings: Mapping[str, Any]) -> Any:
        """A fresh, unfitted estimator."""
        later = {n: v for n, v in settings.items() if self.traits.settings[n] == "set_params"}
        if self.traits.form == "instance":
            model, later = copy.deepcopy(self.object), {**self.params, **later}
        else:
            model = self.call(**{n: v for n, v in settings.items() if n not in later})
        if later:
            model.set_params(**later)
        return model


def _same(now: Any, before: Any) -> bool:
    is_float = isinstance(now, np.ndarray) and now.dtype.kind == "f"
    return np.array_equal(now, before, equal_nan=is_float)


def resolve(source: str) -> Any:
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


def _traits(subject: Any, params: Mapping[str, Any]) -> Traits:
    if hasattr(subject, "fit") and not inspect.isclass(subject):
        unknown = set(params) - set(_own_parameters(subject))
        if unknown:
            raise CannotVerify(f"it has no parameter {min(unknown)!r}")
        return replace(_estimator_traits(subject, ()), form="instance")
    if not callable(subject):
        raise CannotVerify(f"it is a {type(subject).__name__}, not a function or an estimator")
    traits = _signature(subject, params)
    if not inspect.isclass(subject) and (traits.required or not _makes_estimator(subject, params)):
        return traits
    if traits.required:
        raise CannotVerify(f"it needs a value for {traits.required[0]!r}; give one with --param")
    model = subject(**params)
    if not hasattr(model, "fit"):
        raise CannotVerify("it is a class with no fit method")
    return _estimator_traits(model, (*traits.optional, *params))


def _makes_estimator(function: Callable[..., Any], params: Mapping[str, Any]) -> bool:
    try:
        return hasattr(function(**params), "fit")
    except TypeError:  # A wrapper that takes *args, and was given none.
        return False


def _estimator_traits(model: Any, arguments: tuple[str, ...]) -> Traits:
    # A meta-estimator may show the method on an instance only once it has been fitted.
    if not hasattr(model, "predict") and not hasattr(type(model), "predict"):
        raise CannotVerify("it has a fit method but no predict method")
    settings: dict[str, Setter] = dict.fromkeys(_own_parameters(model), "set_params")
    settings |= dict.fromkeys(arguments, "argument")
    if getattr(model, "class_weight", None) is not None:  # Part of the subject, then: not ours.
        settings.pop("class_weight", None)
    return replace(_signature(model.fit, {}), form="factory", settings=settings)


def _own_parameters(model: Any) -> list[str]:
    return list(model.get_params()) if hasattr(model, "set_params") else []


def _signature(function: Callable[..., Any], given: Mapping[str, Any]) -> Traits:
    try:
        signature = inspect.signature(function)
    except ValueError:  # Compiled functions need not publish one.
        return Traits("function", takes_any_keyword=True)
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
    return Traits(
        "function",
        required=tuple(p.name for p in left if p.default is p.empty),
        optional=tuple(p.name for p in left if p.default is not p.empty),
        takes_any_keyword=inspect.Parameter.VAR_KEYWORD in kinds,
    )
