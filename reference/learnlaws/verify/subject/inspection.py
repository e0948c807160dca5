"""Inspect a subject to find how to call it. This runs in the worker process."""

import copy
import inspect
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from learnlaws.verify.subject.constants import constants_of
from learnlaws.verify.subject.signature import SEED_KEYWORDS, Setter, Signature, simple_values
from learnlaws.verify.subject.target import CannotVerify

# The methods that take the data, each with those that then give the answer.
PROTOCOLS = {
    "fit": ("predict", "transform"),
    "update_state": ("result", "compute", "get"),
    "update": ("compute", "result", "get"),
}


def signature_of(subject: object, params: Mapping[str, object]) -> Signature:
    """Return a subject's signature. This may build an object of a class or a factory."""
    if inspect.isclass(subject):
        return _class(subject, params)
    if _has(subject, "fit") or _protocol(subject):
        return _instance(subject, params)
    if not callable(subject):
        raise CannotVerify(f"it is a {type(subject).__name__}, not a function or an estimator")
    function = _function(subject, params)
    if not function.required:
        with suppress(TypeError):  # A wrapper that takes *args, and was given none.
            made = subject(**copy.deepcopy(params))
            if _has(made, "fit") or _protocol(made):
                return _factory(made, function, params)
    return function


def _class(subject: Any, params: Mapping[str, object]) -> Signature:
    constructor = _function(subject, params)
    if not constructor.required:
        return _factory(subject(**copy.deepcopy(params)), constructor, params)
    methods = _methods(subject)
    takes_data_later = any(methods.get(name) for name in PROTOCOLS)
    fit = _function(subject.fit, {}) if "fit" in methods else constructor
    if takes_data_later and ("fit" not in methods or len(fit.required) > 1):
        problem = f"it needs a value for {constructor.required[0]!r}; give one with --param"
        return replace(constructor, form="unbuilt", problem=problem)
    return replace(constructor, form="constructor", methods=methods)


def _factory(model: object, maker: Signature, params: Mapping[str, object]) -> Signature:
    made = _object(model)
    settings = {**made.settings, **maker.settings}
    if "class_weight" in params or _get(model, "class_weight") is not None:
        settings.pop("class_weight", None)
    return replace(
        made,
        settings=settings,
        values={**made.values, **maker.values},
        choices={**made.choices, **maker.choices},
        booleans=maker.booleans,
        constants=sorted({*made.constants, *maker.constants}),
    )


def _instance(model: Any, params: Mapping[str, object]) -> Signature:
    if unknown := set(params) - set(_parameters(model)):
        raise CannotVerify(f"it has no parameter {min(unknown)!r}")
    model = copy.deepcopy(model)
    if params:
        model.set_params(**copy.deepcopy(params))
    signature = replace(_object(model), form="instance")
    with suppress(Exception):
        _get(model, "__sklearn_clone__")()
        return replace(signature, clone="protocol")
    with suppress(Exception):
        type(model)(**_get(model, "get_params")(deep=False))
        return replace(signature, clone="parameters")
    return signature


def _get(model: object, name: str) -> Any:
    """Return the attribute, or None. Names that a catch-all `__getattr__` invents are ignored."""
    makes_them_up = hasattr(model, "no_such_attribute")
    is_made_up = makes_them_up and inspect.getattr_static(model, name, None) is None
    return None if is_made_up else getattr(model, name, None)


def _has(model: object, name: str) -> bool:
    return _get(model, name) is not None


def _protocol(model: object) -> tuple[str, str] | None:
    """Return the method that takes the data, and the one that gives the answer."""
    for method, readers in PROTOCOLS.items():
        if method == "fit":  # Unless it is a pipeline, it may show a method only once it is fitted.
            owners = [model] if _steps(model) else [model, type(model)]
            found = [name for name in readers if any(_has(owner, name) for owner in owners)]
        else:  # A dictionary has update and get too, but its get needs a key.
            readable = (name for name in readers if callable(getattr(type(model), name, None)))
            found = [n for n in readable if not _function(getattr(model, n), {}).required]
        if found and callable(_get(model, method)):
            return method, found[0]
    return None


def _object(model: object) -> Signature:
    method, reader = _protocol(model) or ("fit" if _has(model, "fit") else "__call__", "")
    problem = ""
    if not reader and method == "fit":
        problem = "it has a fit method but no predict or transform method"
    elif not reader and not callable(model):
        problem = "it is a class with no fit method, nor update with compute, get or result"
    taker = getattr(model, method, None)
    parameters = _parameters(model)
    return replace(
        _function(taker, {}) if taker else Signature("factory"),
        form="factory",
        method=method if taker else "",
        reader=reader,
        problem=problem,
        methods=_methods(type(model)),
        settings=_settings(parameters, "set_params"),
        values=simple_values(parameters),
        choices={**_choices(type(model), parameters), **dict(_steps_without_weights(model))},
        constants=constants_of(model, parameters),
        seed_attributes=list(_seed_attributes(model)),
        routes=[route for route in _routes(model) if "__" in route] if method == "fit" else [],
    )


