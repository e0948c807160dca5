"""One recorded call, as a target. In the worker, it supplies the values for each new call."""

import json
import pickle
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module
from typing import Any

import numpy as np

from learnlaws.verify.recorded import answers, sandbox
from learnlaws.verify.recorded.values import Key, Substitute, Value
from learnlaws.verify.recorded.weights import WeightsLocation
from learnlaws.verify.subject import configuration
from learnlaws.verify.subject.loading import Lazy, resolve

MOST_CLASSES, SMALLEST_ID = 12, 1000
SMALL_STRETCH = 0.01
"""A perturbation for rounding stretches by less than this; one for solver tolerance, by more."""


def is_identifier(cell: object) -> bool:
    """True if a cell may be a name or an id: text, or a large integer."""
    is_number = isinstance(cell, int | float) and cell >= SMALLEST_ID and not cell % 1
    return is_number or isinstance(cell, str)


_imported = cache(resolve)  # Once, and before the current folder changes.


@dataclass
class Recording(Lazy):
    """A recorded call. `name` is module:qualified.name, and the laws vary the `weights`.

    The parts of `call` are the function or object, under SELF; the method under test, under MAIN;
    and the methods that the program called next. An object is stored as its constructor call, if
    that is known, and `original_state` then has its attributes. `defaults` are those of the omitted
    parameters. `path` and `settings` are the program's import path and package configuration.
    `saved_layout` comes from a saved counterexample. `rank` is the number of the function's calls
    that are verified before this one. `subsampled_from` is the original number of rows, if there
    were too many to keep.
    """

    name: str
    call: Value
    weights: WeightsLocation | None = None
    weight_arg: str | None = None
    original_state: Value | None = None
    defaults: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    path: Sequence[str] = ()
    settings: configuration.Configuration = field(default_factory=dict)
    saved_layout: Mapping[str, Any] | None = None
    rank: int = 0
    subsampled_from: int = 0

    def __post_init__(self) -> None:
        """Set the attributes that `Target.name` reads."""
        self.__module__, _, self.__qualname__ = self.name.rpartition(":")

    def __call__(self) -> None:
        sys.path[:0] = [folder for folder in self.path if folder not in sys.path]
        for value in self._values.values():
            with suppress(Exception):  # It is reported if it is needed.
                if value.is_container:
                    import_module(value.name.partition(":")[0])
                elif value.kind in ("object", "call", "state"):
                    self.load(value.id)

    @cached_property
    def _values(self) -> dict[int, Value]:
        trees = filter(None, (self.call, self.original_state))
        return {value.id: value for tree in trees for _, value in tree.walk()}

    def load(self, id: int) -> object:
        """A fresh copy. The pickle was made by this run, and never comes from a user's file."""
        value = self._values[id]
        if isinstance(value.content, bytes):
            return pickle.loads(value.content)
        return _imported(value.name)

    def cells(
        self,
        id: int,
        substitute: Substitute,
        axes: Sequence[int],
        rows: Sequence[int],
        stretch: float = 1,
    ) -> np.ndarray:
        """Return a copy of an array, with these rows along each of the axes.

        Only real values are stretched: a few distinct integers may be labels, whatever their dtype.
        Many distinct integers become floats, but only under a large stretch, where a refusal
        excuses nothing.
        """
        array = self._anonymous(id) if substitute == "pseudonyms" else self._values[id].cells
        for axis in axes:
            array = array.take(rows, axis)
        if substitute == "positions":
            return np.arange(len(array))
        if stretch != 1 and id in self._real_arrays:
            is_whole = array.dtype.kind in "iu"
            if not is_whole or abs(stretch - 1) > SMALL_STRETCH:
                return np.array(array * stretch, float if is_whole else array.dtype)
        return np.array(array)

    @staticmethod
    def ragged(cells: np.ndarray, name: str) -> list[Any]:
        """Decode rows of different lengths, each stored as JSON."""
        return list(map(np.array if name == "arrays" else list, map(json.loads, cells)))

    @cached_property
    def _real_arrays(self) -> set[int]:
        def is_real(array: np.ndarray) -> bool:
            is_list = array.dtype.kind == "O" and all(type(x) in (int, float) for x in array.flat)
            numbers = array.astype(float) if is_list or array.dtype.kind in "iuf" else np.zeros(1)
            has_fractions = np.any(numbers[np.isfinite(numbers)] % 1)
            return bool(has_fractions or (not is_list and len(np.unique(numbers)) > MOST_CLASSES))

        arrays = (value for value in self._values.values() if value.kind == "array")
        return {value.id for value in arrays if value.cells.ndim and is_real(value.cells)}

    def _anonymous(self, id: int) -> np.ndarray:
        if id not in self._anonymised:
            array = self._values[id].cells
            cells = [self.pseudonyms.get(cell, cell) for cell in array.ravel().tolist()]
            dtype = None if array.dtype.kind == "U" else array.dtype
            self._anonymised[id] = np.array(cells, dtype).reshape(array.shape)
        return self._anonymised[id]

    @cached_property
    def _anonymised(self) -> dict[int, np.ndarray]:
        return {}

    @cached_property
    def pseudonyms(self) -> dict[Key, Key]:
        """An order-preserving pseudonym for each name and id in the call's arrays and keys."""
        values = self._values.values()
        arrays = (v.cells for v in values if v.kind == "array" and v.cells.dtype.kind != "b")
        cells = {x for array in arrays for x in array.ravel().tolist() if is_identifier(x)}
        cells |= {key for v in values if v.is_lookup for key in v.parts if is_identifier(key)}
        words = sorted(cell for cell in cells if type(cell) is str)
        numbers = sorted(cell for cell in cells if type(cell) is not str)
        named = ((word, f"id{n:0{len(str(len(words)))}}") for n, word in enumerate(words))
        return dict([*named, *((number, SMALLEST_ID + n) for n, number in enumerate(numbers))])

    @contextmanager
    def running(self) -> Iterator[list[str]]:
        """Run in the sandbox, under the program's configuration. Yields that as source lines."""
        if self.has_own_process:
            sandbox.confine_process()
        with configuration.applied(self.settings) as lines, sandbox.without_effects():
            yield lines

    plain, offers = staticmethod(answers.plain), staticmethod(answers.offers)
