"""Scores, truths and weights as numpy columns, checked as the definitions check them."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from learnlaws.definitions.scores import Scores, Truths, Weights, rows_of
from learnlaws.exact.collections import vector
from learnlaws.exact.numbers import numerators
from learnlaws.solvers.floats import short_decimals
from learnlaws.solvers.sums import Array

MOST_DISTINCT = 2**14
"""Long floats are read as `exact` reads them, up to this many different weights."""


class Scored(NamedTuple):
    """The weights are whole numbers over `denominator`, or None if every row has the weight 1."""

    scores: Array
    is_positive: Array
    weights: Array | None
    denominator: int = 1


def scored(scores: Scores, truths: Truths, weights: Weights) -> Scored:
    """Read three columns. Anything but valid, plain numbers goes through the definition."""
    scores, truths = _kept(scores, "the scores"), _kept(truths, "the truths")
    weights = None if weights is None else _kept(weights, "the weights")
    if isinstance(weights, Mapping):
        rows_of(scores, truths, weights)  # It refuses them, and says what to give instead.
    s, y = as_column(scores, "the scores"), as_column(truths, "the truths")
    w = None if weights is None else as_column(weights, "the weights")
    columns = [column for column in (s, y, w) if column is not None]
    if all(_is_plain(column) and len(column) == len(s) for column in columns):
        is_positive = y == 1
        is_binary = bool((is_positive | (y == min(y.min(), 0))).all()) and y.min() in (-1, 0, 1)
        if is_binary and (w is None or (w.min() >= 0 and w.any())):
            return Scored(s, is_positive, *((None, 1) if w is None else _whole(w)))
    exact_scores, labels, exact_weights = zip(*rows_of(scores, truths, weights), strict=True)
    counts, denominator = numerators(exact_weights)
    whole = None if weights is None else _ints(counts)
    return Scored(np.array(exact_scores, object), np.equal(labels, 1), whole, denominator)


def _kept(values: Iterable[Any], name: str) -> Iterable[Any]:
    """The values as they were given, in a form that can be read twice."""
    return vector(values, name) if isinstance(values, Iterator) else values


def as_column(values: Iterable[Any], name: str) -> Array:
    """An array of the values' own dtype, or else of objects. No value is rounded."""
    if hasattr(values, "dtype") and not np.ma.isMaskedArray(values) and np.ndim(values) == 1:  # type: ignore[arg-type]
        return np.asarray(values)
    items = vector(values, name)
    if len(types := set(map(type, items))) == 1 and types <= {float, int, bool}:
        with suppress(OverflowError):
            return np.array(items, types.pop())
    return np.fromiter(items, object, len(items))


def _is_plain(column: Array) -> bool:
    kind = column.dtype.kind
    return len(column) > 0 and (kind in "biu" or (kind == "f" and bool(np.isfinite(column).all())))


def _whole(weights: Array) -> tuple[Array, int]:
    """The weights as integers over one denominator."""
    largest = weights.max().item()
    if weights.dtype.kind != "f":
        return weights.astype(np.int64 if largest * len(weights) < 2**62 else object), 1
    if weights.itemsize in (4, 8) and (short := short_decimals(weights)):
        return _whole(short[0])[0], short[1]
    distinct, positions = np.unique(weights, return_inverse=True)
    if len(distinct) <= MOST_DISTINCT:
        counts, denominator = numerators(distinct)
        return _ints(counts, len(weights))[positions], denominator
    mantissas, exponents = np.frexp(weights.astype(np.float64))
    least = min(int(exponents.min()), 53)
    whole = (mantissas * 2.0**53).astype(np.int64).astype(object)
    return whole << (exponents - least).astype(object), 2 ** (53 - least)


def _ints(counts: list[int], rows: int = 0) -> Array:
    """As int64 if no sum of the rows can overflow."""
    return np.array(counts, np.int64 if max(counts) * (rows or len(counts)) < 2**62 else object)
