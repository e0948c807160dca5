"""Find the public subjects of a package, a module or a file. This runs in the worker process."""

import inspect
import pkgutil
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from operator import attrgetter
from types import ModuleType, SimpleNamespace
from typing import Any

from learnlaws.verify.subject.inspection import PROTOCOLS
from learnlaws.verify.subject.loading import module_at
from learnlaws.verify.subject.names import is_like_weights
from learnlaws.verify.subject.places import with_place
from learnlaws.verify.subject.signature import WEIGHT_KEYWORDS
from learnlaws.verify.subject.target import CannotVerify

NOT_PUBLIC = re.compile(r"_.*|tests?|test_.*|.*_tests?|testing|conftest|setup|examples|benchmarks")
CLASS_WEIGHTS = "class_weight", "class_weights"


def discover(place: str, weight_arg: str | None = None) -> list[dict[str, str] | list[str]]:
    """Return two things: names to verify, and the names whose docstrings have examples.

    The first maps each subject's shortest name to "", and each module that fails to load to why.
    """
    failures: dict[str, str] = {}
    found: dict[int, list[tuple[int, bool, int, str]]] = {}
    with_examples = set()
    modules = list(_modules(place, failures))
    for where, module in modules:
        for name, value in _public(module, modules[0][1]):
            if _takes_weights(value, weight_arg):
                is_alias = name != getattr(value, "__name__", name)
                rank = where.count("."), is_alias, len(where + name), f"{where}:{name}"
                found.setdefault(id(value), []).append(rank)
                with_examples |= {rank[-1] for doc in docstrings(value) if ">>>" in doc}
    subjects = dict.fromkeys(sorted(min(names)[-1] for names in found.values()), "")
    return [subjects | failures, sorted(with_examples)]


def named(place: str, names: Iterable[str]) -> dict[str, int]:
    """Return those of these names that a module defines, with their numbers of required arguments.

    A name may be that of a method, such as "NaiveBayes.flags".
    """
    module = module_at(place)
    public, found = SimpleNamespace(**dict(_public(module, module))), {}
    for name in names:
        with suppress(AttributeError, TypeError, ValueError):
            parameters = inspect.signature(attrgetter(name)(public)).parameters.values()
            found[name] = sum(parameter.default is parameter.empty for parameter in parameters)
    return found


def docstrings(subject: object) -> list[str]:
    """Return the docstrings of a subject and of its methods."""
    members = vars(subject).values() if inspect.isclass(subject) else ()
    return [inspect.getdoc(each) or "" for each in (subject, *filter(inspect.isfunction, members))]


def _modules(place: str, failures: dict[str, str]) -> Iterator[tuple[str, ModuleType]]:
    try:
        module = module_at(place)
    except BaseException as error:
        failures[place] = str(error) if isinstance(error, CannotVerify) else with_place(error)
        return
    yield place, module
    folders = [] if place.endswith(".py") else vars(module).get("__path__", [])
    for each in pkgutil.iter_modules(folders):
        if each.name.isidentifier() and not NOT_PUBLIC.fullmatch(each.name):
            yield from _modules(f"{place}.{each.name}", failures)


def _public(module: ModuleType, root: ModuleType) -> Iterator[tuple[str, object]]:
    """Yield what `__all__` lists, or else the public names that the package itself defines."""
    listed = vars(module).get("__all__")
    is_package = "__path__" in vars(module)
    home = module.__name__.partition(".")[0] if is_package else root.__name__
    for name in dir(module) if listed is None else listed:
        with suppress(Exception):  # A lazy attribute may need a package that is missing.
            value = getattr(module, name)
            origin = getattr(value, "func", value).__module__
            is_own = listed is not None or f"{origin}.".startswith((f"{home}.", f"_{home}."))
            if is_own and not name.startswith("_"):
                yield name, value


def _takes_weights(value: Any, weight_arg: str | None) -> bool:
    if not callable(value) or inspect.isabstract(value):
        return False
    names = ("__init__", *PROTOCOLS, "__call__", "forward") if inspect.isclass(value) else ()
    methods = [getattr(value, name, None) for name in names]
    for function in filter(callable, (value, *methods)):
        with suppress(TypeError, ValueError):  # Compiled code need not publish a signature.
            parameters = inspect.signature(function).parameters.values()
            if any(p.name == weight_arg if weight_arg else _is_weights(p) for p in parameters):
                return True
    return False


def _is_weights(parameter: inspect.Parameter) -> bool:
    """True if it may hold weights. A string default marks an option, as in `weights="uniform"`."""
    name, default = parameter.name, parameter.default
    if name in CLASS_WEIGHTS:
        return True
    if name in WEIGHT_KEYWORDS:
        return not isinstance(default, str | bool)
    return is_like_weights(name) and (default is None or default is parameter.empty)
