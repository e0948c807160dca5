"""Copy the arguments of a call into values. This runs in the process that makes the call."""

import dataclasses
import inspect
import io
import json
import sys
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from contextlib import suppress
from typing import Any, TypeVar

import cloudpickle
import numpy as np

from learnlaws.verify.recorded.objects import (
    SCALARS,
    CallArguments,
    attributes_of,
    defaults_of,
    fields_of,
    name_of,
    parameters_of,
)
from learnlaws.verify.recorded.values import Key, Value, container, literal

MAX_ROWS = 200_000
MAX_CELLS = 2_000_000
MAX_PICKLE_BYTES = 20 * 2**20
DEEPEST, DEEPEST_STATE, MOST_PARTS, MOST_CATEGORIES = 8, 2, 200, 20
FEW_ARGUMENTS = 3
"""Up to this many arrays in a list are more likely separate arguments than rows."""

_LOCKS: dict[type, object] = {
    type(new_lock()): new_lock for new_lock in (threading.Lock, threading.RLock)
}

T = TypeVar("T")


class Unrecordable(Exception):
    """A call cannot be copied. The message completes the sentence "The call ..."."""


class _TooLarge(Exception):
    pass


def described(describe: Callable[["Describer"], T]) -> T:
    """Run `describe`, subsampling long data to evenly spaced rows until it fits the limit."""
    for rows in MAX_ROWS, 50_000, 10_000, 2000, 200, 20:
        with suppress(_TooLarge):
            return describe(Describer(rows))
    raise Unrecordable(f"has over {MAX_CELLS:,} cells in 20 rows")


