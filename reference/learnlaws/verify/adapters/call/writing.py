"""Write a recorded call as source: on the worker's copy of its data, or on literals."""

import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.machinery import PathFinder
from keyword import iskeyword
from random import Random

import numpy as np

from learnlaws.laws.cases.rows import DataForm
from learnlaws.verify.adapters import source
from learnlaws.verify.adapters.call.layout import ROW, Layout
from learnlaws.verify.adapters.source import Script, Spelling, cells_source
from learnlaws.verify.recorded.recording import SMALL_STRETCH, Recording
from learnlaws.verify.recorded.values import (
    ALIASES,
    ATTRIBUTE,
    CONTAINERS,
    MAIN,
    RAGGED,
    SELF,
    Key,
    Path,
    Value,
    literal,
)

WATCHED = "watched"
"""A request key: keep the arguments in `given`, to see whether the call mutates them."""
_DTYPES = {DataForm.BOOLEAN: "bool", DataForm.INTEGER: "int64", DataForm.FLOAT32: "float32"}
_OUR_NAMES = ("answers", "given", "model", "result", "seed", "random", *ALIASES.values())


@dataclass
class Writer:
    """Writes one call. `settings` has the source of replaced or added arguments, such as seeds."""

    recording: Recording
    layout: Layout
    spelt: Spelling
    settings: Mapping[Path, str]

    def __post_init__(self) -> None:
        self._request = self.spelt.request
        self._in_worker = is_for_worker(self.spelt)

    def script(self) -> Script:
        """Return the script. Its result is the method's, or a dictionary of the reading calls."""
        call, steps = self._call(), [f"import {module}" for module in self._modules()]
        receiver, main = self._written((SELF,), call[(SELF,)]), call[(MAIN,)]
        readers = self.layout.readers
        if readers or call[(SELF,)].kind != "object":
            steps, receiver = [*steps, f"model = {receiver}"], "model"
        given = {}
        if WATCHED in self._request:
            given = {k: self._written((MAIN, k), v) for k, v in main.parts.items() if v.arrays()}
            steps.append(f"given = {{{', '.join(f'{k!r}: {v}' for k, v in given.items())}}}")
            steps += ["before = copy.deepcopy(given)"] * self._in_worker
        result = self._method(receiver, (MAIN,), main, {k: f"given[{k!r}]" for k in given})
        if WATCHED in self._request:
            both = "{'before': before, 'after': given}"
            return Script(
                both if self._in_worker else f"given[{self._request[WATCHED]!r}]", [*steps, result]
            )
        if not readers:
            return Script(result, steps)
        read = {str(key): self._method("model", (key,), call[(key,)], {}) for key in readers}
        parts = ", ".join(f"{key!r}: {each}" for key, each in read.items())
        steps.append(f"model = {result}" if self.layout.chained else result)
        return Script(f"{{{parts}}}", steps, read)

    def _call(self) -> Value:
        layout, call = self.layout, self.layout.call
        if layout.optional and "weights" not in self._request:
            # A column that no argument names any more could be taken for a feature.
            places = (layout.weights[:n] for n in range(len(layout.weights), 2, -1))
            column = next((p for p in places if call[p[:-1]].kind in ("dict", "records")), ())
            call = call.replaced(column, None).replaced(layout.optional, literal(None))
        if self._request.get("form") == DataForm.PANDAS:
            size = len(self._request[ROW])
            index = literal(Random(size).sample(range(size), size)[:: -1 if size == 2 else 1])
            for path in indexable(layout):
                if path != layout.optional or "weights" in self._request:
                    call = call.replaced(path, call[path].with_parts({"index": index}))
        return call

    def _modules(self) -> list[str]:
        names = (value.name for _, value in self.layout.call.walk() if value.is_container)
        modules = dict.fromkeys(name.partition(":")[0] for name in names)
        return [f"{m} as {ALIASES[m]}" if m in ALIASES else m for m in modules if m != "numpy.ma"]

    def _method(self, owner: str, path: Path, value: Value, given: Mapping[Key, str]) -> str:
        function = f"{owner}.{value.name}" if value.name not in ("", "__call__") else owner
        if value.positional == ATTRIBUTE:
            return function
        parts = {
            key: given.get(key) or self._written((*path, key), part)
            for key, part in value.parts.items()
        }
        parts |= {place[-1]: text for place, text in self.settings.items() if place[:-1] == path}
        keys = list(parts)
        named = {str(key): parts[key] for key in keys[value.positional :]}
        if path == self.layout.optional[:-1] and self._is_left_out(path):
            named.pop(str(self.layout.optional[-1]), None)
        return source.call(function, *(parts[key] for key in keys[: value.positional]), **named)

    def _is_left_out(self, path: Path) -> bool:
        """True if the weights are None, and None is their default."""
        defaults = self.recording.defaults.get(str(path[0]), {}) if len(path) == 1 else {}
        is_usual = defaults.get(str(self.layout.optional[-1])) is None
        return is_usual and "weights" not in self._request

    def _written(self, path: Path, value: Value) -> str:
        if value.kind == "literal":
            return cells_source(value.content)
        if path == self.layout.weights:
            return self._weights(value)
        if value.kind == "array":
            return self._array(path, value)
        if value.kind == "object":
            return self._object(value)
        if value.kind == "call":
            function = CONTAINERS.get(value.name) or self._object(value)
            called = Value("method", None, "", value.parts, value.positional)
            return self._method(function, path, called, {})
        parts = {key: self._written((*path, key), part) for key, part in value.parts.items()}
        if value.kind in ("list", "tuple"):
            items = ", ".join(parts.values())
            return f"[{items}]" if value.kind == "list" else f"({items}{',' * (len(parts) == 1)})"
        if value.kind == "records":
            return (
                f"[dict(zip({list(parts)!r}, each)) for each in zip({', '.join(parts.values())})]"
            )
        entries = f"{{{', '.join(f'{cells_source(key)}: {part}' for key, part in parts.items())}}}"
        if value.kind == "state":
            blank = f"object.__new__({self._object(value)})"
            return f"(lambda new: vars(new).update({entries}) or new)({blank})"
        return entries

    def _object(self, value: Value) -> str:
        return f"subject.load({value.id})" if self._in_worker else variable(value)

    def _array(self, path: Path, value: Value) -> str:
        is_query = path in self.layout.queries
        axes = (0,) if is_query else tuple(self.layout.axes.get(path, ()))
        field = "queries" if is_query else ROW
        has_rows = path in self.layout.axes
        if self._in_worker:
            # A far smaller step changes a double's rounding, and moves no row across a threshold.
            is_fine = value.cells.dtype != "float32" and not self.layout.is_model
            is_fine &= abs(self._request["stretch"] - 1) < SMALL_STRETCH
            stretch = "1" if not has_rows else "1 + (stretch - 1) / 1e4" if is_fine else "stretch"
            cells = f"subject.cells({value.id}, {value.substitute!r}, {axes}, {field}, {stretch})"
            return _as_given(cells, value.name)
        given = self._request[field], self._request["stretch"] if has_rows else 1
        array = self.recording.cells(value.id, value.substitute, axes, *given)
        return _array_source(array, value.name)

    def _weights(self, value: Value) -> str:
        """Write the weights in the program's dtype and shape, broadcast along each row."""
        layout, rows = self.layout, self._request[ROW]
        weights = self._request.get("weights") or [1.0] * len(rows)
        is_float32 = value.kind == "array" and value.cells.dtype == "float32"
        dtype = "int64" if isinstance(weights[0], int) else "float32" if is_float32 else "float64"
        dtype = _DTYPES.get(self._request.get("form", ""), dtype)
        if layout.labels:
            given = {layout.class_of[row]: w for row, w in zip(rows, weights, strict=True)}
            costs = {label: float(given.get(label, layout.absent)) for label in layout.classes}
            if value.kind == "dict":
                return repr(costs)
            array = np.array([*costs.values()], dtype).reshape(value.cells.shape)
            return _array_source(array, value.name)
        [axis], shape = layout.axes[layout.weights], list(value.cells.shape)
        shape[axis], thin = len(rows), [-1 if n == axis else 1 for n in range(len(shape))]
        if not self._in_worker:
            array = np.broadcast_to(np.reshape(weights, thin), shape).astype(dtype)
            return _array_source(array, value.name)
        given_weights = "weights" if "weights" in self._request else f"np.ones(len({ROW}))"
        spread = f"np.broadcast_to({given_weights}.reshape({thin}), {shape}).astype({dtype!r}, 'C')"
        return _as_given(spread, value.name)


