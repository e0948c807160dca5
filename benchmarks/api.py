"""Time every name of `learnlaws` beside a float peer, and print a Markdown table.

    python benchmarks/api.py [NAME]... [--definitions]

With --definitions, the table also says how much longer the plain definition takes.
"""

import os

os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")

import sys
import time
from inspect import unwrap
from math import ceil
from types import SimpleNamespace

from api_jobs import JOBS

import learnlaws

REPEATS = int(os.environ.get("REPEATS", "3"))
SHORTEST, PATIENCE = 0.02, 2  # seconds: the least that is timed, and the most that is repeated


def timed(job, calls):
    started = time.process_time()
    for _ in range(calls):
        job()
    return (time.process_time() - started) / calls


def best(*jobs):
    """The least time of each job. They take turns, so that a slow spell hits all."""
    times = [timed(job, 1) for job in jobs]
    for _ in range(REPEATS):
        times = [
            min(t, timed(job, ceil(SHORTEST / max(t, 1e-6)))) if t < PATIENCE else t
            for job, t in zip(jobs, times, strict=True)
        ]
    return times


def figure(value):
    return f"{float(f'{value:.2g}'):,g}"


def duration(seconds):
    unit, name = next(
        (u, n) for u, n in ((1, "s"), (1e-3, "ms"), (1e-6, "µs")) if seconds >= u or n == "µs"
    )
    return f"{figure(seconds / unit)} {name}"


def cells(job, size, definitions):
    ours, peer = job.make(size)
    spaces = [learnlaws, definitions] if definitions else [learnlaws]
    theirs, mine, *plain = best(peer, *(lambda names=names: ours(names) for names in spaces))
    return [f"{size:,}", duration(mine), figure(mine / theirs), *(figure(t / mine) for t in plain)]


def main(arguments):
    chosen = set(arguments) - {"--definitions"}
    if unknown := chosen - {name for job in JOBS for name in job.names}:
        sys.exit(f"there is no benchmark of {', '.join(sorted(unknown))}")
    definitions = "--definitions" in arguments and SimpleNamespace(
        **{name: unwrap(getattr(learnlaws, name)) for name in learnlaws.__all__}
    )
    columns = ["Time", "÷ peer", *["Definition ÷ it"] * bool(definitions)]
    print(f"| Names | On | Peer | {' | '.join(['Small', *columns, 'Large', *columns])} |")
    print(f"|---|---|---|{'--:|' * 2 * (1 + len(columns))}")
    for job in JOBS:
        if not chosen or chosen & set(job.names):
            small, large = job.sizes
            row = cells(job, small, definitions)
            row += cells(job, large, definitions if large <= 10**5 else None)
            names = ", ".join(f"`{name}`" for name in job.names)
            print(f"| {names} | {job.on} | {job.peer} | {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
