"""The adapter of docs/architecture.md is one file, which need only be put in the package."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import learnlaws

EXAMPLE = Path(__file__).parents[2] / "examples" / "adapters" / "pairs.py"
SUBJECTS = """
def mean(pairs):
    return sum(float(x) * float(w) for x, w in pairs) / sum(float(w) for _, w in pairs)
def per_row(pairs):
    return sum(value * weight for value, weight in pairs) / len(pairs)
"""


@pytest.mark.slow
def test_it_is_inferred_verified_reproduced_replayed_and_explained(tmp_path, reproduce):
    package = shutil.copytree(Path(learnlaws.__file__).parent, tmp_path / "copy" / "learnlaws")
    shutil.copy(EXAMPLE, package / "verify" / "adapters")
    (subjects := tmp_path / "subjects.py").write_text(SUBJECTS)

    def run(*arguments):
        command = [sys.executable, "-c", "from learnlaws.cli.main import main; main()", *arguments]
        environment = os.environ | {"PYTHONPATH": str(package.parent)}
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    right = run("verify", f"{subjects}:mean", "--matches", "mean", "--cases", "30", "--json", "-")
    assert (right.returncode, json.loads(right.stdout)["kind"]) == (0, "pairs")

    assert run("verify", f"{subjects}:per_row", "--cases", "30", "--json", "r.json").returncode == 1
    example = json.loads((tmp_path / "r.json").read_text())["results"][0]["counterexample"]
    printed = reproduce(SimpleNamespace(**example)).stdout.split()
    assert list(map(float, printed)) == [float(example["got"]), float(example["expected"])]
    assert run("replay", "r.json", f"{subjects}:per_row").returncode == 1
    assert run("replay", "r.json", f"{subjects}:mean").returncode == 0
    assert "pairs" in run("explain", "weights.zero").stdout