class Describer:
    """Copies live objects into a tree of `Value`s, within limits on rows, cells and depth."""

    def __init__(self, most_rows: int) -> None:
        self._most_rows = most_rows
        self._cells = self._depth = 0
        self.subsampled_from = 0

    def receiver(self, value: object, built: CallArguments | None) -> Value:
        """Copy the object that a method is called on: its data, or else its constructor call."""
        if data := self._data(value):
            return data
        if inspect.isclass(value) or inspect.isroutine(value):
            return self.pickled(value)
        arguments = parameters_of(value) or built or fields_of(value) or attributes_of(value)
        return self.built(type(value), arguments) if arguments else self.with_state(value)

    def built(self, cls: type, arguments: CallArguments) -> Value:
        """Copy a constructor call."""
        made, (given, positional) = self.pickled(cls), arguments
        return Value("call", made.content, made.name, self._parts(given), positional)

    def method(self, name: str, arguments: CallArguments) -> Value:
        """Copy a method call."""
        given, positional = arguments
        return Value("method", name=name, parts=self._parts(given), positional=positional)

    def value(self, value: object) -> Value:
        """Copy any argument: as a literal, data, a constructor call, attributes or a pickle."""
        value = _key(value)
        if type(value) in SCALARS:
            return literal(value)
        if self._depth >= DEEPEST:
            return self.pickled(value)
        self._depth += 1
        try:
            other = self.with_state if self._depth <= DEEPEST_STATE else self.pickled
            return self._data(value) or self._rebuilt(value) or other(value)
        finally:
            self._depth -= 1

    def with_state(self, value: Any) -> Value:
        """Copy an object's current attributes, or pickle it if it customises pickling."""
        cls: Any = type(value)
        hooks = "__getstate__", "__setstate__", "__reduce__", "__reduce_ex__", "__slots__"
        is_plain = not any(vars(base).get(hook) for base in cls.__mro__[:-1] for hook in hooks)
        if not is_plain or cls.__new__ is not object.__new__ or not hasattr(value, "__dict__"):
            return self.pickled(value)
        if not vars(value) and not defaults_of(cls):
            return self.built(cls, ({}, 0))
        return dataclasses.replace(self.pickled(cls), kind="state", parts=self._parts(vars(value)))

    def pickled(self, value: Any) -> Value:
        """Copy an opaque object. Raises Unrecordable."""
        name = name_of(value) or f"<{type(value).__name__}>"
        try:
            _Pickler(file := _LimitedFile()).dump(value)
        except Exception as error:
            raise Unrecordable(f"holds {name}, which cannot be copied: {error}") from None
        length = 0
        with suppress(Exception):
            if not isinstance(value, Set):  # A set has no order, so no entry for each row.
                length = int(value.shape[0] if hasattr(value, "shape") else len(value))
        return Value("object", file.getvalue(), name, length=length)

    def _parts(self, parts: Mapping[Any, object]) -> dict[Key, Value]:
        return {_key(key): self.value(part) for key, part in parts.items()}

    def _rebuilt(self, value: object) -> Value | None:
        """Copy a constructor call, unless the object is fitted and so has more state."""
        is_fitted = any(name.endswith("_") for name in getattr(value, "__dict__", ()))
        if inspect.isclass(value) or is_fitted:
            return None
        arguments = parameters_of(value) or fields_of(value)
        return self.built(type(value), arguments) if arguments else None

    def _data(self, value: Any) -> Value | None:
        if type(value) in (list, tuple, range):
            return self._sequence(self._subsampled(list(value) if type(value) is range else value))
        if isinstance(value, dict) and type(value).__module__ in ("builtins", "collections"):
            is_plain = len(value) <= MOST_PARTS and all(type(_key(k)) in SCALARS for k in value)
            return Value("dict", parts=self._parts(value)) if is_plain else None
        if isinstance(value, np.ma.MaskedArray):
            data, mask = self._array(value.data), self._array(np.ma.getmaskarray(value))
            return data and mask and container("numpy.ma:masked_array", data, mask)
        if type(value) in (np.ndarray, np.memmap):
            return self._array(value)
        readers = {
            ("pandas", "DataFrame"): self._pandas_frame,
            ("pandas", "Series"): self._pandas_series,
            ("pandas", "Index"): self._pandas_index,
            ("pandas", "Categorical"): self._pandas_cells,
            ("polars", "DataFrame"): self._polars_frame,
            ("polars", "Series"): self._polars_series,
            ("xarray", "DataArray"): self._data_array,
            ("xarray", "Dataset"): self._dataset,
            ("torch", "Tensor"): self._tensor,
            ("scipy.sparse", "spmatrix"): self._sparse,
            ("scipy.sparse", "sparray"): self._sparse,
        }
        for (module, name), read in readers.items():
            if isinstance(value, getattr(sys.modules.get(module), name, ())):
                with suppress(_NotPlain):
                    return read(value)
        return None

    def _step(self, rows: int) -> int:
        if rows > self._most_rows:
            self.subsampled_from = max(self.subsampled_from, rows)
        return -(-rows // self._most_rows) or 1

    def _subsampled(self, value: Any, *, by: int | None = None) -> Any:
        step = self._step(len(value) if by is None else by)
        by_position: Any = getattr(value, "iloc", value)
        return by_position[::step] if step > 1 else value

    def _check_capacity(self, rows: int, width: int = 1) -> None:
        if self._cells + rows // self._step(rows) * width > MAX_CELLS:
            raise _TooLarge

    def _count(self, cells: int) -> None:
        self._cells += cells
        if self._cells > MAX_CELLS:
            raise _TooLarge

    def _array(self, array: np.ndarray, name: str = "") -> Value | None:
        array = self._subsampled(array) if array.ndim else array
        self._count(array.size)
        if array.dtype.kind in "Mm":
            return Value("array", array.astype("int64"), array.dtype.name)
        if array.dtype.kind == "O":
            cells = [_key(cell) for cell in array.flat]
            if not all(type(cell) in SCALARS for cell in cells):
                return None
            return Value("array", np.array(cells, object).reshape(array.shape), name)
        return Value("array", np.array(array), name) if array.dtype.kind in "biufU" else None

    def _plain(self, array: object, name: str = "") -> Value:
        if not (found := self._array(np.asarray(array), name)):
            raise _NotPlain
        return found

    def _cells_of(self, cells: Iterable[object]) -> Value:
        """Copy as a list. Dates and the like become text, which their container parses back."""
        plain = [cell if type(cell) in SCALARS else str(cell) for cell in map(_key, cells)]
        return self._plain(np.array(plain, object), "list")

    def _sequence(self, items: list[Any] | tuple[Any, ...]) -> Value | None:
        kind = "list" if isinstance(items, list) else "tuple"
        records: Any = items
        if items and all(type(row) is dict and row.keys() == records[0].keys() for row in records):
            columns = {key: self._sequence([row[key] for row in records]) for key in records[0]}
            found = {key: c for key, c in columns.items() if c and c.kind == "array"}
            if found and len(found) == len(columns):
                return Value("records", parts=found)
        if items and all(type(_key(item)) in (*SCALARS, list, tuple) for item in items):
            with suppress(ValueError):  # Its rows differ in their shapes.
                if array := self._array(np.array(items, object), kind):
                    return array
        if kind == "list" and len(items) > FEW_ARGUMENTS and (ragged := self._ragged(items)):
            return ragged
        if len(items) > MOST_PARTS:
            return None
        parts = self._parts(dict(enumerate(items)))
        return Value("list", parts=parts) if kind == "list" else Value("tuple", parts=parts)

    def _ragged(self, rows: Sequence[Any]) -> Value | None:
        """Copy rows of different lengths, such as the tokens of each text."""
        are_arrays = all(
            type(r) is np.ndarray and r.ndim == 1 and r.dtype in ("float64", "int64") for r in rows
        )
        are_lists = all(type(r) is list and all(type(_key(x)) in SCALARS for x in r) for r in rows)
        if not (are_arrays or are_lists) or len(set(map(len, rows))) < 2:
            return None
        self._count(sum(map(len, rows)))
        cells = [json.dumps(list(map(_key, row))) for row in rows]
        return Value("array", np.array(cells, object), "arrays" if are_arrays else "lists")

    def _pandas_cells(self, column: Any) -> Value:
        column, dtype = self._subsampled(column), column.dtype
        if isinstance(dtype, np.dtype):
            found = self._array(np.asarray(column)) or self._ragged(list(column))
            return found or self._cells_of(column)
        missing = np.asarray(column.isna())
        cells = self._cells_of(None if gap else x for x, gap in zip(column, missing, strict=True))
        if str(dtype) == "category" and len(dtype.categories) <= MOST_CATEGORIES:
            known = literal(self._cells_of(dtype.categories).cells.tolist())
            ordered = literal(bool(dtype.ordered))
            return container("pandas:Categorical", cells, categories=known, ordered=ordered)
        return container("pandas:array", cells, dtype=literal(str(dtype)))

    def _pandas_index(self, index: Any) -> Value:
        if index.nlevels == 1:
            return container("pandas:Index", self._pandas_cells(index), **_named(index))
        levels = {n: self._pandas_cells(index.get_level_values(n)) for n in range(index.nlevels)}
        arrays = Value("list", parts=dict(levels.items()))
        return container("pandas:MultiIndex.from_arrays", arrays, names=literal([*index.names]))

    def _pandas_series(self, series: Any) -> Value:
        cells, index = self._pandas_cells(series), self._pandas_index(series.index)
        return container("pandas:Series", cells, index=index, **_named(series))

    def _pandas_frame(self, frame: Any) -> Value:
        self._check_capacity(*frame.shape)
        if not frame.columns.is_unique or not all(type(_key(c)) in SCALARS for c in frame):
            raise _NotPlain
        columns = Value("dict", parts={_key(n): self._pandas_cells(frame[n]) for n in frame})
        return container("pandas:DataFrame", columns, index=self._pandas_index(frame.index))

    def _polars_cells(self, series: Any) -> Value:
        series = self._subsampled(series)
        if series.dtype.is_nested():
            raise _NotPlain
        is_array = series.dtype.is_numeric() or str(series.dtype).startswith(("Date", "Duration"))
        if is_array and not series.null_count() and (found := self._array(series.to_numpy())):
            return found
        return self._cells_of(series.to_list())

    def _polars_series(self, series: Any) -> Value:
        return container("polars:Series", literal(series.name), self._polars_cells(series))

    def _polars_frame(self, frame: Any) -> Value:
        self._check_capacity(*frame.shape)
        columns = {series.name: self._polars_cells(series) for series in frame.get_columns()}
        return container("polars:DataFrame", Value("dict", parts=columns))

    def _variables(self, variables: Mapping[Any, Any]) -> Value:
        """Copy xarray variables as pairs of dimensions and data."""
        pairs = {
            name: Value("tuple", parts={0: literal([*each.dims]), 1: self._whole(each)})
            for name, each in variables.items()
        }
        return Value("dict", parts=pairs)

    def _whole(self, variable: Any) -> Value:
        """Copy an xarray variable. A dimension is subsampled the same way in every variable."""
        if variable.chunks:  # It would have to be computed.
            raise _NotPlain
        steps = (slice(None, None, self._step(size)) for size in variable.shape)
        return self._plain(variable.values[tuple(steps)])

    def _data_array(self, array: Any) -> Value:
        cells, dims = self._whole(array), literal([*array.dims])
        coords = self._variables(array.coords)
        return container("xarray:DataArray", cells, dims=dims, coords=coords, **_named(array))

    def _dataset(self, dataset: Any) -> Value:
        variables, coords = self._variables(dataset.data_vars), self._variables(dataset.coords)
        return container("xarray:Dataset", variables, coords=coords)

    def _tensor(self, tensor: Any) -> Value:
        try:
            array = (self._subsampled(tensor) if tensor.ndim else tensor).detach().cpu().numpy()
        except (TypeError, RuntimeError):  # Numpy has no such type or layout.
            raise _NotPlain from None
        gradient = {"requires_grad": literal(True)} if tensor.requires_grad else {}
        return container("torch:tensor", self._plain(array), **gradient)

    def _sparse(self, matrix: Any) -> Value:
        rows = self._subsampled(matrix.tocsr(), by=matrix.shape[0])
        self._check_capacity(*rows.shape)
        kind = "matrix" if isinstance(matrix, sys.modules["scipy.sparse"].spmatrix) else "array"
        return container(f"scipy.sparse:{matrix.format}_{kind}", self._plain(rows.toarray()))


class _NotPlain(Exception):
    """The container holds more than numbers and text, so it is pickled whole."""


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: object) -> object:
        """A copy gets new locks. A class has one for each `cached_property`."""
        new_lock = _LOCKS.get(type(value))
        return (new_lock, ()) if new_lock else super().reducer_override(value)


class _LimitedFile(io.BytesIO):
    def write(self, data: Any) -> int:
        if self.tell() + memoryview(data).nbytes > MAX_PICKLE_BYTES:
            raise ValueError(f"it is over {MAX_PICKLE_BYTES >> 20} MB")
        return super().write(data)


def _key(value: object) -> Any:
    return value.item() if isinstance(value, np.generic) and value.dtype.kind in "biufU" else value


def _named(data: Any) -> dict[str, Value]:
    return {"name": literal(data.name)} if isinstance(data.name, str) else {}
