"""Time `learnlaws verify`, process by process, beside two peers.

They are scikit-learn's own check of one weight law, and the verifier itself with the diagnosis of
its violations switched off.
"""

import json
import os
import subprocess
import sys
import time

REPEATS = int(os.environ.get("REPEATS", "3"))
SUBJECTS = [
    "numpy:average",
    "sklearn.metrics:zero_one_loss",
    "sklearn.metrics:mean_squared_error",
    "sklearn.metrics:roc_auc_score",
    "sklearn.metrics:hinge_loss",
    "sklearn.naive_bayes:GaussianNB",
    "sklearn.linear_model:Ridge",
    "sklearn.linear_model:LogisticRegression",
    "sklearn.svm:SVC",
    "sklearn.ensemble:GradientBoostingRegressor",
    "sklearn.ensemble:HistGradientBoostingRegressor",
    "sklearn.ensemble:RandomForestRegressor",
    "lightgbm:LGBMRegressor",
]
# For a function there is no such check, so the peer is a process that only imports it.
PEER = """
import inspect, pkgutil, sys
subject = pkgutil.resolve_name(sys.argv[1])
if inspect.isclass(subject):
    from sklearn.utils import estimator_checks as checks
    checks.check_sample_weight_equivalence_on_dense_data(subject.__name__, subject())
"""
MAIN = "from learnlaws.cli.main import main; main()"
NO_DIAGNOSIS = """
from learnlaws.verify import run, search
search.LOOK_AHEAD, run.Verification._explained = 0, lambda self, result: result
"""
VERIFY, UNDIAGNOSED = (
    (sys.executable, "-c", code, "verify", "--json", "-") for code in (MAIN, NO_DIAGNOSIS + MAIN)
)


def timed(*command: str) -> tuple[float, str]:
    started = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True)
    return time.perf_counter() - started, done.stdout


def beside_busy_cores(target: str) -> float:
    spin = [sys.executable, "-c", "while True: pass"]
    others = [subprocess.Popen(spin) for _ in range(os.cpu_count() or 1)]
    try:
        return timed(*VERIFY, target)[0]
    finally:
        for other in others:
            other.kill()
            other.wait()


def main(targets: list[str]) -> None:
    peers = " | Ratio | ".join(("scikit-learn's check", "No diagnosis"))
    print(f"| Subject | Informative cases | Violated | Time | {peers} | Ratio |")
    print("|---|" + "--:|" * 7)
    for target in targets:
        commands = VERIFY, (sys.executable, "-c", PEER), UNDIAGNOSED
        turns = [[timed(*command, target) for command in commands] for _ in range(REPEATS)]
        (ours, output), *others = map(min, zip(*turns, strict=True))
        results = json.loads(output)["results"]
        cases = sum(result["cases"] for result in results)
        violated = sum(result["verdict"] == "violated" for result in results)
        peers = " | ".join(f"{other:.1f} s | {ours / other:.2f}" for other, _ in others)
        name = target.partition(":")[2]
        print(f"| `{name}` | {cases} | {violated} | {ours:.1f} s | {peers} |", flush=True)
    busy = min(beside_busy_cores(targets[-1]) for _ in range(REPEATS))
    print(f"\n`{targets[-1]}` with every core busy: {busy:.1f} s")


if __name__ == "__main__":
    main(sys.argv[1:] or SUBJECTS)
