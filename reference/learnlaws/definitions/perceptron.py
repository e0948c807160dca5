"""The perceptron, and the update by which it learns from a mistake."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from learnlaws.definitions.arithmetic import ONE, ZERO, Number, NumberLike, number
from learnlaws.definitions.risk import Sample

Vector: TypeAlias = tuple[Number, ...]
VectorLike: TypeAlias = Sequence[NumberLike]
VectorSample: TypeAlias = Sample[VectorLike, int]


def score(w: VectorLike, x: VectorLike) -> Number:
    """w · (1, x). The bias comes first.

    >>> score((-0.3, 1, 1), (0.1, 0.2))
    Fraction(0, 1)
    """
    return sum((w_i * x_i for w_i, x_i in _paired(w, x)), ZERO)


def predict(w: VectorLike, x: VectorLike) -> int:
    """h(x) = sign(w · (1, x)), where sign(0) = -1.

    >>> [predict((-1, 1), (x,)) for x in (0, 1, 2)]
    [-1, -1, 1]
    """
    return +1 if score(w, x) > 0 else -1


def update(w: VectorLike, x: VectorLike, y: int) -> Vector:
    """w + y (1, x). The size of the step does not depend on the example's weight.

    >>> update((0, 0), (0.5,), -1)
    (Fraction(-1, 1), Fraction(-1, 2))
    """
    return tuple(w_i + x_i * y for w_i, x_i in _paired(w, x))


def mistakes(w: VectorLike, sample: VectorSample) -> list[int]:
    """Every n with h(x_n) ≠ y_n.

    >>> mistakes((0, 1), [((-1,), -1), ((0,), +1), ((1,), +1)])
    [1]
    """
    return [n for n, (x, y) in enumerate(sample) if predict(w, x) != y]


def examples(sample: VectorSample) -> list[tuple[Vector, int]]:
    """The sample in exact numbers, once it is known to be one that a perceptron can learn from.

    >>> examples([((0.5,), 0)])
    Traceback (most recent call last):
    ValueError: the label at index 0 must be +1 or -1, not 0
    """
    checked: list[tuple[Vector, int]] = []
    for n, (x, y) in enumerate(sample):
        if y not in (+1, -1):
            raise ValueError(f"the label at index {n} must be +1 or -1, not {y!r}")
        if isinstance(x, str) or not isinstance(x, Iterable):
            raise ValueError(f"x at index {n} must be a tuple of features, not {x!r}")
        name = f"a feature at index {n}"
        features = tuple(number(x_i, name) for x_i in x)
        if checked and len(features) != len(checked[0][0]):
            first = len(checked[0][0])
            raise ValueError(f"x at index {n} has {len(features)} features, the first has {first}")
        checked.append((features, int(y)))
    if not checked:
        raise ValueError("the sample is empty")
    return checked


def check_size(w: VectorLike, features: int) -> None:
    """A w has the bias, and one entry for each feature."""
    if len(w) != features + 1:
        raise ValueError(f"w needs {features + 1} entries, the bias first, but has {len(w)}")


def _paired(w: VectorLike, x: VectorLike) -> Iterable[tuple[Number, Number]]:
    check_size(w, len(x))
    return zip(map(number, w), (ONE, *map(number, x)), strict=True)
