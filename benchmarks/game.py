"""Time `learnlaws solve` beside other solvers, process against process, in Markdown tables.

game.py [PART]...  runs the parts that are named, or all of them.
"""

import json
import os
import resource
import signal
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from math import ceil
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

from game_family import AWKWARD, FAMILY, generate

REPEATS = int(os.environ.get("REPEATS", "3"))
TIMEOUT = float(os.environ.get("TIMEOUT", "15"))
PATIENCE = float(os.environ.get("PATIENCE", "60"))
FOLDER = tempfile.TemporaryDirectory()
GAME, OUT = Path(FOLDER.name, "game.json"), Path(FOLDER.name, "out.json")
HIGHS = ["highs_flow", "highs_prices"]


class Run(NamedTuple):
    seconds: float
    megabytes: float
    answered: bool


def write(*arguments, **options):
    """In a process of its own, since a child's peak memory starts from its parent's."""
    writer = get_context("fork").Process(
        target=lambda: GAME.write_text(json.dumps(generate(*arguments, **options)))
    )
    writer.start()
    writer.join()
    if writer.exitcode:
        sys.exit("the game could not be written")


def run(solver, limit=PATIENCE):
    """CPU time and peak memory of one process, which is stopped after `limit` seconds of CPU."""
    command = [sys.executable, Path(__file__).with_name("game_peers.py"), solver, GAME, OUT]
    if solver == "ours":
        command = [Path(sys.executable).with_name("learnlaws"), "solve", GAME, "--json", OUT]
    with tempfile.TemporaryFile("w+") as errors:
        process = subprocess.Popen(
            command,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (ceil(limit),) * 2),
        )
        _, status, usage = os.wait4(process.pid, 0)
        if os.waitstatus_to_exitcode(status) not in (0, -signal.SIGKILL, -signal.SIGXCPU):
            errors.seek(0)
            sys.exit(f"{solver} failed\n{errors.read()}")
    return Run(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, not status)


def best(solver, limit=PATIENCE):
    """Of several turns. A solver that is stopped on its first gets no other."""
    first = run(solver, limit)
    others = (run(solver, limit) for _ in range(REPEATS - 1 if first.answered else 0))
    return min([first, *others], key=quickest)


def table(*headings):
    print(f"\n| {' | '.join(headings)} |\n|---|{'--:|' * (len(headings) - 1)}")


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def shown(done):
    return f"{done.seconds:.2f} s" if done.answered else f"over {done.seconds:.0f} s"


def ratio(ours, peer):
    """A side that was stopped makes the ratio a bound."""
    if not (ours.answered or peer.answered):
        return "unknown"
    bound = "" if ours.answered == peer.answered else "under " if ours.answered else "over "
    return f"{bound}{ours.seconds / peer.seconds:.2f}"


def family(n, lead):
    """A peer is stopped once it has taken `lead` times as long as learnlaws."""
    table(f"{n:,} instances", "learnlaws", "HiGHS, flow", "HiGHS, prices", "÷ flow", "÷ prices")
    races, memory = {}, 0
    for name, options in FAMILY.items():
        write(n, **options)
        ours = best("ours")
        peers = [best(peer, min(PATIENCE, lead * ours.seconds)) for peer in HIGHS]
        row(name, shown(ours), *map(shown, peers), *(ratio(ours, peer) for peer in peers))
        races[name], memory = (ours, min(peers, key=quickest)), max(memory, ours.megabytes)
    known = [name for name, runs in races.items() if any(done.answered for done in runs)]
    worst = max(known, key=lambda name: races[name][0].seconds / races[name][1].seconds)
    print(f"\nThe worst ratio to the faster peer is **{ratio(*races[worst])}**: {worst}.")
    for name in races.keys() - known:
        print(f"Nobody answered in {PATIENCE:g} s: {name}.")
    print(f"The peak memory of learnlaws is at most {memory:,.0f} MB.")


def quickest(done):
    return not done.answered, done.seconds


def highs():
    family(10_000, lead=5)


def large():
    family(100_000, lead=1.5)


def libraries():
    write(10_000)
    solvers = {
        "ours": "learnlaws, exact and certified",
        "highs_flow": "HiGHS, flow",
        "scipy": "scipy's linprog",
        "networkx": "networkx's network simplex",
    }
    runs = {solver: best(solver) for solver in solvers}
    table("10,000 instances × 5 moves", "CPU time", "learnlaws ÷ this", "Peak memory")
    for solver, done in runs.items():
        row(solvers[solver], shown(done), ratio(runs["ours"], done), f"{done.megabytes:.0f} MB")


def awkward():
    table("Masses and costs, 10,000 × 5", "CPU time", "Peak memory")
    for name, number in AWKWARD.items():
        write(10_000, mass=number, cost=number)
        done = best("ours")
        row(name, shown(done), f"{done.megabytes:.0f} MB")


def general():
    table(f"Instances ({TIMEOUT:g} s allowed)", "learnlaws", "Nashpy", "Gambit")
    for n in (2, 3, 4, 10, 25, 50):
        write(n)
        nashpy = shown(best("nashpy", TIMEOUT)) if n <= 4 else "normal form too large"
        gambit = shown(best("gambit", TIMEOUT)) if find_spec("pygambit") else "not installed"
        row(n, shown(best("ours")), nashpy, gambit)


def measuring():
    table("Binary features", "Moves from each instance", "CPU time", "Trees in the mixture")
    for bits, moves in ((6, 5), (6, 63), (7, 127)):
        write(2**bits, moves, bits=bits)
        row(bits, moves, shown(best("ours")), len(json.loads(OUT.read_text())["trees"]))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (highs, large, libraries, awkward, general, measuring)}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"no part is called {', '.join(unknown)}; the parts are {', '.join(parts)}")
    for name in sys.argv[1:] or parts:
        parts[name]()
