"""Convert a recorded function's result to plain data, keeping the names of its parts."""

import dataclasses
import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np


def plain(value: Any) -> object:
    """Convert to arrays, lists and dictionaries. Labelled entries are keyed by label."""

    def is_a(module: str, name: str) -> bool:
        return isinstance(value, getattr(sys.modules.get(module), name, ()))

    if is_a("torch", "Tensor"):
        return value.detach().cpu().numpy()
    if is_a("pandas", "DataFrame"):
        columns = {name: value.iloc[:, n] for n, name in enumerate(value.columns)}
        if is_a_range(value.index):
            return _by_key({name: column.to_numpy() for name, column in columns.items()})
        return plain(columns)
    if is_a("pandas", "Series"):
        cells = value.to_numpy()
        is_labelled = value.index.is_unique and not is_a_range(value.index)
        is_labelled &= value.index.dtype.kind != "f"  # Floats are data, which a trial may change.
        return plain(dict(zip(value.index, cells, strict=True)) if is_labelled else cells)
    if is_a("polars", "DataFrame"):
        return _by_key({column.name: column.to_numpy() for column in value.get_columns()})
    if is_a("xarray", "Dataset"):
        return plain(dict(value.data_vars))
    if is_a("scipy.sparse", "spmatrix") or is_a("scipy.sparse", "sparray"):
        return value.toarray()
    if isinstance(value, np.ma.MaskedArray):
        return np.ma.filled(value.astype(float), np.nan)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, tuple):
        value = dict(zip(getattr(value, "_fields", range(len(value))), value, strict=True))
    if isinstance(value, Mapping):
        return {key: plain(part) for key, part in value.items()}
    if isinstance(value, list) or (isinstance(value, np.ndarray) and value.dtype.kind == "O"):
        return list(map(plain, value)) if np.iterable(value) else plain(value.item())
    return value


def offers(model: object) -> dict[str, list[str]]:
    """Return a model's public methods, and the float attributes that hold its estimates.

    Those are its coefficients; or else the ones whose names end in an underscore; or else all.
    """
    public = [name for name in getattr(model, "__dict__", ()) if not name.startswith("_")]
    choices = ("coef_", "params_", "params"), [n for n in public if n.endswith("_")], public
    found = ([name for name in names if _holds_floats(model, name)] for names in choices)
    methods = [name for name in dir(type(model)) if not name.startswith("_")]
    return {"methods": methods, "fitted": next(filter(None, found), [])}


def _holds_floats(model: object, name: str) -> bool:
    with suppress(Exception):
        return np.asarray(getattr(model, name)).dtype.kind == "f"
    return False


def is_a_range(index: object) -> bool:
    """True for a pandas RangeIndex, which labels nothing."""
    return type(index).__name__ == "RangeIndex"


def _by_key(columns: dict[str, np.ndarray]) -> object:
    """Key a frame's rows by its leading columns, since a group-by may return any order."""
    names = list(columns)
    for count in range(1, len(names)):
        if columns[names[count - 1]].dtype.kind == "f":
            break
        keys = list(zip(*(columns[name].tolist() for name in names[:count]), strict=True))
        if len(set(keys)) == len(keys):
            labels = [key if key[1:] else key[0] for key in keys]
            return plain({n: dict(zip(labels, columns[n], strict=True)) for n in names[count:]})
    return plain(columns)
