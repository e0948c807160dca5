"""The property tests draw the same cases each time, unless they are given a seed."""

import subprocess
import sys
from pathlib import Path

import pytest

SHOWS_CASES = """
from learnlaws.laws.registry import all_laws
from tests.laws.drawn import usual_cases

def test_show():
    for id in "ideal.mean", "weights.duplication":
        print("drawn:", usual_cases(all_laws()[id]))
"""


@pytest.mark.slow
def test_a_seed_gives_other_cases_and_repeats_them(tmp_path):
    (path := tmp_path / "test_show.py").write_text(SHOWS_CASES)

    def drawn(*options):
        command = [sys.executable, "-m", "pytest", "-s", "-p", "tests.conftest", path, *options]
        output = subprocess.check_output(command, cwd=Path(__file__).parents[1], text=True)
        return [line.partition("drawn:")[2] for line in output.splitlines() if "drawn:" in line]

    usual, first, second = drawn(), drawn("--hypothesis-seed=0"), drawn("--hypothesis-seed=1")
    assert [len(set(cases)) for cases in zip(usual, first, second, strict=True)] == [3, 3]
    assert (drawn(), drawn("--hypothesis-seed=0")) == (usual, first)
