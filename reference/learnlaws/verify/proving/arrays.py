"""The floats and the float64 arrays that a subject gets. Their entries are unknowns.

A comparison branches at once, so that booleans, labels and indices stay numpy's own. These classes
answer `isinstance` and `dtype` as the real ones do. Compiled code cannot read them, and whatever
is not modelled here stops the proof.
"""

import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from numbers import Rational
from types import FunctionType
from typing import Any, ClassVar

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import NDArray

from learnlaws.symbolic.paths import Unproved
from learnlaws.symbolic.unknown import Unknown
from learnlaws.verify.proving import arithmetic
from learnlaws.verify.proving.arithmetic import is_finite, read
from learnlaws.verify.proving.quotients import Quotient, Value, is_nan, sign_of

Cells = NDArray[np.object_]
Model = Callable[..., Any]

MODELS: dict[object, Model] = {}
"""What to call in place of a function of numpy. `functions` fills it."""
METHODS: dict[str, Model] = {}
"""The same for the methods of an array."""


def _either(function: Callable[[Value, Value], Value]) -> Callable[[Value, Value], Value]:
    return lambda a, b: b if is_nan(a) else a if is_nan(b) else function(a, b)


def _hypotenuse(a: Value, b: Value) -> Value:
    if not (is_finite(a) and is_finite(b)):
        raise Unproved("the code calls np.hypot on NaN or an infinity")
    return arithmetic.FUNCTIONS["sqrt"](a * a + b * b)


def _log_add_exp(a: Value, b: Value) -> Value:
    exp = arithmetic.FUNCTIONS["exp"]
    return arithmetic.FUNCTIONS["log"](exp(a) + exp(b))


_NUMBERS: dict[np.ufunc, Model] = {
    np.add: operator.add,
    np.subtract: operator.sub,
    np.multiply: operator.mul,
    np.true_divide: arithmetic.divide,
    np.negative: operator.neg,
    np.positive: lambda x: x,
    np.conjugate: lambda x: x,
    np.square: lambda x: x * x,
    np.reciprocal: lambda x: arithmetic.divide(Fraction(1), x),
    np.power: arithmetic.power,
    np.float_power: arithmetic.power,
    np.absolute: arithmetic.absolute,
    np.fabs: arithmetic.absolute,
    np.maximum: arithmetic.maximum,
    np.minimum: arithmetic.minimum,
    np.fmax: _either(arithmetic.maximum),
    np.fmin: _either(arithmetic.minimum),
    np.sign: lambda x: x if is_nan(x) else sign_of(x),
    np.hypot: _hypotenuse,
    np.logaddexp: _log_add_exp,
    **{function.on_floats: function for function in arithmetic.FUNCTIONS.values()},
}
_TRUTHS: dict[np.ufunc, Model] = {
    np.equal: operator.eq,
    np.not_equal: operator.ne,
    np.less: operator.lt,
    np.less_equal: operator.le,
    np.greater: operator.gt,
    np.greater_equal: operator.ge,
    np.isnan: is_nan,
    np.isfinite: is_finite,
    np.isinf: lambda x: not (is_finite(x) or is_nan(x)),
}
_LOGICAL = (np.logical_and, np.logical_or, np.logical_xor, np.logical_not)


def _on_cells(ufunc: np.ufunc, model: Model) -> np.ufunc:
    exact = model if ufunc in _TRUTHS else lambda *values: read(model(*values))
    # Only a function that is given an identity, even None, may reduce several axes at once.
    identity = ufunc.identity if ufunc.identity is None else read(ufunc.identity)
    return np.frompyfunc(exact, ufunc.nin, 1, identity=identity)


_UFUNCS = {ufunc: _on_cells(ufunc, model) for ufunc, model in (_NUMBERS | _TRUTHS).items()}
_read_each = np.frompyfunc(read, 1, 1)


