"""Time the exact pocket beside a plain float numpy loop, and print a Markdown table."""

import os

os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")

import time
import tracemalloc
from fractions import Fraction
from functools import partial
from pathlib import Path

import numpy as np

from learnlaws.solvers.pocket import Prepared

REPEATS = int(os.environ.get("REPEATS", "3"))
DATA = Path(os.environ.get("LEARNLAWS_DATA") or Path(__file__).parents[2] / "shared" / "data")


def with_bias(X):
    """Stored column by column, as ours is: that is the quicker layout for the peer too."""
    return np.asfortranarray(np.column_stack([np.ones(len(X)), X]))


def float_pocket(X, y, updates, weights=None, seed=0):
    """One product for each update, which serves both the error and the next draw."""
    random, positive = np.random.default_rng(seed), y > 0
    w = best = np.zeros(X.shape[1])
    least = np.inf
    for _ in range(updates + 1):
        wrong = np.flatnonzero((X @ w > 0) != positive)
        if len(wrong) == 0:
            return w
        if weights is None:
            error, n = len(wrong), wrong[random.integers(len(wrong))]
        else:
            ends = weights[wrong].cumsum()
            error, n = ends[-1], wrong[ends.searchsorted(random.random() * ends[-1])]
        if error < least:
            best, least = w, error
        w = w + y[n] * X[n]
    return best


def timed(job, *arguments):
    started = time.process_time()
    result = job(*arguments)
    return time.process_time() - started, result


def peak(convert, run):
    """Megabytes allocated at most, on top of the input."""
    tracemalloc.start()
    run(convert())
    size = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return size / 1e6


def compare(name, convert, run, peer_convert, peer_run):
    times = []
    for _ in range(REPEATS):  # in turn, so that a slow spell hits both
        converting, prepared = timed(convert)
        peer_converting, arrays = timed(peer_convert)
        times.append(
            (converting, timed(run, prepared)[0], peer_converting, timed(peer_run, arrays)[0])
        )
    a, b, c, d = map(min, zip(*times, strict=True))
    print(f"| {name} | {a:.2f} + {b:.2f} s | {c:.2f} + {d:.2f} s ", end="")
    print(f"| {b / d:.2f} | {(a + b) / (c + d):.2f} |", flush=True)


def noisy_labels(X, random):
    scores = X @ random.normal(size=X.shape[1])
    return np.where((scores > np.median(scores)) ^ (random.random(len(X)) < 0.1), 1, -1)


def large(name, X, y, weights=None, sample=None):
    compare(
        name,
        partial(Prepared, sample) if sample else partial(Prepared.from_arrays, X, y, weights),
        lambda prepared: prepared.run(1000),
        lambda: with_bias(np.array([x for x, _ in sample], dtype=float) if sample else X),
        lambda arrays: float_pocket(arrays, y, 1000, weights),
    )


def homework():
    tables = [(DATA / f"hw1_18_{part}.dat").read_text().splitlines() for part in ("train", "test")]

    def convert():
        rows = ([[*map(Fraction, line.split())] for line in table] for table in tables)
        return [Prepared([(x, y) for *x, y in table]) for table in rows]

    def run(prepared):
        train, test = prepared
        return [test.mistakes(train.run(50, seed=s).pocket).mean() for s in range(2000)]

    def peer_convert():
        return [(with_bias(table[:, :-1]), table[:, -1]) for table in map(np.loadtxt, tables)]

    def peer_run(arrays):
        train, (X, y) = arrays
        return [((X @ float_pocket(*train, 50, seed=s) > 0) != (y > 0)).mean() for s in range(2000)]

    compare("Homework, 2,000 runs of 50 updates", convert, run, peer_convert, peer_run)


def main():
    random = np.random.default_rng(0)
    X, bits = random.normal(size=(100_000, 20)), random.integers(2, size=(100_000, 20))
    y = noisy_labels(X, random)
    print("| Job | Exact: convert + run | Floats: convert + run | Ratio, run | Ratio, in all |")
    print("|---|--:|--:|--:|--:|")
    large("Doubles", X, y)
    large("Doubles, CIA costs", X, y, np.where(y > 0, 1, 1000))
    large("Doubles, a random double as each weight", X, y, random.random(len(X)))
    large("0/1 features (many zero scores)", bits, noisy_labels(bits, random))
    decimals = [[Fraction(n, 10**6) for n in x] for x in (X * 10**6).astype(int).tolist()]
    large(
        "Six-place decimals, as fractions", X, y, sample=[*zip(decimals, y.tolist(), strict=True)]
    )
    if DATA.is_dir():
        homework()
    else:
        print(f"| Homework: skipped, no data at {DATA} | | | | |")
    print("\n| Rows × 20 doubles | Data | Exact: peak | Floats: peak |\n|--:|--:|--:|--:|")
    for n in 10_000, 100_000:
        ours = peak(partial(Prepared.from_arrays, X[:n], y[:n]), lambda ready: ready.run(1000))
        peer = peak(partial(with_bias, X[:n]), partial(float_pocket, y=y[:n], updates=1000))
        print(f"| {n:,} | {X[:n].nbytes / 1e6:.1f} MB | {ours:.1f} MB | {peer:.1f} MB |")


if __name__ == "__main__":
    main()
