"""Code that cannot be called gets an adapter that was seen to work, or a pointer to `run`."""

from pathlib import Path

import pytest

from learnlaws.verify import CannotVerify, verify
from learnlaws.verify.run import Verification
from learnlaws.verify.subject.remote import Remote

HERE = Path(__file__).parent
SUBJECTS = """
import numpy as np

def by_keyword(*, y_true, y_pred, sample_weight=None, power=1):
    return np.average(np.abs(y_true - y_pred) ** power, weights=sample_weight)

def of_lists(values, weights):
    if not isinstance(values, list):
        raise TypeError("a list is needed")
    return sum(x * w for x, w in zip(values, weights)) / sum(weights)

def of_files(y_true, y_pred, sample_weight=None):
    return len(y_true.name)
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "subjects.py").write_text(SUBJECTS)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    "arguments", [["subjects.py:by_keyword", "--param", "power=2"], ["subjects.py:of_lists"]]
)
def test_the_printed_adapter_works_as_it_stands(arguments, cli, folder):
    done = cli("verify", *arguments)
    assert done.returncode == 2
    (folder / "adapter.py").write_text(done.stderr[done.stderr.index("# Save this") :])
    laws = "--law", "weights.duplication", "--law", "weights.zero"
    assert cli("verify", "adapter.py:adapted", "--cases", "20", *laws).returncode == 0


def test_no_adapter_is_printed_that_fails_too(folder):
    report = verify("subjects.py:of_files")
    assert report.obstacle
    assert not report.adapter


def test_an_adapter_is_tried_once(folder, monkeypatch):
    with Verification("subjects.py:of_lists") as verification:
        verification.run_all()
    adapter = verification.report().adapter
    monkeypatch.delattr(Remote, "ask")
    assert verification.report().adapter == adapter != ""


@pytest.mark.parametrize("name", ["written.py:odd", "streams.py:Averages"])
def test_an_unknown_shape_is_pointed_to_real_calls(name):
    with pytest.raises(CannotVerify, match="learnlaws run -m pytest") as raised:
        verify(f"{HERE}/{name}")
    assert "\n" not in str(raised.value)
