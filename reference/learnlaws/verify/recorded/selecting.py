"""Select a diverse few of each function's calls, and save them as the program runs.

This runs in the user's program, and imports nothing heavy until there is a call to save.
"""

import inspect
import os
import pickle
import threading
import weakref
from collections import Counter, OrderedDict, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count, islice
from pathlib import Path
from time import perf_counter
from typing import Any

from learnlaws.verify.recorded import probes
from learnlaws.verify.recorded.watching import Watched, function_of
from learnlaws.verify.subject.names import TAKE_DATA, may_be_weights

MOST_CALLS = 6
"""The weighted calls to keep of one function. Two unweighted ones may be kept as well."""
MAX_RECORDED_BYTES = 2**30
MOST_UNWEIGHTED, MOST_ATTEMPTS, MOST_READERS, MOST_OBJECTS = 2, 40, 4, 64
CALLS_A_ROUND, MOST_OVERHEAD = 300, 0.03
"""A function's instrumentation is removed if observing it costs too much.

That is checked after each round of calls of which none was kept. The overhead is a fraction of the
program's time.
"""
_NOTHING = nullcontext()


@dataclass
class _History:
    """One object's constructor call, and the saved call that gave it its data."""

    reference: Callable[[], object]
    built: tuple[Watched, dict[str, object]] | None = None
    has_data: bool = False
    file: str = ""
    readers: set[str] = field(default_factory=set)


class _Thread(threading.local):
    def __init__(self) -> None:
        self.is_busy = False
        self.objects: set[int] = set()


@dataclass
class _Call:
    """A call under way, on the object with this `id`. One that raises is not saved."""

    objects: set[int]
    id: int
    save: Callable[[], None] | None

    def __enter__(self) -> None:
        self.objects.add(self.id)

    def __exit__(self, raised: object, *details: object) -> None:
        self.objects.discard(self.id)
        if self.save and not raised:
            with suppress(OSError):
                self.save()


