"""Time `learnlaws solve` beside other solvers, process against process, in Markdown tables.

game.py [PART]...  runs the parts that are named, or all of them.
"""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from importlib.util import find_spec
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import NamedTuple

REPEATS = int(os.environ.get("REPEATS", "3"))
TIMEOUT = float(os.environ.get("TIMEOUT", "15"))
PATIENCE = 600
FOLDER = tempfile.TemporaryDirectory()
GAME, OUT = Path(FOLDER.name, "game.json"), Path(FOLDER.name, "out.json")
OUTCOMES = ["true_positive", "false_negative", "true_negative", "false_positive"]
AWKWARD = {
    "A part in 10^30 apart": lambda r: f"{r.randint(1, 3)}.{r.randrange(10):030}",
    "10^30 beside 1": lambda r: r.randrange(4) * r.choice([1, 10**30]),
    "10^-400 beside 1": lambda r: f"{r.randrange(4)}e{r.choice([0, -400])}",
    "Every scale down to 10^-60": lambda r: f"{r.randint(1, 3)}e-{r.randrange(61)}",
    "Denominators up to 10,000": lambda r: f"{r.randrange(10**4)}/{r.randint(2500, 10**4)}",
}


class Run(NamedTuple):
    seconds: float
    megabytes: float


def write(*arguments, **options):
    """In a process of its own, since a child's peak memory starts from its parent's."""
    writer = get_context("fork").Process(target=generate, args=arguments, kwargs=options)
    writer.start()
    writer.join()


def generate(n, moves=5, number=None, bits=0):
    r = Random(0)
    mass = number or (lambda r: r.randrange(100))
    cost = number or (lambda r: r.randrange(1, 400) / 100)
    instances = {f"x{i}": {"positive": mass(r), "negative": mass(r)} for i in range(n)}
    game = {
        "instances": instances,
        "classifier": dict(zip(OUTCOMES, [1, -1, 1, -2], strict=True)),
        "adversary": dict(zip(OUTCOMES, [0, 4, 0, 0], strict=True)),
        "moves": [
            {"from": f"x{i}", "to": f"x{(i + step) % n}", "cost": cost(r)}
            for i in range(n)
            for step in r.sample(range(1, n), min(moves, n - 1))
        ],
    }
    if bits:
        names = [f"f{i}" for i in range(bits)]
        game["measuring_costs"] = {name: r.randint(1, 20) / 1000 for name in names}
        for x, values in zip(instances.values(), product((0, 1), repeat=bits), strict=True):
            x["features"] = dict(zip(names, values, strict=True))
    GAME.write_text(json.dumps(game))


def run(solver, timeout=PATIENCE):
    """CPU time and peak memory of one process; None if it ran out of time."""
    command = [sys.executable, Path(__file__).with_name("game_peers.py"), solver, GAME, OUT]
    if solver == "ours":
        command = [Path(sys.executable).with_name("learnlaws"), "solve", GAME, "--json", OUT]
    threads = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | threads)
    deadline, timer = time.monotonic() + timeout, threading.Timer(timeout, process.kill)
    timer.start()
    _, status, usage = os.wait4(process.pid, 0)
    timer.cancel()
    if status and time.monotonic() < deadline:
        sys.exit(f"{solver} failed")
    return None if status else Run(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def table(*headings):
    print(f"\n| {' | '.join(headings)} |\n|---|{'--:|' * (len(headings) - 1)}")


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def shown(done):
    return f"{done.seconds:.2f} s" if done else "no answer"


def race(n, peers, repeats):
    write(n)
    solvers = {"ours": "learnlaws, exact and certified", "highs": "HiGHS, defaults", **peers}
    turns = [{solver: run(solver) for solver in solvers} for _ in range(repeats)]
    best = {solver: min(turn[solver] for turn in turns) for solver in solvers}
    table(f"{n:,} instances × 5 moves", "CPU time", "learnlaws ÷ this", "Peak memory")
    for solver, done in best.items():
        ratio = best["ours"].seconds / done.seconds
        row(solvers[solver], shown(done), f"{ratio:.2f}", f"{done.megabytes:.0f} MB")


def highs():
    race(10_000, {"highs_tuned": "HiGHS, no presolve and Devex pricing"}, REPEATS)


def large():
    race(100_000, {}, 1)


def libraries():
    race(10_000, {"scipy": "scipy's linprog", "networkx": "networkx's network simplex"}, 1)


def awkward():
    table("Masses and costs, 10,000 × 5", "CPU time", "Peak memory")
    for name, number in AWKWARD.items():
        write(10_000, number=number)
        done = run("ours")
        row(name, shown(done), f"{done.megabytes:.0f} MB" if done else "")


def general():
    table(f"Instances ({TIMEOUT:g} s allowed)", "learnlaws", "Nashpy", "Gambit")
    for n in (2, 3, 4, 10, 25, 50):
        write(n)
        nashpy = shown(run("nashpy", TIMEOUT)) if n <= 4 else "normal form too large"
        gambit = shown(run("gambit", TIMEOUT)) if find_spec("pygambit") else "not installed"
        row(n, shown(run("ours")), nashpy, gambit)


def measuring():
    table("Binary features", "Moves from each instance", "CPU time", "Trees in the mixture")
    for bits, moves in ((6, 5), (6, 63), (7, 127)):
        write(2**bits, moves, bits=bits)
        row(bits, moves, shown(run("ours")), len(json.loads(OUT.read_text())["trees"]))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (highs, large, libraries, awkward, general, measuring)}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"no part is called {', '.join(unknown)}; the parts are {', '.join(parts)}")
    for name in sys.argv[1:] or parts:
        parts[name]()
