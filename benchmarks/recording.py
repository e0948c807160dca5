"""How much longer a program takes while `learnlaws run` records it.

The peer is the same program under plain Python. The verifying that follows is not timed.
"""

import os
import subprocess
import sys
import time
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from learnlaws.verify.recorder import record

REPEATS = int(os.environ.get("REPEATS", "3"))
HOT_LOOP = """
def mean(values, weights):
    return (values[0] * weights[0] + values[1] * weights[1]) / (weights[0] + weights[1])
for n in range(8_000_000):
    mean([n, 1.5], [2, 3])
"""
MANY_OBJECTS = """
import numpy as np
class Mean:
    def __init__(self, values, weights):
        self.values, self.weights = values, weights
    def get(self):
        return self.values @ self.weights / self.weights.sum()
values, weights = np.random.default_rng(0).random((2, 50))
for n in range(600_000):
    Mean(values, weights).get()
"""
LARGE_FRAME = """
import numpy as np, pandas as pd
random = np.random.default_rng(0)
frame = pd.DataFrame(random.random((2_000_000, 20))).add_prefix("x")
frame["name"] = random.integers(0, 10**6, len(frame)).astype(str)
def cost(frame, weight_col, column):
    return np.average(frame[column], weights=frame[weight_col])
for n in range(200):
    cost(frame, "x0", f"x{n % 20}")
"""
TESTS = "-m pytest -q -p no:cacheprovider --pyargs sklearn.metrics.tests.test_regression"
PROGRAMS = {
    "a tiny function, called 8 million times": (HOT_LOOP, "main.py", []),
    "600,000 small objects": (MANY_OBJECTS, "main.py", []),
    "a frame of 2 million rows, 200 calls": (LARGE_FRAME, "main.py", []),
    "scikit-learn's tests of regression metrics": ("", TESTS, ["sklearn"]),
    "an empty script": ("", "main.py", []),
}
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def timed(run):
    started = time.perf_counter()
    result = run()
    return time.perf_counter() - started, result


def row(name, source, command, sources):
    Path("main.py").write_text(source)
    plain, recording = [], []
    for _ in range(REPEATS):
        plain.append(timed(lambda: subprocess.run([sys.executable, *command], **QUIET))[0])
        seconds, recorded = timed(lambda: record(command, sources, streams=QUIET))
        recording.append(seconds)
    times = f"{min(plain):.2f} s | {min(recording):.2f} s | {min(recording) / min(plain):.2f}"
    return f"| {name} | {len(recorded.recordings)} | {times} |"


def main():
    print("| Program | Calls kept | Plain | Recorded | Ratio |\n|---|--:|--:|--:|--:|")
    with TemporaryDirectory() as folder, chdir(folder):
        for name, (source, command, sources) in PROGRAMS.items():
            print(row(name, source, command.split(), sources), flush=True)


if __name__ == "__main__":
    main()