class Symbolic(Unknown):
    """A float or an array. numpy hands each call that involves one to the methods below."""

    cells: Cells

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return self.stands_for[0]

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        if ufunc is np.matmul and method == "__call__" and not options:
            return wrapped(np.matmul(*map(cells_of, inputs)))
        if ufunc in _LOGICAL:
            return getattr(ufunc, method)(*map(truths, inputs), **options)
        if ufunc not in _UFUNCS or method == "reduceat":
            raise Unproved(f"the code calls np.{ufunc.__name__}, which is not modelled")
        check_float64(options.pop("dtype", None))
        options.pop("casting", None)
        if method == "at":
            return _UFUNCS[ufunc].at(writable(inputs[0]), inputs[1], *map(cells_of, inputs[2:]))
        [out] = options.pop("out", [None])
        if "initial" in options:
            options["initial"] = value_of(options["initial"])
        if options.get("where", True) is True:
            options.pop("where", None)
        elif method == "reduce" and ufunc.identity is not None:
            options.setdefault("initial", read(ufunc.identity))
        elif out is None:
            raise Unproved(f"the code leaves part of the result of np.{ufunc.__name__} unset")
        apply = getattr(_UFUNCS[ufunc], method)
        if out is not None and ufunc in _NUMBERS:
            apply(*map(cells_of, inputs), out=writable(out), **options)
            return out
        if out is not None or (ufunc in _TRUTHS and method not in ("__call__", "outer")):
            raise Unproved(f"the code uses np.{ufunc.__name__} in a way that is not modelled")
        result = apply(*map(cells_of, inputs), **options)
        return np.asarray(result, bool)[()] if ufunc in _TRUTHS else view(result)

    def __array_function__(self, function: Any, types: Any, arguments: Any, options: Any) -> Any:
        if function in MODELS:
            return MODELS[function](*arguments, **options)
        # Much of numpy is written in Python, and is followed like any other code.
        if isinstance(source := getattr(function, "_implementation", None), FunctionType):
            return source(*arguments, **options)
        raise Unproved(f"the code calls np.{function.__name__}, which is not modelled")

    def __array__(self, dtype: Any = None, copy: object = None) -> NDArray[Any]:
        raise Unproved("the code passes unknowns to compiled code")

    def constants(self, action: str) -> NDArray[np.float64]:
        """Return the entries as floats, if none of them is unknown."""
        if any(isinstance(cell, Quotient) for cell in self.cells.flat):
            raise Unproved(f"the code {action}")
        return self.cells.astype(float)

    def __float__(self) -> float:
        return float(self.constants("passes an unknown to compiled code"))

    def __int__(self) -> int:
        return int(self.constants("converts an unknown to an integer"))

    def __bool__(self) -> bool:
        return bool(self.cells)


def _operator(ufunc: np.ufunc, *, reflected: bool = False) -> Callable[["Float", Any], Any]:
    def method(self: "Float", other: Any) -> Any:
        operands = (other, self) if reflected else (self, other)
        is_numpy = isinstance(self, Float64) or isinstance(other, np.generic | np.ndarray)
        if not isinstance(other, Float | int | float | Rational | np.number | np.bool_):
            is_array = is_numpy and isinstance(other, np.ndarray | list | tuple)
            return ufunc(*map(as_array, operands)) if is_array else NotImplemented
        first, second = map(value_of, operands)
        if ufunc in _TRUTHS:
            return (np.bool_ if is_numpy else bool)(_TRUTHS[ufunc](first, second))
        result = read(_NUMBERS[ufunc](first, second))
        if not is_numpy and not is_finite(result) and is_finite(first) and is_finite(second):
            if ufunc is np.power and is_nan(result):
                raise Unproved("the code may take the complex root of a negative number")
            raise ZeroDivisionError("float division by zero")
        if not is_numpy and ufunc is np.true_divide and not is_finite(first) and second == 0:
            raise ZeroDivisionError("float division by zero")
        return (Float64 if is_numpy else Float)(result)

    return method


def _operators(ufunc: np.ufunc) -> tuple[Callable[["Float", Any], Any], ...]:
    return _operator(ufunc), _operator(ufunc, reflected=True)


class Float(Symbolic):
    """A Python float, which raises on a division by zero."""

    description = "an unknown float"
    stands_for: ClassVar[tuple[type, ...]] = (float,)
    _is_hashable = False

    def __init__(self, value: Value) -> None:
        self.value = value

    @property
    def cells(self) -> Cells:  # type: ignore[override]
        """The value, in an array of no dimension."""
        cells = np.empty((), object)
        cells[()] = self.value
        return cells

    __add__, __radd__ = _operators(np.add)
    __sub__, __rsub__ = _operators(np.subtract)
    __mul__, __rmul__ = _operators(np.multiply)
    __truediv__, __rtruediv__ = _operators(np.true_divide)
    __pow__, __rpow__ = _operators(np.power)
    __eq__, __ne__ = _operator(np.equal), _operator(np.not_equal)
    __lt__, __le__ = _operator(np.less), _operator(np.less_equal)
    __gt__, __ge__ = _operator(np.greater), _operator(np.greater_equal)

    def __neg__(self) -> "Float":
        return type(self)(-self.value)

    def __pos__(self) -> "Float":
        return self

    def __abs__(self) -> "Float":
        return type(self)(arithmetic.absolute(self.value))

    @classmethod
    @contextmanager
    def as_distinct_keys(cls) -> Iterator[None]:
        """Within this block, unknowns that are known to differ can be the keys of a new dict."""
        cls._is_hashable = True
        try:
            yield
        finally:
            cls._is_hashable = False

    def __hash__(self) -> int:
        if self._is_hashable:
            return id(self)
        return hash(float(self.constants("hashes an unknown, as a set or a dict does")))


