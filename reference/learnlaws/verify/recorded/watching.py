"""Find the functions and methods that may take weights, as their modules are imported.

This runs in the user's program before its first line, so it imports the standard library only.
"""

import inspect
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, Literal

from learnlaws.verify.subject.import_hook import ImportHook
from learnlaws.verify.subject.names import may_be_weights

SPECIAL = ("__init__", "__call__")
Category = Literal["function", "static", "class", "method", "property"]
_METHODS: dict[type, Category] = {
    FunctionType: "method",
    staticmethod: "static",
    classmethod: "class",
}


@dataclass
class Watched:
    """A function to observe. Callers know it as `name`, in `owner` if that is a class.

    Otherwise `owner` is what they call: the function with its decorators.
    """

    function: FunctionType
    name: str
    owner: Any
    category: Category
    code: CodeType
    calls_left: int = 0

    @cached_property
    def signature(self) -> inspect.Signature:
        """The signature of the undecorated function."""
        return inspect.signature(self.function, follow_wrapped=False)

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        """The names of its parameters, without *args and **kwargs."""
        return _parameters(self.code)


class SourceFilter:
    """The code to check: these modules, files and folders; or else the `home` folder."""

    def __init__(self, names: Sequence[str], home: str, script: str) -> None:
        self._modules = names
        places = (Path(home, name).resolve() for name in names or ["."])
        self._places = list(filter(Path.exists, places))
        self._script = "" if names else script
        self.has = cache(self._has)

    def _has(self, module: str, file: str) -> bool:
        if module.partition(".")[0] == __name__.partition(".")[0] or not file.endswith(".py"):
            return False
        path = Path(file).resolve()
        if str(path) == self._script or path in self._places:
            return True
        for name in self._modules:
            if f"{module}.".startswith(f"{name}."):
                return not any(map(_is_test, module.removeprefix(name).split(".")))
        for folder in filter(path.is_relative_to, self._places):
            inner = path.relative_to(folder)
            is_environment = any(
                each.name.endswith("-packages") or (folder / each / "pyvenv.cfg").exists()
                for each in inner.parents[:-1]
            )
            is_standard = path.is_relative_to(Path(os.__file__).resolve().parent)
            if not (is_environment or is_standard):
                return not any(map(_is_test, inner.with_suffix("").parts))
        return False


def _is_test(name: str) -> bool:
    return name in ("test", "tests", "conftest") or name[:5] == "test_" or name[-5:] == "_test"


class Watcher(ImportHook):
    """An import hook that passes each public function that may take weights to `found`."""

    def __init__(
        self, source: SourceFilter, weight_arg: str | None, found: Callable[[Watched], None]
    ) -> None:
        super().__init__(
            lambda spec: source.has(spec.name, spec.origin or ""),
            lambda module: self.watch(vars(module)),
        )
        self._source, self._weight_arg, self._found = source, weight_arg, found
        self._seen: dict[FunctionType, Watched] = {}
        self._classes: set[type] = set()

    def start(self) -> None:
        """Install the hook, and watch the modules that are already imported."""
        sys.meta_path.insert(0, self)
        for name, module in sys.modules.copy().items():
            names = vars(module) if type(module) is ModuleType else {}
            if self._source.has(name, names.get("__file__") or ""):
                self.watch(names)

    def watch(self, names: Mapping[str, Any]) -> None:
        """Watch the functions and classes in a module's namespace."""
        is_script = names.get("__name__") == "__main__"
        for name, value in list(names.items()):
            if name.startswith("_") and not is_script:
                continue
            if issubclass(type(value), type):
                self._watch_class(value)
            elif type(value) is FunctionType:
                function = innermost(value, name)
                if self._is_source(function) and self._mentions_weights(function):
                    self._add(Watched(function, name, value, "function", function.__code__))
        for value in list(names.values()):
            self._leave_to_compiler(value)

    def _leave_to_compiler(self, value: Any) -> None:
        """Restore a function that a callable object wraps: a JIT compiler may read its bytecode."""
        if type(value) is not FunctionType and callable(value):
            wrapped = inspect.getattr_static(value, "__wrapped__", None)
            if type(wrapped) is FunctionType and (watched := self._seen.get(wrapped)):
                wrapped.__code__ = watched.code

    def _watch_class(self, cls: type) -> None:
        if cls in self._classes:
            return
        self._classes.add(cls)
        bases = (base for base in cls.__mro__ if self._is_module(base.__module__))
        methods = [each for base in bases for each in _methods(base)]
        fields = inspect.getattr_static(cls, "__dataclass_fields__", ())
        has_field = any(may_be_weights(name, self._weight_arg) for name in fields)
        is_documented = "sample_weight" in str(vars(cls).get("__doc__"))
        mentions = (self._mentions_weights(each.function) for each in methods)
        if has_field or is_documented or any(mentions):
            for each in methods:
                if self._is_source(each.function):
                    self._add(each)

    def _is_module(self, name: str) -> bool:
        names = getattr(sys.modules.get(name), "__dict__", {})
        return self._source.has(str(name), names.get("__file__") or "")

    def _is_source(self, function: FunctionType) -> bool:
        module = function.__globals__.get("__name__", "")
        return self._source.has(module, function.__code__.co_filename)

    def _mentions_weights(self, function: FunctionType) -> bool:
        """True if its parameters, names, keys or docstring mention weights, or it has **kwargs."""
        code = function.__code__
        keys = (c for c in code.co_consts if type(c) is str and len(c) < 40)
        words = (*_parameters(code), *code.co_names, *keys)
        is_named = any(may_be_weights(word, self._weight_arg) for word in words)
        passes_on = code.co_flags & inspect.CO_VARKEYWORDS and code.co_name != "__init__"
        return is_named or bool(passes_on) or "sample_weight" in str(function.__doc__)

    def _add(self, watched: Watched) -> None:
        if watched.function not in self._seen:
            self._seen[watched.function] = watched
            self._found(watched)


def _methods(cls: type) -> Iterator[Watched]:
    for name, member in list(vars(cls).items()):
        is_public = not name.startswith("_") or name in SPECIAL
        if is_public and (function := function_of(member, name)):
            yield Watched(
                function, name, cls, _METHODS.get(type(member), "property"), function.__code__
            )


def function_of(member: Any, name: str) -> FunctionType | None:
    """Return the function behind a method or a property."""
    if type(member) in (staticmethod, classmethod):
        member = member.__func__
    elif isinstance(member, property):
        member = member.fget
    elif isinstance(member, cached_property):
        member = member.func
    return innermost(member, name) if type(member) is FunctionType else None


def innermost(function: FunctionType, name: str) -> FunctionType:
    """Unwrap decorators, as long as they are plain functions."""
    inner = vars(function).get("__wrapped__")
    if inner is None and function.__code__.co_name != name:
        cells = (cell.cell_contents for cell in function.__closure__ or () if _is_filled(cell))
        inner = next((f for f in cells if type(f) is FunctionType and f.__name__ == name), None)
    if type(inner) is FunctionType and inner is not function:
        return innermost(inner, name)
    return function


def _is_filled(cell: Any) -> bool:
    return bool(cell != type(cell)())


def _parameters(code: CodeType) -> tuple[str, ...]:
    return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