def _methods(owner: type) -> dict[str, list[str] | None]:
    """Return each public name, with its parameters if it is a method."""
    found: dict[str, list[str] | None] = {}
    for name in filter(str.isidentifier, dir(owner)):
        if not name.startswith("_") or name in ("__add__", "__call__"):
            found[name] = None
            with suppress(AttributeError, TypeError, ValueError):
                if inspect.isroutine(member := getattr(owner, name)):
                    found[name] = list(inspect.signature(member).parameters)[1:]
    return found


def _steps(model: Any) -> list[tuple[str, object]]:
    """Return the named steps of a pipeline that have a `fit`."""
    with suppress(AttributeError, TypeError, ValueError):
        return [(str(name), step) for name, step in _get(model, "steps") if _has(step, "fit")]
    return []


def _routes(model: Any) -> Iterator[str]:
    """Yield the keywords of `fit` that route weights to each component that takes them."""
    fit = _function(model.fit, {})
    if fit.named_weights:
        yield fit.named_weights
    elif fit.takes_any_keyword:
        yield from (f"{name}__{route}" for name, step in _steps(model) for route in _routes(step))
        if _has(inner := _get(model, "estimator"), "fit"):
            yield from _routes(inner)


def _steps_without_weights(model: object) -> Iterator[tuple[str, list[str]]]:
    return ((name, ["passthrough"]) for name, step in _steps(model)[:-1] if not [*_routes(step)])


def _choices(documented: Any, values: Mapping[str, object]) -> dict[str, list[str]]:
    """Return the strings that each parameter accepts, by its annotation or the docstring."""
    text = inspect.getdoc(documented) or ""
    with suppress(TypeError, ValueError):
        text += "".join(f"\n{p}" for p in inspect.signature(documented).parameters.values())
    lists = re.findall(r"(?m)^(\w+) ?:.*?(?:\{|Literal\[)([^]}]*)", text)
    return {n: re.findall(r"""['"]([\w-]+)['"]""", words) for n, words in lists if n in values}


def _settings(values: Mapping[str, object], setter: Setter) -> dict[str, Setter]:
    """Return the parameters that we may set. Class weights that the user has set are kept."""
    return {
        name: setter for name, value in values.items() if name != "class_weight" or value is None
    }


def _parameters(model: Any) -> dict[str, object]:
    return dict(model.get_params()) if _has(model, "set_params") else {}


def _seed_attributes(model: object) -> Iterator[str]:
    """Yield the seeds that `set_params` cannot reach, such as a splitter's."""
    parts = {f".get_params()[{name!r}]": part for name, part in _parameters(model).items()}
    if not parts:
        attributes = getattr(model, "__dict__", {}).items()
        parts = {
            "": model,
            **{f".{name}": part for name, part in attributes if name.isidentifier()},
        }
    for path, part in parts.items():
        for name in () if _has(part, "set_params") or inspect.isclass(part) else SEED_KEYWORDS:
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
    annotations = " ".join(str(p.annotation) for p in left[:2] if p.annotation is not p.empty)
    return Signature(
        "function",
        required=tuple(p.name for p in left if p.default is p.empty),
        optional=tuple(defaults),
        takes_any_keyword=inspect.Parameter.VAR_KEYWORD in kinds,
        keyword_only=[p.name for p in left if p.kind is p.KEYWORD_ONLY],
        settings=_settings({**defaults, **given}, "argument"),
        values=simple_values({**defaults, **given}),
        choices=_choices(function, {**defaults, **given}),
        switches=[name for name, value in defaults.items() if isinstance(value, bool | str)],
        booleans=[p.name for p in left if re.search(r"\bbool\b", str(p.annotation))],
        annotations=annotations,
        doc=(inspect.getdoc(function) or "")[:5000],
        names=_names(function),
        constants=constants_of(function, {**defaults, **given}),
        array_modules=sorted(set(_array_modules(function))),
    )


def _names(function: Any) -> list[str]:
    """Return its own name, and the attributes, globals and keywords that its code uses."""
    function = inspect.unwrap(function.func if isinstance(function, partial) else function)
    code = getattr(function, "__code__", None)
    keywords = (word for c in code.co_consts if isinstance(c, tuple) for word in c) if code else ()
    used = (getattr(function, "__name__", ""), *(code.co_names if code else ()), *keywords)
    return [name for name in used if isinstance(name, str)]


def _array_modules(function: Any) -> Iterator[str]:
    """Yield the array-API libraries other than numpy that its module uses."""
    for value in list(getattr(inspect.unwrap(function), "__globals__", {}).values()):
        if inspect.isclass(value) and hasattr(value, "__dlpack__"):
            value = sys.modules.get(value.__module__.partition(".")[0])
        is_library = inspect.ismodule(value) and {"asarray", "from_dlpack"} <= vars(value).keys()
        if is_library and value.__name__ != "numpy":
            yield value.__name__
