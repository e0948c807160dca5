"""Turn the sides of any law into two answers that the judge can compare."""

from collections.abc import Iterator, Mapping
from typing import TypeAlias

import numpy as np

from learnlaws.definitions.ideal import Interval
from learnlaws.laws.law import Sides
from learnlaws.verify.judge.answers import Answer, OutputKey, is_number

Leaf: TypeAlias = tuple[OutputKey, float | str, float | str]


def as_answers(sides: Sides, precision: float, scale: float) -> tuple[Answer, Answer]:
    """Pair numbers entry by entry. For anything else, the judge sees only whether it holds.

    >>> left, right = as_answers(Sides(5, frozenset({1, 4}), "in"), 0, 1)
    >>> list(left.values.values()), list(right.values.values())
    ([5.0], [4.0])
    """
    if isinstance(sides.left, Answer) and isinstance(sides.right, Answer):
        return sides.left, sides.right
    leaves = list(_leaves(sides, ()))
    lefts, rights = {key: a for key, a, _ in leaves}, {key: b for key, _, b in leaves}
    left, right = (
        Answer(values, precision=precision, scales={"value": scale}, result=result)
        for values, result in ((lefts, sides.left), (rights, sides.right))
    )
    return left, right


def _leaves(sides: Sides, position: tuple[int, ...]) -> Iterator[Leaf]:
    left, right = _plain(sides.left), _plain(sides.right)
    if sides.relation == "in" and (nearest := _nearest(left, right)) is not None:
        right = nearest
    elif sides.relation == "in":
        holds = not isinstance(right, Interval) and sides.hold
        yield OutputKey("relation", position), str(holds), "True"
        return
    if isinstance(left, Mapping) and isinstance(right, Mapping) and left.keys() == right.keys():
        left, right = list(left.values()), [right[key] for key in left]
    if isinstance(left, list) and isinstance(right, list):
        yield OutputKey("shape", position), str(len(left)), str(len(right))
        for n, pair in enumerate(zip(left, right, strict=False)):
            yield from _leaves(Sides(*pair, sides.relation), (*position, n))
    elif is_number(left) and is_number(right):
        yield OutputKey("value", position), float(left), float(right)
    else:
        yield OutputKey("relation", position), str(Sides(left, right, sides.relation).hold), "True"


def _nearest(value: object, allowed: object) -> float | None:
    """Return the allowed number closest to the value, so that any tied optimum passes."""
    if is_number(value) and isinstance(allowed, Interval):
        return min(float(allowed.high), max(float(allowed.low), float(value)))
    if is_number(value) and isinstance(allowed, frozenset | set | list):
        numbers = sorted(map(float, filter(is_number, allowed)))
        return min(numbers, key=lambda number: abs(number - value), default=None)
    return None


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return list(value) if type(value) is tuple else value
