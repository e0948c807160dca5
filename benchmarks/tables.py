"""Time `learnlaws pocket` on large generated files, and print a Markdown table."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

UPDATES = 0, 1000
REPEATS = int(os.environ.get("REPEATS", "3"))
COMMAND = sys.executable, "-c", "from learnlaws.cli.main import main; main()", "pocket"


def pixels(rows, random):
    """As MNIST: 784 values up to 255, four in five of them 0."""
    return random.integers(256, size=(rows, 784)) * (random.random((rows, 784)) < 0.2), "%d"


def decimals(rows, random):
    """As the credit card fraud data: 30 decimals of 15 digits."""
    return random.normal(size=(rows, 30)), "%.15g"


def write(path, features, rows):
    """In parts, since a child process starts with the peak memory of its parent."""
    random = np.random.default_rng(0)
    with path.open("w") as file:
        for done in range(0, rows, 1000):
            X, style = features(min(1000, rows - done), random)
            y = (X[:, 0] > X[:, 1]) ^ (random.random(len(X)) < 0.1)
            np.savetxt(file, np.column_stack([X, y]), style, ",")
    return X.shape[1] + 1


def measure(path, updates):
    """CPU seconds and peak megabytes, as Linux counts them."""
    arguments = [*COMMAND, path, "--updates", str(updates)]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    child = subprocess.Popen(arguments, stdout=subprocess.DEVNULL, env=environment)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"learnlaws pocket failed on {path}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def main():
    print("| Table | File | Reading and scoring | With 1,000 updates | Peak memory |")
    print("|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for features, rows in (pixels, 12_665), (decimals, 284_807), (pixels, 60_000):
            columns = write(path, features, rows)
            (reading, _), (whole, peak) = (
                min(measure(path, updates) for _ in range(REPEATS)) for updates in UPDATES
            )
            print(
                f"| {rows:,} × {columns}, {features.__name__} | {path.stat().st_size / 1e6:.0f} MB "
                f"| {reading:.1f} s | {whole:.1f} s | {peak:.0f} MB |",
                flush=True,
            )


if __name__ == "__main__":
    main()
