"""Models of the compiled functions of numpy, `math` and the builtins, on unknowns."""

import math
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learnlaws.symbolic.paths import Unproved
from learnlaws.verify.proving.arithmetic import FUNCTIONS, is_finite
from learnlaws.verify.proving.arrays import (
    METHODS,
    MODELS,
    Array,
    Cells,
    Float,
    Float64,
    Model,
    Symbolic,
    as_array,
    cells_of,
    check_float64,
    has_unknowns,
    truths,
    value_of,
    view,
    wrapped,
    writable,
)
from learnlaws.verify.proving.quotients import Value, is_nan


def _cast(data: Any, dtype: Any = None, *_: object, copy: object = True, **__: object) -> Any:
    if dtype is not None and np.dtype(dtype).kind == "b":
        return truths(data)
    if dtype is not None and np.dtype(dtype).kind in "iu":
        action = f"casts unknowns to {np.dtype(dtype)}"
        return Array(cells_of(data)).constants(action).astype(dtype)
    check_float64(dtype)
    return data if isinstance(data, Array) and not copy else Array(cells_of(data).copy())


def _array(data: Any, dtype: Any = None, *, ndmin: int = 0, **options: Any) -> Any:
    array = _cast(data, dtype, **options)
    return array[(None,) * (ndmin - array.ndim)] if ndmin > array.ndim else array


def _astype(data: Any, dtype: Any, **options: Any) -> Any:
    array = _cast(data, dtype, **options)
    return array if isinstance(data, Array) else array[()]


def _moving(name: str) -> Model:
    """Return the model of a method that only moves entries."""

    def method(data: Symbolic, *arguments: Any, **options: Any) -> Any:
        if options.get("out") is not None:
            raise Unproved(f"the code gives `out` to `.{name}`")
        return view(getattr(data.cells, name)(*arguments, **options))

    return method


def _reducing(method: Model, default_axis: int | None = None) -> Model:
    return lambda data, axis=default_axis, *more, **options: method(data, axis, *more, **options)


def _accumulating(ufunc: np.ufunc) -> Model:
    def method(data: Any, axis: int | None = None, *more: Any, **options: Any) -> Any:
        return ufunc.accumulate(data.ravel() if axis is None else data, axis or 0, *more, **options)

    return method


def _mean(data: Any, axis: Any = None, dtype: Any = None, out: Any = None, **options: Any) -> Any:
    counts = np.ones(np.shape(data), int).sum(axis, **options)
    return np.true_divide(np.add.reduce(as_array(data), axis, dtype, **options), counts, out=out)


def _variance(
    data: Any, axis: Any = None, dtype: Any = None, out: Any = None, ddof: int = 0, **options: Any
) -> Any:
    gaps = data - _mean(data, axis, dtype, **options | {"keepdims": True})
    counts = np.ones(data.shape, int).sum(axis, **options)
    return np.true_divide(np.sum(gaps**2, axis, **options), np.maximum(counts - ddof, 0), out=out)


def _deviation(*arguments: Any, **options: Any) -> Any:
    variance = _variance(*arguments, **options)
    out: Any = variance if isinstance(variance, Array) else None
    return np.sqrt(variance, out=out)


def _clip(data: Any, min: Any = None, max: Any = None, out: Any = None) -> Any:
    raised = data if min is None else np.maximum(data, min)
    return np.minimum(raised, math.inf if max is None else max, out=out)


def _ordered(data: Any) -> Cells:
    cells = cells_of(data)
    if any(map(is_nan, cells.flat)):
        raise Unproved("the code searches among NaNs")
    return cells


def _ranks(data: Any) -> NDArray[np.float64]:
    """Return floats in the same order and with the same ties, for numpy itself to sort."""
    cells, rank = cells_of(data), 0
    values: list[Value] = cells.ravel().tolist()
    order = sorted((n for n, x in enumerate(values) if not is_nan(x)), key=values.__getitem__)
    ranks = np.full(len(values), math.nan)
    for before, n in zip([None, *order], order, strict=False):
        rank += before is not None and values[before] < values[n]
        ranks[n] = rank
    return ranks.reshape(cells.shape)


def _sort(data: Array, axis: int = -1, *more: Any, **options: Any) -> None:
    data.cells[...] = np.take_along_axis(data.cells, _ranks(data).argsort(axis), axis)


