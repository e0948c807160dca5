"""Time the exact weighted errors beside scikit-learn's metrics, and print a Markdown table."""

import os

os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")

import math
import time
import tracemalloc
from functools import partial

import numpy as np
from sklearn.metrics import mean_squared_error, zero_one_loss

from learnlaws.definitions.errors import squared, zero_one
from learnlaws.solvers.arrays import error_per_weight

REPEATS = int(os.environ.get("REPEATS", "3"))
ROWS = int(os.environ.get("ROWS", 10**7))


def timed(job):
    started = time.process_time()
    result = job()
    return time.process_time() - started, result


def peak(job):
    tracemalloc.start()
    job()
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{most / 1e6:.0f} MB"


def compare(name, error, peer, predictions, truths, weights):
    jobs = (
        partial(error_per_weight, error, predictions, truths, weights),
        partial(peer, truths, predictions, sample_weight=weights),
    )
    turns = [[timed(job) for job in jobs] for _ in range(REPEATS)]
    (ours, exact), (theirs, rounded) = map(min, zip(*turns, strict=True))
    assert math.isclose(exact, rounded, rel_tol=1e-9), (float(exact), rounded)
    times = f"{ours:.2f} s | {theirs:.2f} s | {ours / theirs:.2f}"
    print(f"| {name} | {times} | {' | '.join(map(peak, jobs))} |", flush=True)


def main():
    random = np.random.default_rng(0)
    weights = random.random(ROWS)
    print(f"| {ROWS:,} rows | Exact | scikit-learn | Ratio | Exact: peak | scikit-learn: peak |")
    print("|---|--:|--:|--:|--:|--:|")
    compare("0/1 error", zero_one, zero_one_loss, *random.integers(2, size=(2, ROWS)), weights)
    compare("Squared error", squared, mean_squared_error, *random.normal(size=(2, ROWS)), weights)


if __name__ == "__main__":
    main()
