"""Lossless JSON for Python values. A type that JSON lacks becomes an object with one "$" key."""

import math
from dataclasses import fields
from fractions import Fraction
from typing import Any

import numpy as np

from learnlaws.exact.numbers import exact
from learnlaws.laws.cases.rows import Rows

_COLLECTIONS = {"$tuple": tuple, "$set": set, "$frozenset": frozenset}
MAX_ITEM_BYTES = 10_000


def encode(value: object) -> object:
    """Convert a value to JSON data. An unknown type is stored as its repr, which cannot be decoded.

    >>> encode({"labels": (1, "1"), "fill": float("nan")})
    {'labels': {'$tuple': [1, '1']}, 'fill': {'$float': 'nan'}}
    """
    if isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "biufUO":
        cells = encode(value.ravel().tolist())
        shape = list(value.shape) if isinstance(value, np.ndarray) else None
        return {"$array": {"dtype": value.dtype.str, "shape": shape, "cells": cells}}
    if isinstance(value, float):
        return value if math.isfinite(value) else {"$float": repr(value)}
    if value is None or isinstance(value, int | str):
        return value
    if isinstance(value, list):
        return list(map(encode, value))
    if isinstance(value, dict):
        if all(isinstance(key, str) and not key.startswith("$") for key in value):
            return {key: encode(item) for key, item in value.items()}
        return {"$dict": [[encode(key), encode(item)] for key, item in value.items()]}
    for tag, collection in _COLLECTIONS.items():
        if type(value) is collection:
            return {tag: list(map(encode, value))}
    if isinstance(value, Fraction):
        return {"$fraction": str(value)}
    if isinstance(value, bytes):
        return {"$bytes": value.hex()}
    if isinstance(value, Rows):
        kept = (field.name for field in fields(value) if field.compare)
        return {"$rows": {name: encode(getattr(value, name)) for name in kept}}
    return {"$object": repr(value)}


def decode(data: object) -> Any:
    """Invert `encode`. Raises ValueError for a value that was stored as its repr.

    >>> decode(encode({1: np.float32(0.1)}))[1].dtype.name
    'float32'
    """
    if isinstance(data, list):
        return list(map(decode, data))
    if not isinstance(data, dict):
        return data
    if not any(key.startswith("$") for key in data):
        return {key: decode(item) for key, item in data.items()}
    [(tag, content)] = data.items()
    match tag, decode(content):
        case "$array", {"dtype": str(dtype), "shape": shape, "cells": cells}:
            if np.dtype(dtype).itemsize > MAX_ITEM_BYTES:
                raise ValueError(f"the dtype {dtype} is too wide")
            array = np.array(cells, dtype=dtype)
            return array[0] if shape is None else array.reshape(shape)
        case "$float", text:
            # One shared NaN, so that tuples compare equal.
            return math.nan if text == "nan" else float(text)
        case "$dict", pairs:
            return dict(pairs)
        case "$fraction", text:
            return exact(text)
        case "$bytes", text:
            return bytes.fromhex(text)
        case "$rows", parts:
            return Rows(**parts)
        case _, items if tag in _COLLECTIONS:
            return _COLLECTIONS[tag](items)
    raise ValueError(f"{content} is a Python object, which a file cannot hold")
