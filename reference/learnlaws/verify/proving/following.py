"""Run a call on floats or on unknowns, and record each instruction of the subject's own code.

On unknowns, each function that is entered has the globals that it names replaced until the call
ends: `float`, `np.asarray` and `math.sqrt` by their models, and a module by a proxy that does the
same for its attributes. What is not replaced meets an unknown that it cannot read.
"""

import builtins
import dis
import gc
import sys
from collections.abc import Callable, Hashable, Mapping
from contextlib import ExitStack
from functools import cache
from types import CodeType, FrameType, ModuleType
from typing import Any, NoReturn

import numpy as np

from learnlaws.symbolic.bytecode import may_test_identity
from learnlaws.symbolic.paths import Unproved
from learnlaws.symbolic.unknown import Unknown
from learnlaws.verify.proving import functions
from learnlaws.verify.proving.arrays import Float, Symbolic, as_array
from learnlaws.verify.proving.state import is_numpy, owner_of, snapshot

LONGEST_TRACE = 200_000
_ABSENT = object()
_CREATORS = ("array", "asarray", "empty", "zeros", "ones", "full", "zeros_like", "ones_like",
             "full_like", "empty_like")  # fmt: skip


class AnyFunction(Unknown):
    """Stands for every function, so code may call it, and may not ask which one it is."""

    description = "a function that it was given"

    def __init__(self, model: Callable[..., object]) -> None:
        self._model = model

    def __call__(self, *arguments: object, **options: object) -> object:
        return self._model(*arguments, **options)

    def __bool__(self) -> bool:
        return True

    def __getattr__(self, name: str) -> NoReturn:
        raise Unproved(f"the code uses `.{name}` of {self.description}")


class Trace:
    """Runs one call, and keeps its `steps`, and its `result` or its `error`."""

    def __init__(self) -> None:
        self.steps: list[tuple[str, int]] = []
        self.result: object = None
        self.error: Exception | None = None

    def run(self, code: CodeType, names: dict[str, Any], arguments: Mapping[str, object]) -> None:
        """Execute an adapter's source, which assigns `result`."""
        names.update(arguments)
        outer, collects = sys.gettrace(), gc.isenabled()
        gc.disable()  # A collection runs other libraries' code, which would pass for the subject's.
        sys._getframe().f_trace_opcodes = True  # Python 3.12 looks for this in `settrace`.
        sys.settrace(self._on_call)
        try:
            exec(code, names)
            self.result = names["result"]
        except Unproved:
            raise
        except Exception as error:
            self.error = error
        finally:
            sys.settrace(outer)
            if collects:
                gc.enable()

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        owner = owner_of(frame)
        if owner in ("subject", "numpy"):
            self._enter(frame, owner)
        if owner != "subject":
            return None
        frame.f_trace_opcodes = True
        return self._on_step

    def _enter(self, frame: FrameType, owner: str) -> None:
        """Prepare a function that is about to run."""

    def _on_step(self, frame: FrameType, event: str, argument: object) -> Any:
        if event in ("line", "opcode"):
            self.steps.append((frame.f_code.co_name, frame.f_lasti))
        if len(self.steps) > LONGEST_TRACE:
            raise Unproved(f"one call takes more than {LONGEST_TRACE:,} steps")
        return self._on_step


