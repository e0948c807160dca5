"""`learnlaws solve` while it runs: its progress, Ctrl-C, and the text that it writes."""

import io
import json
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from learnlaws.cli import solve_status
from learnlaws.cli.solve_json import answer_json
from learnlaws.definitions.game import DISGUISE, Game
from learnlaws.solvers.game import solve
from tests.solvers.games import game, measured

EXAMPLES = Path(__file__).parents[2] / "examples" / "games"

# Sends itself Ctrl-C from inside one stage, which then never ends of its own accord.
INTERRUPTED = """
import os, signal, threading
import highspy
from learnlaws.cli import main, solve
from learnlaws.solvers.transport import primal_dual

def stage(*_):
    os.kill(os.getpid(), signal.SIGINT)
    threading.Event().wait()

signal.signal(signal.SIGINT, signal.default_int_handler)
{stage} = stage
main.main()
"""


@pytest.mark.parametrize(
    ("stage", "example"),
    [
        ("primal_dual.push", "no-pure-equilibrium.json"),
        ("highspy.Highs.run", "costly-measuring.json"),
        ("solve.answer_json", "no-pure-equilibrium.json"),
    ],
)
def test_ctrl_c_ends_the_command_and_leaves_no_file(tmp_path, stage, example):
    arguments = "solve", EXAMPLES / example, "--json", tmp_path / "out.json"
    command = [sys.executable, "-c", INTERRUPTED.format(stage=stage), *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.endswith("learnlaws: interrupted\n")
    assert list(tmp_path.iterdir()) == []


def test_an_interrupt_stops_highs_itself(monkeypatch):
    import highspy

    run, interrupted, ended, statuses = highspy.Highs.run, threading.Event(), threading.Event(), []

    def late(self):
        interrupted.wait()
        run(self)
        statuses.append(self.getModelStatus())
        ended.set()

    def interrupt(words):
        raise KeyboardInterrupt

    monkeypatch.setattr(highspy.Highs, "run", late)
    with pytest.raises(KeyboardInterrupt):
        solve(measured(5, "ordinary", "ordinary"), interrupt)
    interrupted.set()
    assert ended.wait(120)
    assert statuses == [highspy.HighsModelStatus.kInterrupt]


class Screen(io.StringIO):
    def __init__(self, is_terminal):
        super().__init__()
        self.isatty, self.shows_it = lambda: is_terminal, threading.Event()

    def write(self, text):
        length = super().write(text)
        if "phase 3" in text:
            self.shows_it.set()
        return length


@pytest.mark.parametrize("is_terminal", [False, True])
def test_a_long_run_shows_its_progress(monkeypatch, capsys, is_terminal):
    for name in "QUIET_SECONDS", "TERMINAL_SECONDS", "LOG_SECONDS":
        monkeypatch.setattr(solve_status, name, 0.01)
    monkeypatch.setattr(sys, "stderr", screen := Screen(is_terminal))
    with solve_status.status_line() as say:
        say("phase 3")
        assert screen.shows_it.wait(120)
    text = screen.getvalue()
    assert ("\r" in text, "\n" in text) == (is_terminal, not is_terminal)
    assert text.endswith(" \r" if is_terminal else " s, phase 3\n")
    assert capsys.readouterr().out == ""


def test_a_short_run_shows_none(monkeypatch, capsys):
    monkeypatch.setattr(solve_status, "QUIET_SECONDS", 3600)
    with solve_status.status_line() as say:
        say("phase 3")
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    "played",
    [
        game(["},\n      {", '"', "é", "[]", "a", "b"], "ordinary", "ordinary"),
        measured(3, "ordinary", "ordinary"),
        Game({}, {"x": 1}, DISGUISE.classifier, DISGUISE.adversary),
    ],
    ids=["odd names", "trees", "no play"],
)
def test_the_json_is_indented_as_the_standard_library_would(played):
    text = answer_json(played, solve(played))
    assert text == json.dumps(json.loads(text), indent=2) + "\n"
    assert list(json.loads(text)["flag"]) == list(map(str, played.instances))
