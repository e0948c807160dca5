"""How many ordinary metrics `--prove` settles in 10 s each, beside CrossHair.

    python benchmarks/prove.py [METRICS.py [NAME]...]

CROSSHAIR is the peer's command, if it is not in this environment: see requirements-crosshair.txt.
"""

import os
import runpy
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from learnlaws.verify import verify
from learnlaws.verify.proving import driver, planning

HERE = Path(__file__).resolve().parent
CROSSHAIR = os.environ.get("CROSSHAIR") or Path(sys.executable).with_name("crosshair")
SECONDS = 10
FEWEST_ROWS = 3


class Row(NamedTuple):
    name: str
    is_right: bool
    ours: str
    rows: str
    seconds: float
    theirs: str


def ours(file, name, domain, matches):
    """Return the outcome, the rows that the proofs reach, and their processor time."""
    seconds, ask = [], driver.Prover._ask

    def timed(*arguments):
        outcome, spent = ask(*arguments)
        seconds.append(spent)
        return outcome, spent

    driver.Prover._ask = timed
    try:
        skip = ["arguments.unmodified", "arguments.form", "matches.large"]
        report = verify(f"{file}:{name}", domain=domain, matches=matches, prove=True, skip=skip)
    finally:
        driver.Prover._ask = ask
    tried = [r for r in report.results if r.law in planning.LAWS and r.verdict != "skipped"]
    if violated := [result for result in tried if result.verdict == "violated"]:
        by_z3 = all(result.detail == driver.FOUND for result in violated)
        return "refuted" if by_z3 else "refuted by the tests", "", sum(seconds)
    if not all(result.proved for result in tried):
        return "not proved", "", sum(seconds)
    rows = sorted({int(result.proved.partition("up to ")[2].split()[0]) for result in tried})
    return "proved", "–".join(map(str, sorted({rows[0], rows[-1]}))), sum(seconds)


def theirs(file, name, domain):
    claim = f"prove_crosshair.{'classes' if domain == 'labels' else domain}"
    limits = f"--per_condition_timeout={SECONDS}", f"--per_path_timeout={SECONDS}"
    done = subprocess.run(
        [CROSSHAIR, "check", claim, "--report_all", *limits],
        env={**os.environ, "METRICS": str(file), "METRIC": name, "PYTHONPATH": str(HERE)},
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode not in (0, 1) or not done.stdout:
        raise RuntimeError(f"CrossHair failed on {name}: {done.stderr}")
    if "error: false when calling" in done.stdout:
        return "refuted"
    if "error:" in done.stdout:
        return "raised"
    return "proved" if "Confirmed over all paths" in done.stdout else "not proved"


def measured(file, name):
    is_right, domain, matches = runpy.run_path(str(file))["CORPUS"][name]
    return Row(name, is_right, *ours(file, name, domain, matches), theirs(file, name, domain))


def is_settled(row):
    if not row.is_right:
        return row.ours.startswith("refuted")
    return row.ours == "proved" and row.seconds <= SECONDS and int(row.rows[0]) >= FEWEST_ROWS


def main(file=HERE / "prove_metrics.py", *names):
    file = Path(file).resolve()
    print("| Metric | Is | `--prove` | Rows | Time | CrossHair |\n|---|---|---|--:|--:|---|")
    rows = []
    with ProcessPoolExecutor() as pool:
        for row in pool.map(partial(measured, file), names or runpy.run_path(str(file))["CORPUS"]):
            cells = "right" if row.is_right else "wrong", row.ours, row.rows, f"{row.seconds:.1f} s"
            print(f"| `{row.name}` | {' | '.join(cells)} | {row.theirs} |", flush=True)
            rows.append(row)
    print("\n| Settled | Of | `--prove` | CrossHair |\n|---|--:|--:|--:|")
    for title, kinds in ("right, proved", [1]), ("wrong, refuted", [0]), ("all", [0, 1]):
        some = [row for row in rows if row.is_right in kinds]
        peer = sum(row.theirs == ("proved" if row.is_right else "refuted") for row in some)
        print(f"| {title} | {len(some)} | {sum(map(is_settled, some))} | {peer} |")
    print(f"\nThe median time of the proofs is {median(row.seconds for row in rows):.1f} s.")


if __name__ == "__main__":
    main(*sys.argv[1:])