def is_for_worker(spelt: Spelling) -> bool:
    """True if the fields are variables, as in the worker, and not a reproducer's literals."""
    return spelt.fields[ROW] == ROW


def indexable(layout: Layout) -> list[Path]:
    """Return the pandas objects that have rows, and whose index does not matter."""
    return [
        path
        for path, value in layout.call.walk()
        if value.name in ("pandas:Series", "pandas:DataFrame") and "index" not in value.parts
        if value.arrays(path).keys() & layout.axes.keys()
    ]


def _as_given(array: str, name: str) -> str:
    if name in RAGGED:
        return f"subject.ragged({array}, {name!r})"
    if name in ("list", "tuple"):
        return f"{array}.tolist()" if name == "list" else f"tuple({array}.tolist())"
    return f"{array}.astype({name!r})" if name else array


def _array_source(array: np.ndarray, name: str) -> str:
    """Write an array as a literal, in the container that the program used.

    >>> _array_source(np.float32([0.1, np.nan]), ""), _array_source(np.ones(2), "list")
    ("np.array([0.1, np.nan], 'float32')", '[1.0, 1.0]')
    """
    if name in RAGGED:
        rows = Recording.ragged(array, name)
        sources = (cells_source(r) if name == "lists" else _array_source(r, "") for r in rows)
        return f"[{', '.join(sources)}]"
    is_float32 = array.dtype == "float32"  # Its shortest digits read back as the same number.
    cells = (array.astype(str).astype(float) if is_float32 else array).tolist()
    if name in ("list", "tuple"):
        return cells_source(cells) if name == "list" else f"tuple({cells_source(cells)})"
    is_usual = array.dtype.kind == "U" or array.dtype in ("float64", "int64", "bool")
    dtype = "" if is_usual and not name else f", {name or array.dtype.name!r}"
    return f"np.array({cells_source(cells)}{dtype})"


