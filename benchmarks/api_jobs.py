"""The calls that api.py times. Each side starts from the same data, and converts it as it must.

A job makes the data of one size, and returns two calls: ours, given the package, and the peer's.
"""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import NamedTuple

import numpy as np
from scipy.optimize import linprog
from scipy.sparse import coo_matrix
from sklearn import metrics

import learnlaws

ROWS, FEWER, SCORES = (10, 100_000), (10, 10_000), (10, 10**7)
UPDATES = 200


class Job(NamedTuple):
    names: list[str]
    on: str
    peer: str
    sizes: tuple[int, int]
    make: Callable


JOBS = []


def job(names, peer, sizes=ROWS, on="", **options):
    def register(make):
        JOBS.append(Job(names.split(), on, peer, sizes, partial(make, **options)))
        return make

    return register


def floats(shape, seed, data):
    """Positive random floats: long, or with the three places of a typed decimal."""
    values = np.random.default_rng(seed).random(shape) + 0.001
    return values.round(3) if "decimals" in data else values


def given(array, data):
    return array.tolist() if "list" in data else array


def labels(x, seed=9):
    return np.where((x > 0.5) ^ (np.random.default_rng(seed).random(len(x)) < 0.2), 1, -1)


def on_each(*data):
    """`job`, once for each kind of data."""

    def jobs(names, peer, sizes=ROWS):
        def register(make):
            for each in data:
                job(names, peer, sizes, each, data=each)(make)
            return make

        return register

    return jobs


on_all = on_each("float lists", "float arrays", "decimals in lists", "decimals in arrays")


def same(x):
    return x


def sign(x):
    return +1 if x > 0.5 else -1


def columns(sample):
    return np.array([x for x, _ in sample]), np.array([y for _, y in sample])


def pairs(x, y, data):
    return list(zip(given(x, data), given(y, data), strict=True))


# The errors of a hypothesis. Its peer has the predictions in an array, and calls no hypothesis.


@on_all("error_per_weight squared", "`np.average`")
def _(n, data):
    x, y, w = (floats(n, seed, data) for seed in range(3))
    sample, weights = pairs(x, y, data), given(w, data)
    return (
        lambda ll: ll.error_per_weight(ll.squared, same, sample, weights),
        lambda: np.average((x - y) ** 2, weights=w),
    )


@on_all("error_per_example absolute", "`np.mean`")
def _(n, data):
    x, y, w = (floats(n, seed, data) for seed in range(3))
    sample, weights = pairs(x, y, data), given(w, data)
    return (
        lambda ll: ll.error_per_example(ll.absolute, same, sample, weights),
        lambda: np.mean(w * abs(x - y)),
    )


@on_each("float lists", "float arrays")("e_in zero_one", "`np.mean`")
def _(n, data):
    y = labels(x := floats(n, 0, data))
    sample = pairs(x, y, data)
    return lambda ll: ll.e_in(ll.zero_one, sign, sample), lambda: np.mean((x > 0.5) != (y > 0))


@job("e_in Costs CIA SUPERMARKET Stump", "`np.mean`", on="float lists")
def _(n):
    y = labels(x := floats(n, 0, ""))
    sample = pairs(x, y, "list")
    return (
        lambda ll: ll.e_in(ll.CIA, ll.Stump(0.5), sample),
        lambda: np.mean(((x > 0.5) != (y > 0)) * np.where(y > 0, 1, 1000)),
    )


PEERS = {
    "Pinball": lambda s, y: np.maximum(0.9 * (y - s), 0.1 * (s - y)),
    "Hinge": lambda s, y: np.maximum(0, 1 - y * s),
    "SignError": lambda s, y: (s > 0) != (y > 0),
    "SquaredSurrogate": lambda s, y: (1 - y * s) ** 2,
}


def loss(n, name):
    y = labels(x := floats(n, 0, ""))
    sample, error = pairs(x, y, "list"), getattr(learnlaws, name)(*[0.9] * (name == "Pinball"))
    return lambda ll: ll.e_in(error, same, sample), lambda: PEERS[name](x, y).mean()


for each in PEERS:
    job(f"e_in {each}", "`np.mean`", on="float lists", name=each)(loss)


@job("class_weights", "`np.where`")
def _(n):
    sample = pairs(x := floats(n, 0, ""), labels(x), "list")
    return (
        lambda ll: ll.class_weights(ll.CIA, sample),
        lambda: np.where(np.array([y for _, y in sample]) > 0, 1, 1000),
    )