class SymbolicTrace(Trace):
    """A call on unknowns. It is refused if it changes any data that outlives it."""

    def __init__(self) -> None:
        super().__init__()
        self._undo = ExitStack()
        self._replaced: set[tuple[int, str]] = set()
        self._watched: dict[int, tuple[str, object, Hashable]] = {}

    def run(self, code: CodeType, names: dict[str, Any], arguments: Mapping[str, object]) -> None:
        """Execute the source with the models in place."""
        self._replaced |= {(id(names), name) for name in arguments}
        with self._undo:
            self._replace(vars(builtins), "__import__", self._importer(builtins.__import__))
            super().run(code, names, arguments)
        for name, value, before in self._watched.values():
            if snapshot(value) != before:
                raise Unproved(f"the code keeps state between calls, in {name}")

    def stand_in(self, name: str, value: Any) -> object:
        """Return what the subject's code gets in place of a global or a module's attribute."""
        if isinstance(value, ModuleType):
            return _Module(value, self.stand_in)
        if id(value) in _STAND_INS:
            return _STAND_INS[id(value)]
        if id(value) not in self._watched:
            self._watched[id(value)] = name, value, snapshot(value)
        is_function = callable(value) and not isinstance(value, type)
        return _NumpyFunction(value) if is_function and is_numpy(value) else value

    def _enter(self, frame: FrameType, owner: str) -> None:
        namespace = frame.f_globals
        if may_test_identity(frame.f_code) and AnyFunction in map(type, frame.f_locals.values()):
            raise Unproved(f"the code may test the identity of {AnyFunction.description}")
        for operation, name in _globals_named(frame.f_code):
            if operation in ("STORE_GLOBAL", "DELETE_GLOBAL") and owner == "subject":
                raise Unproved(f"the code keeps state between calls, in {name}")
            if (id(namespace), name) in self._replaced:
                continue
            self._replaced.add((id(namespace), name))
            value = namespace.get(name, frame.f_builtins.get(name, _ABSENT))
            if value is not _ABSENT:
                other = (self.stand_in if owner == "subject" else _within_numpy)(name, value)
                if other is not value:
                    self._replace(namespace, name, other)

    def _replace(self, namespace: dict[str, Any], name: str, value: object) -> None:
        if name in namespace:
            self._undo.callback(namespace.__setitem__, name, namespace[name])
        else:
            self._undo.callback(namespace.pop, name)
        namespace[name] = value

    def _importer(self, original: Callable[..., Any]) -> Callable[..., Any]:
        def imported(name: str, *arguments: Any, **options: Any) -> Any:
            caller, tracer = sys._getframe(1), sys.gettrace()
            sys.settrace(None)  # A module that is loaded now must not get the models for good.
            try:
                module = original(name, *arguments, **options)
            finally:
                sys.settrace(tracer)
            is_statement = caller.f_code.co_code[caller.f_lasti] == dis.opmap["IMPORT_NAME"]
            is_followed = tracer and is_statement and owner_of(caller) == "subject"
            return self.stand_in(name, module) if is_followed else module

        return imported


@cache
def _globals_named(code: CodeType) -> list[tuple[str, str]]:
    named = ("LOAD_GLOBAL", "LOAD_NAME", "STORE_GLOBAL", "DELETE_GLOBAL")
    return [
        (each.opname, each.argval) for each in dis.get_instructions(code) if each.opname in named
    ]


def _within_numpy(name: str, value: object) -> object:
    if isinstance(value, ModuleType):
        return _Module(value, _within_numpy) if value.__name__.startswith("numpy") else value
    return _CONVERTERS.get(id(value), value)


class _Module:
    def __init__(self, module: ModuleType, stand_in: Callable[[str, object], object]) -> None:
        object.__setattr__(self, "parts", (module, stand_in))

    def __getattribute__(self, name: str) -> object:
        module, stand_in = object.__getattribute__(self, "parts")
        return stand_in(f"{module.__name__}.{name}", getattr(module, name))

    def __setattr__(self, name: str, value: object) -> None:
        raise Unproved(f"the code keeps state between calls, in {name}")


class _NumpyFunction:
    """Shows numpy the unknowns within a list. A new array of floats can then take unknowns."""

    def __init__(self, function: Any) -> None:
        self._function = function

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        given = [_listed(each) for each in arguments]
        function = _CONVERTERS.get(id(self._function), self._function)
        result = function(*given, **{name: _listed(each) for name, each in options.items()})
        name = getattr(self._function, "__name__", "")
        if name not in _CREATORS or type(result) is not np.ndarray or result.dtype != float:
            return result
        if result.base is not None or any(result is each for each in (*given, *options.values())):
            return result
        return functions.as_unknowns(np.full_like(result, np.nan) if "empty" in name else result)

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._function, name)
        return _NumpyFunction(found) if callable(found) else found


def _listed(argument: Any) -> Any:
    is_flat = type(argument) in (list, tuple) and any(isinstance(x, Float) for x in argument)
    return as_array(argument) if is_flat and not any(map(np.ndim, argument)) else argument


class _Type(type):
    """The class of a stand-in for a type, which differs from it only when it is called."""

    real: type
    model: Callable[..., object]

    def __call__(cls, *arguments: object) -> object:
        return cls.model(*arguments)

    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, cls.real)

    def __subclasscheck__(cls, subclass: type) -> bool:
        return issubclass(getattr(subclass, "real", subclass), cls.real)


def _type_of(value: object) -> object:
    kind = value.__class__ if isinstance(value, Symbolic) else type(value)
    return _STAND_INS.get(id(kind), kind)


def _type(real: type, model: Callable[..., object]) -> _Type:
    # numpy takes any object with a `dtype` for that dtype.
    return _Type(real.__name__, (), {"real": real, "model": model, "dtype": np.dtype(real)})


_CONVERTERS = {id(function): model for function, model in functions.CONVERTERS.items()}
_STAND_INS: dict[int, object] = {
    id(float): _type(float, functions.to_float),
    id(np.float64): _type(np.float64, functions.to_float64),
    id(type): _type(type, _type_of),
    **{id(function): model for function, model in functions.MATH.items()},
}