def _median(data: Any, axis: int | None = None) -> Any:
    if not data.size or any(map(is_nan, data.cells.flat)):
        raise Unproved("the code takes the median of NaN or of nothing")
    ordered = np.sort(data, axis)
    size = ordered.shape[axis or 0]
    return ordered.take([(size - 1) // 2, size // 2], axis or 0).mean(axis or 0)


def _unique(data: Any, **options: Any) -> Any:
    if options.get("axis") is not None:
        raise Unproved("the code calls np.unique along an axis")
    with_index: dict[str, Any] = {**options, "return_index": True}
    _, first, *others = np.unique(_ranks(data), **with_index)
    rest = [first] * bool(options.get("return_index")) + others
    return (data.ravel()[first], *rest) if rest else data.ravel()[first]


def _search(data: Any, values: Any, *more: Any, **options: Any) -> Any:
    return _ordered(data).searchsorted(_ordered(values), *more, **options)


def _interpolate(x: Any, knots: Any, heights: Any) -> Any:
    if np.ndim(x):
        return _array([_interpolate(each, knots, heights) for each in x])
    knots, heights = Array(_ordered(knots)), Array(_ordered(heights))
    if np.any(knots[1:] < knots[:-1]):
        raise Unproved("the code calls np.interp on points that may not be sorted")
    if (n := _search(knots, x, "right")) in (0, len(knots)):
        return heights[max(n - 1, 0)]
    slope = (heights[n] - heights[n - 1]) / (knots[n] - knots[n - 1])
    return heights[n - 1] + slope * (x - knots[n - 1])


def _where(condition: Any, *choices: Any) -> Any:
    if not has_unknowns(choices):
        return np.where(truths(condition), *choices)
    return Array(np.where(truths(condition), *map(cells_of, choices)))


def _select(conditions: Any, choices: Any, default: Any = 0) -> Any:
    return Array(np.select(conditions, [cells_of(each) for each in choices], cells_of(default)))


def _einsum(subscripts: str, *operands: Any) -> Any:
    if len(operands) < 2:  # Its result may then be a view.
        raise Unproved("the code calls np.einsum on one array")
    return wrapped(np.einsum(subscripts, *map(cells_of, operands)))


def _bincount(labels: Any, weights: Any = None, minlength: int = 0) -> Any:
    totals = as_unknowns(np.bincount(labels, np.zeros(len(weights)), minlength))
    np.add.at(totals, np.asarray(labels, int), weights)
    return totals


def _copy_to(target: Any, source: Any, casting: object = None, where: Any = True) -> None:
    np.copyto(writable(target), cells_of(source), where=where)


def _like(data: Any, *more: Any, **options: Any) -> Any:
    empty = np.empty_like(np.empty(np.shape(data)), *more, **options)
    return as_unknowns(np.full_like(empty, math.nan)) if empty.dtype == float else empty


def _dot(first: Any, second: Any) -> Any:
    return wrapped(np.dot(cells_of(first), cells_of(second)))


def _concatenate(parts: Any, axis: Any = 0, out: Any = None, dtype: Any = None, **_: Any) -> Any:
    check_float64(dtype)
    if out is not None:
        raise Unproved("the code gives `out` to np.concatenate")
    return Array(np.concatenate([cells_of(part) for part in parts], axis))


def _result_type(*given: Any) -> Any:
    return np.result_type(*(float if isinstance(each, Symbolic) else each for each in given))


def _to_list(cells: Any) -> Any:
    return list(map(_to_list, cells)) if type(cells) is list else Float(cells)


def as_unknowns(array: Any) -> Any:
    """Return a new array of float64 as one that unknowns can be written to."""
    return Array(cells_of(array)) if type(array) is np.ndarray and array.dtype == float else array


_MOVING = ("copy", "reshape", "ravel", "flatten", "squeeze", "transpose", "swapaxes", "take",
           "repeat", "diagonal")  # fmt: skip
METHODS.update(
    {name: _moving(name) for name in _MOVING},
    astype=_astype,
    sum=_reducing(np.add.reduce),
    prod=_reducing(np.multiply.reduce),
    max=lambda data, axis=None, **options: np.maximum.reduce(data, axis, **options),
    min=lambda data, axis=None, **options: np.minimum.reduce(data, axis, **options),
    any=lambda data, *more, **options: truths(data).any(*more, **options),
    all=lambda data, *more, **options: truths(data).all(*more, **options),
    nonzero=lambda data: truths(data).nonzero(),
    trace=lambda data: data.diagonal().sum(-1),
    cumsum=_accumulating(np.add),
    cumprod=_accumulating(np.multiply),
    mean=_mean,
    var=_variance,
    std=_deviation,
    clip=_clip,
    dot=_dot,
    sort=_sort,
    argsort=lambda data, *more, **options: _ranks(data).argsort(*more, **options),
    argmax=lambda data, *more, **options: _ordered(data).argmax(*more, **options),
    argmin=lambda data, *more, **options: _ordered(data).argmin(*more, **options),
    searchsorted=_search,
    fill=lambda data, value: data.cells.fill(value_of(value)),
    item=lambda data, *index: Float(data.cells.item(*index)),
    tolist=lambda data: _to_list(data.cells.tolist()),
)
MODELS.update(
    {
        np.where: _where,
        np.select: _select,
        np.einsum: _einsum,
        np.delete: lambda data, *more, **options: Array(np.delete(data.cells, *more, **options)),
        np.insert: lambda data, at, new: Array(np.insert(cells_of(data), at, cells_of(new))),
        np.dot: _dot,
        np.inner: lambda first, second: wrapped(np.inner(cells_of(first), cells_of(second))),
        np.concatenate: _concatenate,
        np.bincount: _bincount,
        np.searchsorted: _search,
        np.unique: _unique,
        np.lexsort: lambda keys: np.lexsort([_ranks(key) for key in keys]),
        np.median: _median,
        np.interp: _interpolate,
        np.isposinf: lambda data: np.isinf(data) & (data > 0),
        np.isneginf: lambda data: np.isinf(data) & (data < 0),
        np.nanmean: lambda data, axis=None: np.nansum(data, axis) / (~np.isnan(data)).sum(axis),
        np.copyto: _copy_to,
        np.empty_like: _like,
        np.result_type: _result_type,
        np.ndim: lambda data: cells_of(data).ndim,
        np.shape: lambda data: cells_of(data).shape,
        np.size: lambda data, axis=None: np.size(cells_of(data), axis),
        np.count_nonzero: lambda data, **options: np.count_nonzero(truths(data), **options),
        np.broadcast_to: lambda data, shape, **_: Array(np.broadcast_to(data.cells, shape)),
        np.trace: METHODS["trace"],
    }
)


def _on_unknowns(function: Model, model: Model) -> Model:
    def call(*arguments: Any, **options: Any) -> Any:
        return (model if has_unknowns(arguments) else function)(*arguments, **options)

    return call


CONVERTERS: dict[object, Model] = {
    np.array: _on_unknowns(np.array, _array),
    np.full: _on_unknowns(np.full, lambda shape, fill: Array(np.full(shape, cells_of(fill)))),
    **{
        convert: _on_unknowns(convert, partial(_array, copy=False))
        for convert in (np.asarray, np.asanyarray, np.ascontiguousarray)
    },
}
"""Models of the functions that numpy does not hand to an argument, but calls all the time."""


def to_float(number: Any = 0.0) -> Any:
    """The model of `float`."""
    if isinstance(number, Array):
        float(np.ones(number.shape))  # Raises what numpy does.
    return Float(number.cells.item()) if isinstance(number, Symbolic) else float(number)


def to_float64(data: Any = 0.0) -> Any:
    """The model of `np.float64`."""
    return _array(data)[()] if has_unknowns(data) else np.float64(data)


def _from_math(ufunc: np.ufunc) -> Callable[[Any], Any]:
    def model(number: Any) -> Any:
        value = to_float(number).value
        result = ufunc(Float64(value))
        if not isinstance(result, Float):
            return bool(result)
        if not is_finite(result.value) and not is_nan(value) and value != math.inf:
            raise ValueError("math domain error")
        return Float(result.value)

    return model


def _fsum(terms: Iterable[Any]) -> Any:
    listed = list(terms)
    return to_float(sum(listed)) if has_unknowns(listed) else math.fsum(listed)


def _log(number: Any, *base: Any) -> Any:
    log = _on_unknowns(math.log, _from_math(np.log))
    return log(number) / log(*base) if base else log(number)


def _is_close(a: Any, b: Any, *, rel_tol: float = 1e-9, abs_tol: float = 0.0) -> bool:
    if not (is_finite(value_of(a)) and is_finite(value_of(b))):
        return bool(a == b)
    return bool(abs(a - b) <= np.maximum(rel_tol * np.maximum(abs(a), abs(b)), abs_tol))


MATH: dict[object, Model] = {
    math.fsum: _fsum,
    math.isclose: _on_unknowns(math.isclose, _is_close),
    math.pow: _on_unknowns(math.pow, lambda x, y: to_float(x) ** to_float(y)),
    **{
        function: _on_unknowns(function, _from_math(getattr(np, name)))
        for name in (*FUNCTIONS, "fabs", "isnan", "isinf", "isfinite")
        if (function := getattr(math, name, None))
    },
    math.log: _on_unknowns(math.log, _log),
}