class _Numpy(Symbolic):
    """The attributes that numpy's scalars share with its arrays."""

    dtype = np.dtype(float)

    def __getattr__(self, name: str) -> Any:
        if name in ("shape", "ndim", "size"):
            return getattr(self.cells, name)
        if name in METHODS and hasattr(self.stands_for[0], name):
            return METHODS[name].__get__(self)
        if name == "real":
            return self
        return view(self.cells.T) if name == "T" else super().__getattr__(name)

    def __getitem__(self, index: Any) -> Any:
        return view(self.cells[index])


class Float64(Float, _Numpy):
    """A scalar of numpy."""

    stands_for = (np.float64,)
    __iter__ = None  # Or Python would iterate with `__getitem__`.


class Array(NDArrayOperatorsMixin, _Numpy):
    """An array of float64. A view of it shares its `cells`."""

    description = "an array of unknowns"
    stands_for = (np.ndarray,)
    __array_ufunc__ = Symbolic.__array_ufunc__

    def __init__(self, cells: Cells) -> None:
        self.cells = cells

    def __len__(self) -> int:
        return len(self.cells)

    def __iter__(self) -> Iterator[Any]:
        return map(view, self.cells)

    def __contains__(self, item: object) -> bool:
        return bool(np.any(self == item))

    def __setitem__(self, index: Any, value: object) -> None:
        cells = cells_of(value)
        self.cells[index] = cells if cells.ndim else cells[()]

    def __copy__(self) -> "Array":
        return Array(self.cells.copy())

    def __deepcopy__(self, memo: object) -> "Array":
        return Array(self.cells.copy())


def has_unknowns(value: object) -> bool:
    """True for one of the classes above, or for a list or tuple that holds one."""
    if type(value) in (list, tuple):
        return any(map(has_unknowns, value))  # type: ignore[call-overload]
    return isinstance(value, Symbolic)


def value_of(number: object) -> Value:
    """Return the value of a scalar."""
    return number.value if isinstance(number, Float) else read(number)


def cells_of(data: Any) -> Cells:
    """Return the entries of anything that numpy takes for an array of numbers."""
    if isinstance(data, Symbolic):
        return data.cells
    if has_unknowns(data):
        return np.stack([cells_of(item) for item in data])
    plain = np.asarray(data)
    if plain.dtype.kind not in "biu" and plain.dtype != float:
        raise Unproved(f"the code computes with an array of {plain.dtype}")
    if isinstance(data, np.ndarray) and type(data) is not np.ndarray:
        raise Unproved(f"the code computes with a {type(data).__name__}")
    return np.asarray(_read_each(plain), object)


def as_array(data: Any) -> Any:
    """Turn a list that holds unknowns into an array. Anything else is returned as it is."""
    return Array(cells_of(data)) if type(data) in (list, tuple) and has_unknowns(data) else data


def view(result: Any) -> Any:
    """Wrap entries that are already exact, without copying them."""
    return Array(result) if type(result) is np.ndarray else Float64(result)


def wrapped(result: Any) -> Any:
    """Wrap what numpy has computed from cells, which may hold constants of its own."""
    return Array(np.asarray(_read_each(result), object)) if np.ndim(result) else view(read(result))


def truths(data: Any) -> Any:
    """Return which entries are not zero."""
    return cells_of(data).astype(bool) if has_unknowns(data) else data


def writable(array: object) -> Cells:
    """Return the cells of an array that unknowns are to be written to."""
    if not isinstance(array, Array):
        raise Unproved("the code writes unknowns into an array that was computed without any")
    return array.cells


def check_float64(dtype: Any) -> None:
    """Stop the proof at a cast, which rounds."""
    if dtype is not None and np.dtype(dtype) != float:
        raise Unproved(f"the code casts unknowns to {np.dtype(dtype)}")
