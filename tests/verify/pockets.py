"""Pockets as students write them. `how` names the departures from the definition."""

import random

import numpy as np


def pocket(X, y, updates, sample_weight=None, seed=None, how=""):
    how = how.split("+")
    X = np.c_[np.ones(len(y)), X]
    u = np.ones(len(y)) if sample_weight is None else sample_weight
    u = u.astype(int) if "truncates" in how else u
    seed = random.SystemRandom().getrandbits(32) if "unseeded" in how else seed
    rng = np.random.default_rng(seed + updates * ("mixes" in how))
    rate = 0.1 if "tenth" in how else 0.5 if "half" in how else 1

    def wrong(w):
        if "margin" in how:
            return y * (X @ w) <= 0
        return np.where(X @ w >= 0 if "plus" in how else X @ w > 0, 1, -1) != y

    def error(w):
        return wrong(w).sum() if "unweighted" in how else (u / u.sum())[wrong(w)].sum()

    w = np.zeros(X.shape[1])
    w = np.linalg.pinv(X) @ y if "regression" in how else w
    w = rng.normal(size=len(w)) if "random-start" in how else w
    best = w if "alias" in how else w.copy()
    least = np.inf if "no-start" in how else error(w)
    cycle, at = rng.permutation(len(y)) if "shuffled" in how else np.arange(len(y)), 0
    budget = updates * (len(y) if "passes" in how else 1) + ("extra" in how) - ("short" in how)
    for _ in range(budget):
        if "from-pocket" in how:
            w = best.copy()
        rows = np.flatnonzero(wrong(w) & (u > 0))
        if "tolerant" in how and least < 0.05:
            break
        while not len(rows) and "spins" in how:
            pass
        if not len(rows) and "no-exit" not in how:
            break
        if {"cyclic", "shuffled", "visits", "passes"} & set(how):
            while cycle[at % len(y)] not in rows and not {"visits", "passes"} & set(how):
                at += 1
            n, at = cycle[at % len(y)], at + 1
            if n not in rows:
                continue
        else:
            odds = np.cumsum(u[rows] ** (0 if "uniform" in how else 0.85 if "nearly" in how else 1))
            n = rows[np.searchsorted(odds, rng.random() * odds[-1])]
        w += rate * y[n] * X[n] * (u[n] if "scaled" in how else 1)
        w = np.trunc(w) if "ints" in how else w
        now = error(w)
        if now < least or ("ties" in how and now == least):
            best, least = w if {"alias", "alias-later"} & set(how) else w.copy(), now
    return best / (best[0] or 1) if "rescaled" in how else best


def plain(X, y, updates, first_more_often=0.0):
    """Lists and the global generator; no weights and no seed."""

    def mistakes(w):
        return [n for n, x in enumerate(X) if (1 if w[0] + np.dot(w[1:], x) > 0 else -1) != y[n]]

    w = best = [0] * (len(X[0]) + 1)
    for _ in range(updates):
        if not (rows := mistakes(w)):
            break
        n = rows[0] if random.random() < first_more_often else random.choice(rows)
        w = [a + y[n] * b for a, b in zip(w, [1, *X[n]], strict=True)]
        best = min(best, w, key=lambda v: len(mistakes(v)))
    return best


def scanning(X, y, updates, order):
    """It takes the next mistake in some random order of the rows."""
    X, rows = np.c_[np.ones(len(y)), X], np.arange(len(y))
    shuffled, rolled = np.random.permutation(rows), np.roll(rows, np.random.randint(len(y)))
    w = best = np.zeros(X.shape[1])
    queue = []
    for _ in range(updates):
        if not (wrong := y * (X @ w) <= 0).any():
            break
        queue = queue if order in ("reshuffled", "rotated") else []
        while not queue or not wrong[queue[0]]:
            passes = {"reshuffled": np.random.permutation(rows), "first of a shuffle": shuffled}
            passes |= {"rotated": rolled, "onwards": np.roll(rows, np.random.randint(len(y)))}
            queue = queue[1:] or list(passes[order])
        n = queue.pop(0)
        w = w + y[n] * X[n]
        best = min(best, w, key=lambda v: np.sum(y * (X @ v) <= 0))
    return best


def by_copying(X, y, updates, sample_weight):
    return plain(np.repeat(X, sample_weight, axis=0), np.repeat(y, sample_weight), updates)


def other_signature(X, y, eta=1.0, updates=50, weights=None):
    """Here `weights` is where w starts."""
    start = np.zeros(X.shape[1] + 1) if weights is None else weights
    return eta * (start + plain(X, y, updates))


def never_returns(X, y, updates):
    while True:
        pass


def without_bias(X, y, updates):
    return plain(X, y, updates)[1:]
