"""Sparse linear equations, solved exactly."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from heapq import heapify, heappop, heappush
from typing import TypeAlias

from learnlaws.exact.numbers import Rational

Terms: TypeAlias = dict[int, Rational]
"""The coefficient, never 0, of each unknown. Integers stay `int`, which is much faster."""


def quotient(top: Rational, bottom: Rational) -> Rational:
    """top / bottom, and never a float."""
    return top if bottom == 1 else -top if bottom == -1 else Fraction(top, bottom)


def solve(equations: Sequence[Terms], right: Sequence[Rational]) -> dict[int, Rational]:
    """The unknowns of a square system. A singular one raises ZeroDivisionError.

    Gaussian elimination, the shortest equation first: the equations of a tree never fill in.

    >>> solve([{0: 1, 1: 1}, {0: 1, 1: -1}], [2, 1])
    {1: Fraction(1, 2), 0: Fraction(3, 2)}
    """
    left, right = [dict(terms) for terms in equations], list(right)
    uses = defaultdict(list)
    for i, terms in enumerate(left):
        for unknown in terms:
            uses[unknown].append(i)
    singles = [i for i, terms in enumerate(left) if len(terms) == 1]
    longer = [(len(terms), i) for i, terms in enumerate(left) if len(terms) != 1]
    heapify(longer)
    done = [False] * len(left)
    steps: list[tuple[int, Rational, int]] = []
    while len(steps) < len(left):
        size, i = (1, singles.pop()) if singles else heappop(longer)
        terms = left[i]
        if done[i] or len(terms) > size:
            continue
        if not terms:
            raise ZeroDivisionError("the equations are singular")
        unknown = min(terms, key=lambda u: len(uses[u])) if size > 1 else next(iter(terms))
        pivot, done[i] = terms.pop(unknown), True
        steps.append((unknown, pivot, i))
        for k in uses[unknown]:
            other = left[k]
            if done[k] or unknown not in other:
                continue
            factor = quotient(other.pop(unknown), pivot)
            right[k] -= factor * right[i]
            for u, coefficient in terms.items():
                if u not in other:
                    uses[u].append(k)
                if rest := other.pop(u, 0) - factor * coefficient:
                    other[u] = rest
            if len(other) == 1:
                singles.append(k)
            else:
                heappush(longer, (len(other), k))
    values: dict[int, Rational] = {}
    for unknown, pivot, i in reversed(steps):
        rest = right[i]
        for u, coefficient in left[i].items():
            rest -= coefficient * values[u]
        values[unknown] = quotient(rest, pivot)
    return values