@job("duplicate", "a comprehension")
def _(n):
    rows, counts = list(range(n)), [k % 4 for k in range(n)]
    return (
        lambda ll: ll.duplicate(rows, counts),
        lambda: [row for row, k in zip(rows, counts, strict=True) for _ in range(k)],
    )


# Distributions


@on_all("quantiles empirical Interval", "`np.quantile`")
def _(n, data):
    x = given(floats(n, 0, data), data)
    return lambda ll: ll.quantiles(ll.empirical(x), 0.9), lambda: np.quantile(x, 0.9)


@on_all("variance empirical", "`np.var`")
def _(n, data):
    x = given(floats(n, 0, data), data)
    return lambda ll: ll.variance(ll.empirical(x)), lambda: np.var(x)


@job("Distribution", "a dict of floats", FEWER)
def _(n):
    masses = {k: 1 + k % 7 for k in range(n)}

    def peer():
        mass = sum(masses.values())
        return {t: m / mass for t, m in masses.items()}

    return lambda ll: ll.Distribution(masses), peer


@job("expected_error", "`np.mean`", FEWER, "floats")
def _(n):
    chances = learnlaws.empirical(y := floats(n, 0, ""))
    return lambda ll: ll.expected_error(ll.squared, 0.5, chances), lambda: np.mean((y - 0.5) ** 2)


@job("e_out", "`np.mean`", FEWER, "floats")
def _(n):
    x, y = floats(n, 0, ""), floats(n, 1, "")
    chances = learnlaws.empirical(pairs(x, y, "list"))
    return lambda ll: ll.e_out(ll.squared, same, chances), lambda: np.mean((x - y) ** 2)


@job("ideal", "`np.mean`, `np.median`", FEWER, "floats")
def _(n):
    chances = learnlaws.empirical(y := floats(n, 0, ""))
    return (
        lambda ll: (ll.ideal(ll.squared, chances), ll.ideal(ll.absolute, chances)),
        lambda: (np.mean(y), np.median(y)),
    )


@job("joint flip_noise", "a dict of floats", FEWER)
def _(n):
    inputs = learnlaws.empirical(x := floats(n, 0, "").tolist())
    return (
        lambda ll: ll.joint(inputs, ll.flip_noise(sign, keep=0.8)),
        lambda: {(v, s * sign(v)): p / n for v in x for s, p in ((+1, 0.8), (-1, 0.2))},
    )


@job("bayes_error", "a dict of floats", FEWER)
def _(n):
    counts = Counter({(x, y): 1 + (x + y) % 7 for x in range(n) for y in (+1, -1)})
    chances = learnlaws.Distribution(counts)
    return (
        lambda ll: ll.bayes_error(ll.zero_one, chances),
        lambda: sum(min(counts[x, +1], counts[x, -1]) for x in range(n)) / counts.total(),
    )


# The confusion matrix

RATIOS = {
    "f1": metrics.f1_score,
    "accuracy": metrics.accuracy_score,
    "precision": metrics.precision_score,
    "recall": metrics.recall_score,
    "specificity": partial(metrics.recall_score, pos_label=-1),
    "balanced_accuracy": metrics.balanced_accuracy_score,
}


def ratio(n, name, data):
    x = floats(n, 0, "")
    p, y = (given(labels(x, seed), data) for seed in (1, 2))
    w = given(floats(n, 3, data), data) if "weights" in data else None
    return (
        lambda ll: getattr(ll, name)(ll.confusion(p, y, w)),
        lambda: RATIOS[name](y, p, sample_weight=w),
    )


for each in RATIOS:
    job(f"{each} confusion", "scikit-learn", on="arrays", name=each, data="arrays")(ratio)
for each in "lists", "arrays, decimals as weights", "arrays, floats as weights":
    job("f1 confusion", "scikit-learn", on=each, name="f1", data=each)(ratio)


# Scores


def scored(n, data):
    random = np.random.default_rng(0)
    y = (np.arange(n) % 10 == 0).astype(int)
    return random.normal(size=n) + y, y, random.integers(1, 100, n) if "whole" in data else None


@on_each("no weights", "whole weights")("auc", "`roc_auc_score`", SCORES)
def _(n, data):
    s, y, w = scored(n, data)
    return lambda ll: ll.auc(s, y, w), lambda: metrics.roc_auc_score(y, s, sample_weight=w)


