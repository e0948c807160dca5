"""`learnlaws evaluate` beside pandas with scikit-learn, and its intervals beside the bootstrap's.

The widths need scored.csv, in the folder that LEARNLAWS_DATA names.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from learnlaws import Costs, evaluate

REPEATS = int(os.environ.get("REPEATS", "3"))
OURS = "from learnlaws.cli.main import main; main()"
PEER = """
import sys, pandas as pd
from sklearn.metrics import average_precision_score, roc_auc_score, roc_curve
rows = pd.read_csv(sys.argv[1])
y, s, w = rows.label, rows.score, rows.weight if sys.argv[2:] else None
far, tpr, cuts = roc_curve(y, s, sample_weight=w)
share = y.mean() if w is None else (y * w).sum() / w.sum()
print(cuts[(far * (1 - share) + 50 * (1 - tpr) * share).argmin()])
print(roc_auc_score(y, s, sample_weight=w), average_precision_score(y, s, sample_weight=w))
"""
THRESHOLDS = 0.02, 0.05, 0.106159, 0.2, 0.5


def write(path, rows, weights, note):
    random = np.random.default_rng(0)
    label = random.random(rows) < 0.05
    score = 1 / (1 + np.exp(2 - label - random.normal(size=rows)))
    weight = random.lognormal(size=rows) if weights == "real" else random.choice([1, 2.5, 10], rows)
    columns = {"label": label.astype(int), "score": score, "weight": weight, "note": note}
    pd.DataFrame(columns).to_csv(path, index=False)


def seconds(source, *arguments):
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", source, *arguments], check=True, capture_output=True)
    return time.perf_counter() - start


def times():
    print("| Rows | Weights | Notes | `evaluate` | Peer | Ratio |\n|--:|---|---|--:|--:|--:|")
    files = [(10**4, "three values", "usual")]
    files += [(10**6, weights, "usual") for weights in ("none", "three values", "real")]
    for rows, weights, note in [*files, (10**6, "three values", "late, again")]:
        with tempfile.TemporaryDirectory() as folder:
            write(path := Path(folder, "rows.csv"), rows, weights, note)
            weight = ["--weight", "weight"] * (weights != "none")
            options = "--label=label", "--score=score", "--costs=fp=1,fn=50", "--threshold=0.5"
            pairs = [
                (seconds(OURS, "evaluate", path, *options, *weight), seconds(PEER, path, *weight))
                for _ in range(REPEATS)
            ]
        ours, peer = np.min(pairs, axis=0)
        cells = f"{rows:,}", weights, "quoted" if "," in note else "plain"
        print(f"| {' | '.join(cells)} | {ours:.2f} s | {peer:.2f} s | {ours / peer:.2f} |")


def widths(rows):
    print(f"\n| fp, fn | Weighted | {' | '.join(map(str, THRESHOLDS))} |")
    print("|---|---|" + "--:|" * len(THRESHOLDS))
    for fn in 50, 2, 1:
        for weight in None, "weight":
            ratios = (f"{width_ratio(rows, fn, weight, t):.2f}" for t in THRESHOLDS)
            print(f"| 1, {fn} | {'yes' if weight else 'no'} | {' | '.join(ratios)} |")


def width_ratio(rows, fn, weight, t):
    cost = np.where(rows.score >= t, 1 - rows.label, fn * rows.label)
    pairs = np.column_stack([cost, rows[weight] if weight else np.ones(len(rows))])
    cells, counts = np.unique(pairs, axis=0, return_counts=True)
    drawn = np.random.default_rng(0).multinomial(len(rows), counts / len(rows), 20_000)
    ends = np.quantile(drawn @ cells.prod(axis=1) / (drawn @ cells[:, 1]), [0.025, 0.975])
    costs = Costs(fp=1, fn=fn)
    found = evaluate(rows, label="label", score="score", weight=weight, costs=costs, threshold=t)
    return float(found.at.interval.high - found.at.interval.low) / (ends[1] - ends[0])


if __name__ == "__main__":
    times()
    if folder := os.environ.get("LEARNLAWS_DATA"):
        widths(pd.read_csv(Path(folder, "scored.csv")))