class Recorder:
    """Saves calls to a folder.

    Each file is a pickle of a Recording, of a later call on the same object, or of a function's
    name and why its call could not be copied.
    """

    def __init__(self, folder: Path, weight_arg: str | None) -> None:
        self._folder, self._weight_arg = folder, weight_arg
        self._thread, self._numbers, self._bytes = _Thread(), count(), 0
        self._started, self._spent = perf_counter(), 0.0
        self._objects: OrderedDict[int, _History] = OrderedDict()
        self._features: dict[object, set[object]] = defaultdict(set)
        self._kept: Counter[object] = Counter()
        self._attempts: Counter[object] = Counter()

    def attach(self, watched: Watched) -> None:
        """Start observing a function's calls."""
        watched.calls_left = CALLS_A_ROUND
        probes.attach(watched.function, partial(self._observe, watched))

    def _observe(self, watched: Watched, values: dict[str, object]) -> AbstractContextManager[None]:
        thread, started = self._thread, perf_counter()
        if thread.is_busy:
            return _NOTHING
        watched.calls_left -= 1
        if watched.calls_left <= 0:
            watched.calls_left = CALLS_A_ROUND
            if self._spent > MOST_OVERHEAD * (started - self._started):
                watched.function.__code__ = watched.code
        receiver, save = watched.owner, None
        if watched.category not in ("function", "static"):
            receiver = values.pop(watched.parameters[0]) if watched.parameters else None
        is_object = watched.category in ("method", "property")
        is_inner = id(receiver) in thread.objects  # The object is inside another of its methods.
        thread.is_busy = True
        try:
            save = None if is_inner else self._consider(watched, receiver, values)
        except Exception:  # Nothing of ours may reach the program.
            pass
        finally:
            thread.is_busy = False
        self._spent += 0 if save else perf_counter() - started
        if is_inner or not (is_object or save):
            return _NOTHING
        return _Call(thread.objects, id(receiver) if is_object else 0, save)

    def _consider(
        self, watched: Watched, receiver: Any, values: dict[str, object]
    ) -> Callable[[], None] | None:
        """Return what to save once the call has returned, if anything."""
        given, history = _spread(watched, values), None
        has_own = self._has_weights(given)
        if watched.category in ("method", "property"):
            member = inspect.getattr_static(type(receiver), watched.name, None)
            if function_of(member, watched.name) is not watched.function:
                return None  # A subclass, which we do not watch, has a method of its own.
            history = self._history(receiver)
            if watched.name == "__init__":
                history.built = watched, values
                return None
            if history.has_data and not has_own and watched.name not in TAKE_DATA:
                return self._reader(watched, history, values)
            history.has_data, history.file = has_own or watched.name in TAKE_DATA, ""
            built = _spread(*history.built) if history.built else _attributes(receiver)
            given = {**built, **given}
        is_weighted = has_own or (history is not None and self._has_weights(given))
        if not is_weighted and not any(may_be_weights(n, self._weight_arg) for n in values):
            return None
        subject = type(receiver) if history else receiver, watched.name, is_weighted
        most = MOST_CALLS if is_weighted else MOST_UNWEIGHTED
        if self._kept[subject] >= most or self._attempts[subject] >= MOST_ATTEMPTS:
            return None
        features = {feature for item in given.items() for feature in _features(*item)}
        if features <= self._features[subject]:
            return None
        self._attempts[subject] += 1
        if not (data := self._copy(watched, receiver, values, history)):
            return None

        def save() -> None:
            self._kept[subject] += 1
            self._features[subject] |= features
            watched.calls_left = CALLS_A_ROUND
            self._write(file := f"{os.getpid()}-{next(self._numbers):06}", data)
            if history:
                history.file, history.readers = file, set()

        return save

    def _copy(
        self, watched: Watched, receiver: Any, values: dict[str, object], history: _History | None
    ) -> bytes | None:
        from learnlaws.verify.recorded.capturing import as_passed, captured
        from learnlaws.verify.recorded.describing import Unrecordable
        from learnlaws.verify.recorded.objects import module_name, name_of

        owner = type(receiver) if history else receiver
        name = name_of(owner) or f"{module_name(watched.function.__module__)}:{watched.name}"
        is_script = watched.function.__globals__["__name__"] == "__main__"
        is_private = ":_" in name or "._" in name or (history and "<" in owner.__qualname__)
        if is_private and not is_script:
            return None  # A private function's contract is known only to its package.
        method = "" if watched.category == "function" else watched.name
        name += f".{method}" * bool(method)
        built = (
            history and history.built and as_passed(history.built[0].signature, history.built[1])
        )
        try:
            arguments = _as_read(watched, as_passed(watched.signature, values))
            return pickle.dumps(captured(name, receiver, method, arguments, built or None))
        except Unrecordable as error:
            return pickle.dumps((name, f"its call {error}"))
        except Exception as error:
            return pickle.dumps((name, f"its call could not be copied: {error!r}"))

    def _reader(
        self, watched: Watched, history: _History, values: dict[str, object]
    ) -> Callable[[], None] | None:
        """Save a later call on the object, which shows how its answer is read."""
        is_full = len(history.readers) >= MOST_READERS
        if not history.file or watched.name in history.readers or is_full:
            return None
        from learnlaws.verify.recorded.capturing import as_passed
        from learnlaws.verify.recorded.describing import described

        history.readers.add(watched.name)
        arguments = _as_read(watched, as_passed(watched.signature, values))
        reader = described(lambda describer: describer.method(watched.name, arguments))
        return partial(self._write, f"{history.file}.{watched.name}", pickle.dumps(reader))

    def _history(self, receiver: object) -> _History:
        key, objects = id(receiver), self._objects
        if key not in objects or objects[key].reference() is not receiver:
            try:
                objects[key] = _History(weakref.ref(receiver, lambda _: objects.pop(key, None)))
            except TypeError:  # It has slots, so it lives until later ones push it out.
                objects[key] = _History(lambda: receiver)
            if len(objects) > MOST_OBJECTS:
                objects.popitem(last=False)
        objects.move_to_end(key)
        return objects[key]

    def _has_weights(self, given: Mapping[str, object]) -> bool:
        """True if a parameter, dictionary key, column or field is named like weights."""
        for name, value in given.items():
            if value is None or isinstance(value, int | float):
                continue
            keys = value if isinstance(value, dict) else _field_names(value)
            if hasattr(type(value), "columns"):
                keys = getattr(value, "columns", ()) if hasattr(type(value), "shape") else ()
            words = (key for key in islice(keys, 200) if type(key) is str)
            if any(may_be_weights(word, self._weight_arg) for word in (name, *words)):
                return True
        return False

    def _write(self, file: str, data: bytes) -> None:
        self._bytes += len(data)
        if self._bytes <= MAX_RECORDED_BYTES:
            (partly := self._folder / f"{file}.part").write_bytes(data)
            partly.replace(self._folder / f"{file}.pickle")


def _field_names(value: object) -> Iterable[str]:
    """Return the field names of a dataclass or a named tuple."""
    cls = type(value)
    names = getattr(cls, "__dataclass_fields__", None) or getattr(cls, "_fields", ())
    return names if isinstance(names, dict | tuple) else ()


def _attributes(value: object) -> Mapping[str, object]:
    fields = {name: getattr(value, name) for name in _field_names(value)}
    return fields or getattr(value, "__dict__", {})


def _as_read(watched: Watched, arguments: tuple[Any, int]) -> tuple[Any, int]:
    """Mark a property as read, not called."""
    return ({}, -1) if watched.category == "property" else arguments


def _spread(watched: Watched, values: dict[str, Any]) -> dict[str, object]:
    """Merge **kwargs into the named arguments."""
    if not watched.code.co_flags & inspect.CO_VARKEYWORDS:
        return values
    *named, (_, keywords) = values.items()
    return {**dict(named), **keywords}


def _features(name: str, value: Any) -> Iterator[object]:
    """Yield what distinguishes a call: its options, and the types and rough sizes of its data."""
    yield name, type(value)
    if isinstance(value, str | bool):
        yield name, value
    elif inspect.isroutine(value):
        yield name, getattr(value, "__qualname__", "")
    elif hasattr(type(value), "shape") or isinstance(value, list | tuple):
        shape = value.shape if hasattr(type(value), "shape") else (len(value),)
        yield name, len(shape), str(getattr(value, "dtype", ""))
        yield "rows", sum(shape[0] >= rows for rows in (8, 100)) if len(shape) else 0