@on_each("no weights", "whole weights")("best_thresholds", "`roc_curve`, `argmin`", SCORES)
def _(n, data):
    s, y, w = scored(n, data)

    def peer():
        far, hits, thresholds = metrics.roc_curve(y, s, sample_weight=w)
        share = np.average(y, weights=w)
        return thresholds[np.argmin((1 - share) * far + 10 * share * (1 - hits))]

    return lambda ll: ll.best_thresholds(ll.SUPERMARKET, s, y, w), peer


@job("equal_error_rate", "`roc_curve`, `interp`", (10, 10**6), "no weights")
def _(n):
    s, y, _ = scored(n, "")

    def peer():
        far, hits, _ = metrics.roc_curve(y, s)
        return np.interp(1, far + hits, far)

    return lambda ll: ll.equal_error_rate(s, y), peer


@job("average_precision", "`average_precision_score`", on="no weights")
def _(n):
    s, y, _ = scored(n, "")
    return lambda ll: ll.average_precision(s, y), lambda: metrics.average_precision_score(y, s)


# Learning


def float_trace(sample, weights):
    """The running vector and the pocket, after each update."""
    X, y = columns(sample)
    X, random = np.asfortranarray(np.c_[np.ones(len(X)), X]), np.random.default_rng(0)
    weights, positive = None if weights is None else np.asarray(weights), y > 0
    w = best = np.zeros(X.shape[1])
    least = np.inf
    for _ in range(UPDATES + 1):
        wrong = np.flatnonzero((X @ w > 0) != positive)
        if weights is None:
            error, n = len(wrong), wrong[random.integers(len(wrong))]
        else:
            ends = weights[wrong].cumsum()
            error, n = ends[-1], wrong[ends.searchsorted(random.random() * ends[-1])]
        if error < least:
            best, least = w, error
        yield w, best
        w = w + y[n] * X[n]


def training(n, name, data):
    X = floats((n, 4), 0, data)
    y = labels(X[:, 0])
    X[1], y[1] = X[0], -y[0]  # No vector is right on both, so each side makes all its updates.
    sample = pairs(X, y, data)
    w = floats(n, 1, data).tolist() if "weighted" in data else None
    return lambda ll: list(getattr(ll, name)(sample, UPDATES, w)), lambda: list(
        float_trace(sample, w)
    )


for each in "float lists", "float arrays", "decimals in lists", "float lists, weighted":
    for function in "pocket", "trace":
        job(function, "a numpy loop", (10, 2000), each, name=function, data=each)(training)
job("pocket", "a numpy loop", (100, 100_000), "float arrays", name="pocket", data="")(training)


@on_all("learn_stump", "`argsort`, `cumsum`")
def _(n, data):
    sample = pairs(x := floats(n, 0, data), labels(x), data)

    def peer():
        x, y = columns(sample)
        order = np.argsort(x)
        wrong = (y < 0).sum() + np.cumsum(y[order])
        return x[order[np.minimum(wrong, n - wrong).argmin()]]

    return lambda ll: ll.learn_stump(sample), peer


@job("stump_sample", "numpy's generator", FEWER)
def _(n):
    def peer():
        x, flips = np.random.default_rng(0).uniform(-1, 1, (2, n))
        return pairs(x, np.sign(x) * np.where(flips < -0.6, -1, 1), "list")

    return lambda ll: ll.stump_sample(n), peer


@job("stump_e_out", "the formula", (1, 1000))
def _(n):
    cuts = floats(n, 0, "").tolist()
    return (
        lambda ll: [ll.stump_e_out(ll.Stump(cut)) for cut in cuts],
        lambda: [0.5 + 0.3 * (min(abs(cut), 1) - 1) for cut in cuts],
    )


@job("threshold", "the formula", (1, 1000))
def _(n):
    costs = range(1, n + 1)
    return (
        lambda ll: [ll.threshold(ll.Costs(fp=1, fn=cost)) for cost in costs],
        lambda: [1 / (1 + cost) for cost in costs],
    )


# Bounds, each as far as its float. The VC dimension is 10, or a thousandth of a large N.


def log_growth(n, d):
    logs = [math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1) for k in range(d + 1)]
    return logs[-1] + math.log(sum(math.exp(term - logs[-1]) for term in logs))


@job("hoeffding", "`math`", (100, 10**6))
def _(n):
    return lambda ll: float(ll.hoeffding(n, 0.01)), lambda: 2 * math.exp(-2 * 0.01**2 * n)


