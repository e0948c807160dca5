"""The perceptron, and the update by which it learns from a mistake."""

from collections.abc import Iterable, Sequence
from typing import SupportsFloat, TypeAlias

from learnlaws.definitions.risk import Example, Sample
from learnlaws.exact.collections import in_order, numbers_in
from learnlaws.exact.finite import (
    as_tuple,
    dot,
    each,
    each_pair,
    first,
    indices,
    prepended,
    size,
    some,
    those,
)
from learnlaws.exact.labels import binary_sample
from learnlaws.exact.numbers import ONE, ZERO, Number, NumberLike, number

Vector: TypeAlias = tuple[Number, ...]
VectorLike: TypeAlias = Sequence[NumberLike]
VectorSample: TypeAlias = Sample[VectorLike, int]
VectorExamples: TypeAlias = Iterable[Example[VectorLike, int]]


def score(w: VectorLike, x: VectorLike) -> Number:
    """w · (1, x). The bias comes first.

    >>> score((-0.3, 1, 1), (0.1, 0.2))
    Fraction(0, 1)
    """
    return dot(*_aligned(w, x))


def predict(w: VectorLike, x: VectorLike, *, sign_of_zero: int = -1) -> int:
    """h(x) = sign(w · (1, x)), where sign(0) = -1 unless another is given.

    With sign(0) = 0, a point on the boundary is a mistake whatever its label. The answer is a
    sign even if w was learnt from labels 0 and 1: to compare with those, use `mistakes`.

    >>> [predict((-1, 1), (x,)) for x in (0, 1, 2)]
    [-1, -1, 1]
    >>> predict((-1, 1), (1,), sign_of_zero=+1)
    1
    """
    s, tie = score(w, x), checked_sign(sign_of_zero)
    return +1 if s > 0 else -1 if s < 0 else tie


def update(w: VectorLike, x: VectorLike, y: SupportsFloat) -> Vector:
    """w + y (1, x), where the label 0 is y = -1. The example's weight plays no part.

    >>> update((0, 0), (0.5,), -1)
    (Fraction(-1, 1), Fraction(-1, 2))
    """
    label = number(y, "a label")
    if label == 0:
        label = -ONE
    return as_tuple(each_pair(lambda w_i, x_i: w_i + label * x_i, *_aligned(w, x)))


def mistakes(w: VectorLike, sample: VectorExamples, *, sign_of_zero: int = -1) -> list[int]:
    """Every n with h(x_n) ≠ y_n.

    >>> mistakes((0, 1), [((-1,), -1), ((0,), +1), ((1,), +1)])
    [1]
    """
    rows, w = binary_sample(in_order(sample, "the sample")), numbers_in(w, "w")

    def is_wrong(n: int) -> bool:
        return predict(w, rows[n][0], sign_of_zero=sign_of_zero) != rows[n][1]

    return those(is_wrong, indices(rows))


def examples(sample: VectorExamples) -> list[tuple[Vector, int]]:
    """The sample in exact numbers, checked to have one width, with its labels as +1 and -1.

    >>> examples([((0.5,), 0)])
    [((Fraction(1, 2),), -1)]
    """
    rows = binary_sample(in_order(sample, "the sample"))
    xs = each_pair(lambda row, n: numbers_in(row[0], f"x at index {n}"), rows, indices(rows))
    width = size(first(xs))
    if some(lambda x: size(x) != width, xs):
        n = next(n for n, x in enumerate(xs) if len(x) != width)
        raise ValueError(f"x at index {n} has {len(xs[n])} features, the first has {width}")
    return each_pair(lambda x, row: (x, row[1]), xs, rows)


def check_size(w: VectorLike, features: int, name: str = "w") -> None:
    """A w has the bias, and one entry for each feature."""
    if size(w) != features + 1:
        raise ValueError(f"{name} needs {features + 1} entries, the bias first, but has {size(w)}")


def checked_start(start: VectorLike | None, x: VectorLike) -> Vector:
    """The first w, for inputs such as x: `start`, or else 0."""
    if start is None:
        return as_tuple(prepended(ZERO, each(lambda _: ZERO, x)))
    w = numbers_in(start, "the start")
    check_size(w, size(x), "the start")
    return w


def checked_step(step_size: NumberLike) -> Number:
    """A step size is above 0."""
    step = number(step_size, "the step size")
    if step <= 0:
        raise ValueError(f"the step size must be above 0, not {step_size}")
    return step


def checked_sign(sign_of_zero: int) -> int:
    """sign(0) is -1, +1 or 0."""
    if sign_of_zero not in (-1, +1, 0):
        raise ValueError(f"sign(0) must be -1, +1 or 0, not {sign_of_zero!r}")
    return int(sign_of_zero)


def _aligned(w: VectorLike, x: VectorLike) -> tuple[Vector, Sequence[Number]]:
    """w and (1, x), which have one length."""
    w, x = numbers_in(w, "w"), numbers_in(x, "x")
    check_size(w, size(x))
    return w, prepended(ONE, x)
