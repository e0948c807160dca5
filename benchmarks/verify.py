"""Time `learnlaws verify` beside scikit-learn's own check of one weight law, process by process."""

import json
import subprocess
import sys
import time
from pathlib import Path

SUBJECTS = {
    "sklearn.metrics:zero_one_loss": 5,
    "sklearn.metrics:mean_squared_error": 5,
    "sklearn.linear_model:Ridge": 10,
    "sklearn.linear_model:LogisticRegression": 10,
    "sklearn.ensemble:GradientBoostingRegressor": 60,
    "sklearn.ensemble:HistGradientBoostingRegressor": 60,
    "sklearn.ensemble:RandomForestRegressor": 60,
}
# For a metric there is no such check, so the peer is a process that only imports it.
PEER = """
import inspect, pkgutil, sys
subject = pkgutil.resolve_name(sys.argv[1])
if inspect.isclass(subject):
    from sklearn.utils import estimator_checks as checks
    checks.check_sample_weight_equivalence_on_dense_data(subject.__name__, subject())
"""


def timed(*command: object) -> tuple[float, str]:
    started = time.perf_counter()
    output = subprocess.run(list(map(str, command)), capture_output=True, text=True).stdout
    return time.perf_counter() - started, output


def main() -> None:
    learnlaws = Path(sys.executable).with_name("learnlaws")
    print("| Subject | Informative cases | Time | Aim | Peer | Ratio |\n|---|--:|--:|--:|--:|--:|")
    for target, aim in SUBJECTS.items():
        ours, output = timed(learnlaws, "verify", target, "--json", "-")
        peer, _ = timed(sys.executable, "-c", PEER, target)
        cases = sum(result["cases"] for result in json.loads(output)["results"])
        name = target.partition(":")[2]
        print(f"| `{name}` | {cases} | {ours:.1f} s | {aim} s | {peer:.1f} s | {ours / peer:.1f} |")


if __name__ == "__main__":
    main()
