"""mypy accepts the right uses in `uses.txt`, and rejects each slip on its own line.

To add a slip, end its line with `# rejected: CODE`, where CODE is mypy's error code. Any other
line must be accepted. The file is never run, and is not named .py so that pytest leaves it alone.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow  # Without its cache, mypy reads all of numpy.

ROOT = Path(__file__).resolve().parents[2]
USES = Path(__file__).with_name("uses.txt")
LINES = USES.read_text(encoding="utf-8").splitlines()
SLIPS = {
    n: found[1]
    for n, line in enumerate(LINES, 1)
    if (found := re.search(r"\S  # rejected: ([\w-]+)$", line))
}


@pytest.fixture(scope="module")
def errors():
    """Each (line, code, message) of one run of mypy, which keeps its cache between runs."""
    options = ["--follow-imports=silent", "--cache-dir=.mypy_cache/uses", "--no-color-output"]
    done = subprocess.run(
        [sys.executable, "-m", "mypy", *options, USES],
        cwd=ROOT,
        env=os.environ | {"MYPYPATH": str(ROOT / "reference")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1, done.stdout + done.stderr
    found = re.findall(r"(?m)^.*uses\.txt:(\d+): error: (.*)  \[([\w-]+)\]$", done.stdout)
    return [(int(line), code, message) for line, message, code in found]


def test_every_slip_is_rejected(errors):
    rejected = {(line, code) for line, code, _ in errors}
    assert SLIPS
    assert [LINES[n - 1] for n, code in SLIPS.items() if (n, code) not in rejected] == []


def test_every_right_use_is_accepted(errors):
    assert [(LINES[n - 1], message) for n, _, message in errors if n not in SLIPS] == []