@job("hoeffding_epsilon", "`math`", (100, 10**6))
def _(n):
    return lambda ll: float(ll.hoeffding_epsilon(n, 0.05)), lambda: math.sqrt(math.log(40) / 2 / n)


@job("vc_bound", "`math`", (10_000, 10**6))
def _(n):
    return (
        lambda ll: float(ll.vc_bound(n, 0.3, n // 1000)),
        lambda: 4 * math.exp(log_growth(2 * n, n // 1000) - 0.3**2 * n / 8),
    )


@job("vc_epsilon", "`math`", (10_000, 10**6))
def _(n):
    return (
        lambda ll: float(ll.vc_epsilon(n, 0.05, n // 1000)),
        lambda: math.sqrt(8 / n * (math.log(80) + log_growth(2 * n, n // 1000))),
    )


@job("sample_complexity", "bisection", (3, 100), "VC dimensions")
def _(d):
    def is_enough(n):
        return math.log(80) + log_growth(2 * n, d) <= 0.1**2 * n / 8

    def peer():
        high = next(d << k for k in count(1) if is_enough(d << k))
        return bisect_left(range(high), True, high // 2, key=is_enough)

    return lambda ll: ll.sample_complexity(lambda n: ll.vc_bound(n, 0.1, d), 0.05), peer


# The game, with five moves from each instance. benchmarks/game.py has many more shapes.


def game_of(n):
    """The arguments of a `Game`, and its moves as arrays. Staying is a move that costs nothing."""
    random = np.random.default_rng(0)
    positive, negative = (dict(enumerate(random.integers(1, 100, n).tolist())) for _ in "+-")
    origin = np.repeat(np.arange(n), 6)
    to = (origin + np.tile(np.arange(6), n)) % n
    cost = random.integers(1, 400, 6 * n) / 100 * (origin != to)
    moves = {x: {} for x in range(n)}
    for x, y, c in zip(origin.tolist(), to.tolist(), cost.tolist(), strict=True):
        moves[x].update({y: c} if x != y else {})
    us = partial(learnlaws.Utilities, true_positive=0, true_negative=0)
    players = us(false_negative=-2, false_positive=-3), us(false_negative=4, false_positive=0)
    return (positive, negative, *players, moves), origin, to, cost


def masses(arguments):
    return (np.array(list(mass.values())) for mass in arguments[:2])


@job("Game Utilities DISGUISE", "dicts of floats", FEWER)
def _(n):
    arguments, *_ = game_of(n)

    def peer():
        mass = sum(sum(masses.values()) for masses in arguments[:2])
        shares = [{x: m / mass for x, m in masses.items()} for masses in arguments[:2]]
        return shares, {x: {y: float(c) for y, c in to.items()} for x, to in arguments[4].items()}

    return lambda ll: ll.Game(*arguments), peer


@job("solve", "`linprog`", FEWER)
def _(n):
    arguments, origin, to, cost = game_of(n)
    game, (positive, negative) = learnlaws.Game(*arguments), masses(arguments)

    def peer():  # The adversary's value v(x) is at least 4 (1 - flag(x')) - cost, for each move.
        rows = np.tile(np.arange(6 * n), 2)
        matrix = coo_matrix((np.repeat([-1, -4], 6 * n), (rows, np.r_[origin, n + to])))
        bounds = [(None, None)] * n + [(0, 1)] * n
        return linprog(np.r_[positive / 2, 3 * negative], matrix, cost - 4, bounds=bounds)

    return lambda ll: ll.solve(game), peer


@job("regrets", "numpy", FEWER)
def _(n):
    arguments, origin, to, cost = game_of(n)
    game, (positive, negative) = learnlaws.Game(*arguments), masses(arguments)
    profile = learnlaws.solve(game).profile
    flag = np.array([float(profile.flag.get(x, 0)) for x in range(n)])
    moves = zip(origin.tolist(), to.tolist(), strict=True)
    play = np.array([float(profile.play.get(x, {x: 1}).get(y, 0)) for x, y in moves])

    def peer():
        flow, gain = positive[origin] * play, 4 * (1 - flag[to]) - cost
        worth = 2 * np.bincount(to, flow) - 3 * negative
        best = positive @ gain.reshape(n, 6).max(axis=1)
        return np.maximum(worth, 0).sum() - worth @ flag, best - flow @ gain

    return lambda ll: ll.regrets(game, profile), peer
