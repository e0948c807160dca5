"""How many ways a set of hypotheses can label N points."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, combinations
from typing import TypeAlias

from learnlaws.definitions.errors import Yhat
from learnlaws.definitions.risk import Hypothesis, X
from learnlaws.exact.collections import listed, members
from learnlaws.exact.labels import as_key
from learnlaws.exact.numbers import count

MAX_POINTS = 16

Labellings: TypeAlias = frozenset[tuple[object, ...]]


def hypothesis_list(hypotheses: Iterable[Hypothesis[X, Yhat]]) -> list[Hypothesis[X, Yhat]]:
    """One function or more, as a list."""
    found = list(listed(hypotheses, "the hypotheses"))
    if not found:
        raise ValueError("there are no hypotheses")
    for h in found:
        if not callable(h):
            raise ValueError(f"a hypothesis must be a function, not {h!r}")
    return found


def distinct(inputs: Iterable[X]) -> list[X]:
    """The inputs in their order, each once."""
    found: list[X] = []
    for x in members(inputs, "the inputs"):
        if as_key(x) not in map(as_key, found):
            found.append(x)
        if len(found) > MAX_POINTS:
            raise ValueError(f"there may be at most {MAX_POINTS} different inputs")
    return found


def dichotomies(hypotheses: Iterable[Hypothesis[X, Yhat]], points: Iterable[X]) -> Labellings:
    """H(x_1, ..., x_N) = {(h(x_1), ..., h(x_N)) for each h}: the labellings of these points.

    >>> sorted(dichotomies([lambda x, a=a: +1 if x > a else -1 for a in range(9)], [2, 5]))
    [(-1, -1), (-1, 1), (1, 1)]
    """
    xs = members(points, "the points")
    return frozenset(tuple(as_key(h(x)) for x in xs) for h in hypothesis_list(hypotheses))


def growth(hypotheses: Iterable[Hypothesis[X, Yhat]], inputs: Iterable[X], n: int) -> int:
    """m(N) = the most labellings that the hypotheses give to any N different inputs.

    >>> rays = [lambda x, a=a: x > a for a in range(-1, 4)]
    >>> growth(rays, range(4), 3)
    4
    """
    n, xs = count(n, "N", 0), distinct(inputs)
    if n > len(xs):
        raise ValueError(f"m({n}) needs {n} different inputs, but got {len(xs)}")
    return max(_counts(dichotomies(hypotheses, xs), n))


def shatters(hypotheses: Iterable[Hypothesis[X, Yhat]], points: Iterable[X]) -> bool:
    """Whether hypotheses with two labels give N different points all 2^N labellings.

    >>> rays = [lambda x, a=a: x > a for a in range(-1, 4)]
    >>> shatters(rays, [1]), shatters(rays, [1, 2])
    (True, False)
    """
    xs = distinct(points)
    return bool(len(_with_two_labels(dichotomies(hypotheses, xs))) == 2 ** len(xs))


def break_point(hypotheses: Iterable[Hypothesis[X, Yhat]], inputs: Iterable[X]) -> int | None:
    """The least k such that no k of the inputs are shattered: m(k) < 2^k.

    It is None if the inputs are shattered all together, since they then show no break point.

    >>> break_point([lambda x, a=a: x > a for a in range(-1, 4)], range(4))
    2
    """
    xs = distinct(inputs)
    labellings = _with_two_labels(dichotomies(hypotheses, xs))
    return next((k for k in range(len(xs) + 1) if 2**k not in _counts(labellings, k)), None)


def vc_dimension(hypotheses: Iterable[Hypothesis[X, Yhat]], inputs: Iterable[X]) -> int:
    """d = the largest N with m(N) = 2^N, for hypotheses with two labels: the break point less 1.

    >>> vc_dimension([lambda x, a=a: x > a for a in range(-1, 4)], range(4))
    1
    """
    xs = distinct(inputs)
    k = break_point(hypotheses, xs)
    return len(xs) if k is None else k - 1


def sauer(n: int, d: int) -> int:
    """Σ_{i≤d} C(N, i): the most that m(N) can be at VC dimension d.

    >>> sauer(5, 2)
    16
    """
    n, d = count(n, "N", 0), count(d, "the VC dimension", 0)
    # C(N, i + 1) = C(N, i) (N - i) / (i + 1)
    return sum(accumulate(range(min(n, d)), lambda c, i: c * (n - i) // (i + 1), initial=1))


def polynomial(n: int, d: int) -> int:
    """N^d + 1: simpler than Sauer's sum, and never below it.

    >>> polynomial(5, 2)
    26
    """
    return int(count(n, "N", 0) ** count(d, "the VC dimension", 0)) + 1


def _counts(labellings: Labellings, n: int) -> Iterator[int]:
    """For each choice of N of the points, how many labellings those N get."""
    for chosen in combinations(range(max(map(len, labellings))), n):
        yield len({tuple(labels[i] for i in chosen) for labels in labellings})


def _with_two_labels(labellings: Labellings) -> Labellings:
    labels = {label for labelling in labellings for label in labelling}
    if len(labels) > 2:
        raise ValueError(f"shattering is for two labels, but the hypotheses give {len(labels)}")
    return labellings
