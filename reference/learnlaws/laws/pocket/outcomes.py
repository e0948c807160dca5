"""Every pocket that the definition can return on a small case, with its probability."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple, TypeAlias

from learnlaws.definitions.pocket import Step
from learnlaws.laws.failures import Inapplicable
from learnlaws.solvers.training import ROUNDING, AmbiguousSign, FloatTraining

MOST_STEPS = 3000
AMBIGUOUS = "rounding decides a sign"
Vector: TypeAlias = tuple[float, ...]
Rows: TypeAlias = tuple[int, ...]
Order: TypeAlias = Callable[[list[int], Vector, Rows], Iterator[tuple[int, Rows, float]]]
"""From the mistakes, the weights and the order's state: each next row, state and their odds."""


@dataclass(frozen=True)
class PocketCase:
    """A sample and a budget. `start` is the subject's first w, divided by its step size."""

    X: tuple[Vector, ...]
    y: tuple[int, ...]
    weights: Vector | None = None
    updates: int = 1
    start: Vector | None = None

    @property
    def origin(self) -> Vector:
        """The first w."""
        return self.start or (0,) * (len(self.X[0]) + 1)


class Convention(NamedTuple):
    """sign(0) when a mistake is drawn, and when errors are counted. See `FloatTraining`."""

    to_update: int = -1
    to_count: int = -1
    exact_zeros: bool = False


def by_weight(wrong: list[int], weights: Vector, state: Rows) -> Iterator[tuple[int, Rows, float]]:
    """The definition's random order."""
    return ((n, (), weights[n]) for n in wrong)


def uniform(wrong: list[int], weights: Vector, state: Rows) -> Iterator[tuple[int, Rows, float]]:
    """Each mistake is as likely, whatever its weight."""
    return ((n, (), 1) for n in wrong)


def _scan(orders: Callable[[Rows], Sequence[Rows]], after: Callable[[Rows, int], Rows]) -> Order:
    """The first mistake in an order of the rows. The state is that order, or () for a new one."""

    def draws(wrong: list[int], weights: Vector, state: Rows) -> Iterator[tuple[int, Rows, float]]:
        for rows in [state] if set(state) & set(wrong) else orders(tuple(range(len(weights)))):
            at = next(at for at, n in enumerate(rows) if n in wrong)
            yield rows[at], after(rows, at + 1), 1

    return draws


def _shuffles(rows: Rows) -> list[Rows]:
    return list(permutations(rows))


def _rotations(rows: Rows) -> list[Rows]:
    return [rows[n:] + rows[:n] for n in rows]


OTHER_ORDERS: Mapping[str, Order] = {
    "a shuffled cycle": _scan(_shuffles, lambda rows, at: rows[at:] + rows[:at]),
    "a shuffle before each pass": _scan(_shuffles, lambda rows, at: rows[at:]),
    "the first mistake in a shuffled order": _scan(_shuffles, lambda rows, at: rows),
    "a cycle from a random row": _scan(_rotations, lambda rows, at: rows[at:] + rows[:at]),
    "a scan from a random row": _scan(_rotations, lambda rows, at: ()),
}


@lru_cache(maxsize=512)
def training(case: PocketCase, sign_of_zero: int, exact_zeros: bool) -> FloatTraining:
    """The definition on this case."""
    rows = case.X, case.y, case.weights
    return FloatTraining(
        *rows, start=case.start, sign_of_zero=sign_of_zero, exact_zeros=exact_zeros
    )


@lru_cache(maxsize=4096)
def outcomes(case: PocketCase, rule: Convention, order: Order = by_weight) -> dict[Vector, float]:
    """Found by taking `Training.step` on every draw. Raises Inapplicable."""
    drawing, counting = (training(case, sign, rule.exact_zeros) for sign in rule[:2])
    weights, work = case.weights or (1,) * len(case.y), 0
    found: dict[Vector, float] = defaultdict(float)
    try:
        states: Mapping[tuple[Step, Rows], float] = {(counting.start(), ()): 1}
        for left in range(case.updates, -1, -1):
            later: dict[tuple[Step, Rows], float] = defaultdict(float)
            for (last, state), chance in states.items():
                if not left or not (wrong := drawing.mistakes(last.w)):
                    found[tuple(map(float, last.pocket))] += chance
                    continue
                if (work := work + len(wrong)) > MOST_STEPS:
                    raise Inapplicable("it has too many runs to list")
                steps = {n: replace(counting.step(last, n), row=-1, replaced=False) for n in wrong}
                draws = Counter(order(wrong, weights, state))
                total = sum(odds * times for (*_, odds), times in draws.items())
                for (row, then, odds), times in draws.items():
                    later[steps[row], then] += chance * odds * times / total
            if not (states := later):
                break
    except AmbiguousSign:
        raise Inapplicable(AMBIGUOUS) from None
    return dict(found)


def same_direction(one: Vector, other: Vector) -> bool:
    """Equal up to a positive factor, such as a step size, and single-precision rounding."""
    a, b = (max(*map(abs, w), 1e-7) for w in (one, other))
    return all(abs(p / a - q / b) < ROUNDING for p, q in zip(one, other, strict=True))


def probability(w: Vector, case: PocketCase, rule: Convention, order: Order = by_weight) -> float:
    """That the definition returns w, or a positive multiple of it."""
    return sum(p for v, p in outcomes(case, rule, order).items() if same_direction(w, v))
