"""The minimum cost camouflage as a knapsack problem, for more features than can be tried."""

from collections.abc import Iterable
from functools import cached_property, reduce
from math import inf
from typing import TypeAlias

from learnlaws.definitions import camouflage
from learnlaws.definitions.camouflage import Camouflage
from learnlaws.definitions.features import FeatureCosts, Row, cost_limit
from learnlaws.definitions.naive_bayes import NaiveBayes
from learnlaws.exact.collections import as_row
from learnlaws.exact.numbers import ONE, ZERO, Number, NumberLike

MAX_PARTIAL = 100_000

Odds: TypeAlias = Number | float
"""A positive mass over a negative one: a Number, or `inf`. 0/0 is 0, since such an x passes."""


def minimum_cost_camouflage(
    model: NaiveBayes, costs: FeatureCosts, x: Row, below: NumberLike | None = None
) -> Camouflage | None:
    """The answer of the definition, ties included.

    For each suffix of the features it keeps the Pareto front of cost and odds: at most one change
    for each total cost, and MAX_PARTIAL in all.
    """
    x, limit = as_row(x), cost_limit(below)
    if not model.flags(x):
        return Camouflage(x, ZERO) if limit > 0 else None
    choices = [
        [(value, w, _odds(plus(value), minus(value))) for value, w in options.items()]
        for options, plus, minus in zip(
            costs.options(x), model.positive, model.negative, strict=True
        )
    ]
    free = [i for i, options in enumerate(choices) if len(options) > 1]
    fixed = (options[0][2] for options in choices if len(options) == 1)
    odds = reduce(_times, fixed, _odds(model.prior, ONE - model.prior))

    suffixes: list[list[tuple[Number, Odds]]] = [[(ZERO, ONE)]]
    for i in reversed(free):
        if sum(map(len, suffixes)) + len(suffixes[0]) * len(choices[i]) > MAX_PARTIAL:
            raise ValueError(
                f"the camouflage needs more than the limit of {MAX_PARTIAL:,} partial changes: "
                "round the costs to fewer distinct values"
            )
        longer = ((w + rest, _times(r, s)) for _, w, r in choices[i] for rest, s in suffixes[0])
        suffixes.insert(0, _pareto_front(pair for pair in longer if pair[0] < limit))

    threshold = model.threshold

    def cheapest(so_far: Odds, suffix: list[tuple[Number, Odds]]) -> Number | None:
        return next((w for w, r in suffix if _times(so_far, r) <= threshold), None)

    if (cost := cheapest(odds, suffixes[0])) is None:
        return None
    sent, left = list(x), cost
    for i, suffix in zip(free, suffixes[1:], strict=True):
        sent[i], left, odds = next(
            (value, left - w, _times(odds, r))
            for value, w, r in choices[i]
            if cheapest(_times(odds, r), suffix) == left - w
        )
    return Camouflage(tuple(sent), cost)


class CamouflageStrategy(camouflage.CamouflageStrategy):
    """The definition's strategy, with each camouflage found by the knapsack search and cached."""

    @cached_property
    def _cache(self) -> dict[Row, Row]:
        return {}

    def __call__(self, x: Row) -> Row:
        if (x := as_row(x)) not in self._cache:
            found = minimum_cost_camouflage(self.model, self.costs, x, below=self.delta)
            self._cache[x] = found.instance if found else x
        return self._cache[x]


def _odds(positive: Number, negative: Number) -> Odds:
    return ZERO if not positive else positive / negative if negative else inf


def _times(r: Odds, s: Odds) -> Odds:
    return ZERO if not (r and s) else inf if isinstance(r, float) or isinstance(s, float) else r * s


def _pareto_front(pairs: Iterable[tuple[Number, Odds]]) -> list[tuple[Number, Odds]]:
    """By rising cost, each pair whose odds are lower than those of every cheaper one."""
    kept: list[tuple[Number, Odds]] = []
    for cost, odds in sorted(pairs):
        if not kept or odds < kept[-1][1]:
            kept.append((cost, odds))
    return kept