def variable(value: Value) -> str:
    """Return the name that a reproducer uses for a function, a class or an opaque object."""
    if value.name.startswith("<"):
        return "the_" + re.sub(r"\W", "", value.name)
    name = value.name.rpartition(":")[2]
    return f"their_{name}" if name.partition(".")[0] in _OUR_NAMES else name


def preamble(recording: Recording, call: Value, settings: Sequence[str]) -> str:
    """Return a reproducer's lines that import the user's code, followed by `settings`."""
    values = (v for _, v in call.walk() if v.kind in ("object", "call", "state"))
    lines = (line for v in values if not v.is_container for line in _importing(recording, v))
    folders_first = sorted(dict.fromkeys(lines), key=lambda line: "sys.path" not in line)
    return "\n".join(["import numpy as np", *folders_first, *settings])


def _importing(recording: Recording, value: Value) -> Iterator[str]:
    module, _, name = value.name.rpartition(":")
    first, called = name.partition(".")[0], variable(value).partition(".")[0]
    if not module:
        yield f"{called} = ...  # the {value.name[1:-1]} that the program used"
        return
    if module.endswith(".py"):
        yield f"import runpy; {called} = runpy.run_path({module!r})[{first!r}]"
        return
    package, usual = module.partition(".")[0], [os.getcwd(), *sys.path[1:]]
    if not PathFinder.find_spec(package, usual):
        for folder in [f for f in recording.path if PathFinder.find_spec(package, [f])][:1]:
            yield f"import sys; sys.path.insert(0, {os.path.relpath(folder)!r})"
    if all(part.isidentifier() and not iskeyword(part) for part in module.split(".")):
        yield f"from {module} import {first}" + f" as {called}" * (called != first)
    else:
        yield f"import importlib; {called} = importlib.import_module({module!r}).{first}"
