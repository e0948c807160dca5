import json
import re
import sys
from collections import Counter
from fractions import Fraction
from functools import partial
from statistics import mean, stdev

import pytest
from click.testing import CliRunner

from learnlaws.cli.pocket import command
from learnlaws.definitions.costs import SUPERMARKET
from learnlaws.definitions.perceptron import predict
from learnlaws.definitions.pocket import pocket, trace
from learnlaws.definitions.risk import e_in
from learnlaws.definitions.weights import class_weights, error_per_example
from learnlaws.files.table import read_table


def run(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False).output


def result(*arguments):
    return json.loads(run(*arguments, "--json", "-"))


@pytest.fixture
def noisy(tmp_path):
    path = tmp_path / "noisy.csv"
    path.write_text("[red]a,$\\b$,y\n0.1,2,1\n1,1,0\n-1,0.5,1\n2,2,1\n0,0,0\n-2,1,0\n0.5,3,0\n")
    return path


def test_separable_homework(cli, data):
    done = cli("pocket", data / "hw1_15_train.dat", "--order", "cyclic", "--trace", "--json", "-")
    found = json.loads(done.stdout)
    known = "-3", "3.0841436", "-1.583081", "2.391305", "4.5287635"
    assert list(map(Fraction, found["weights"])) == list(map(Fraction, known))
    assert (done.returncode, found["updates"], found["e_in"], found["e_test"]) == (0, 45, "0", None)
    assert found["trace"][-1]["line"] == 136


def test_pla_in_shuffled_order_at_either_step_size(data):
    options = data / "hw1_15_train.dat", "--order", "shuffled", "--runs", 200
    whole, half = result(*options), result(*options, "--step-size", 0.5)
    # Three standard errors of 200 runs, whose standard deviation is 12.
    assert float(Fraction(whole["mean_updates"])) == pytest.approx(40, abs=2.6)
    assert half["runs_by_updates"] == whole["runs_by_updates"]
    assert [2 * Fraction(entry) for entry in half["weights"]] == [*map(Fraction, whole["weights"])]


def test_the_updates_are_counted_as_in_the_definition(tmp_path):
    path = tmp_path / "separable.csv"
    path.write_text("a,b,kind\n1,2,R\n2,0.5,M\n0,0,M\n-1,3,R\n3,2.5,M\n")
    sample = read_table(path, positive="R").sample
    rules = {"start": (-1, 0.5, 0), "step_size": "1/3", "sign_of_zero": +1}
    made = [len([*trace(sample, 6, order="shuffled", seed=s, **rules)]) for s in range(30)]
    options = [path, "--positive", "R", "--order", "shuffled", "--runs", 30, "--updates", 6]
    options += ["--start", "-1,0.5,0", "--step-size", "1/3", "--sign-of-zero", "+1"]
    found, shown = result(*options), run(*options)
    assert Fraction(found["mean_updates"]) == Fraction(sum(made), 30)
    assert found["runs_by_updates"] == Counter(map(str, made))
    assert "from (-1, 0.5, 0), step size 1/3, sign(0) = 1" in shown
    bars = re.findall(r"(?m)^ +(\d+) +(\d+)  #+$", shown)
    assert len(bars) > 1
    assert {n: int(runs) for n, runs in bars} == found["runs_by_updates"]


def test_noisy_homework(data):
    files = data / "hw1_18_train.dat", "--test", data / "hw1_18_test.dat"
    found = result(*files, "--updates", 50, "--runs", 200)
    # Three standard errors of 200 runs, whose standard deviations are 0.025 and 0.14.
    assert float(Fraction(found["e_test"])) == pytest.approx(0.133, abs=0.006)
    assert float(Fraction(found["test"]["last"]["error"])) == pytest.approx(0.356, abs=0.03)


def test_cia_homework(data):
    found = result(data / "hw1_18_train.dat", "--costs", "cia", "--runs", 20)
    assert float(Fraction(found["e_in"])) == pytest.approx(0.345, abs=0.03)
    assert found["train"]["reject_all"]["error"] == "39/100"


def test_runs_average_the_definition(noisy):
    options = "--costs", "supermarket", "--updates", 3, "--runs", 6, "--seed", 4
    found = result(noisy, "--test", noisy, *options)
    sample = read_table(noisy).sample
    ws = [pocket(sample, 3, class_weights(SUPERMARKET, sample), seed=s) for s in range(4, 10)]
    errors = [e_in(SUPERMARKET, partial(predict, w), sample) for w in ws]
    assert found["weights"] == list(map(str, ws[0]))
    assert found["e_in"] == found["e_test"] == str(mean(errors))
    spread = float(found["train"]["pocket"]["standard_error"])
    assert 0 < spread == pytest.approx(stdev(errors) / 6**0.5, rel=1e-5)
    baseline = found["test"]["accept_all"]
    assert (baseline["error"], baseline["false_accepts"]) == ("4/7", "4")


def test_the_report(noisy):
    shown = run(noisy, "--costs", "cia", "--updates", 1, "--trace")
    for text in "line 1 taken as the header", "[red]a", "kept", 'no better than "reject everyone"':
        assert text in shown


def test_the_plot_keeps_names_as_text(noisy, tmp_path):
    run(noisy, "--updates", 9, "--plot", tmp_path / "run.svg")  # As a formula, $\b$ would raise.
    assert "pocket accepts" in (tmp_path / "run.svg").read_text()


def test_refusals_come_before_the_work(noisy, tmp_path, monkeypatch):
    with pytest.raises(ValueError, match="would be overwritten"):
        run(noisy, "--json", noisy)
    with pytest.raises(ValueError, match="must end in"):
        run("absent.csv", "--plot", tmp_path / "run.doc")
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(ValueError, match="need matplotlib"):
        run("absent.csv", "--plot", tmp_path / "run.png")


def test_row_weights_multiply_the_costs_in_training_and_in_both_scores(tmp_path):
    train, test = tmp_path / "train.csv", tmp_path / "test.csv"
    train.write_text("a;y;w\n0,5;1;2,5\n1;0;1\n2;1;0\n3;0;70\n-1;1;0,1\n4;1;3\n")
    test.write_text("w,y,a\n3,1,9\n0.25,0,-5\n7,0,9\n2,1,-5\n")
    found = result(train, "--test", test, "--weight", "W", "--costs", "fn=10,fp=1", "--updates", 30)
    sample = [((0.5,), 1), ((1,), 0), ((2,), 1), ((3,), 0), ((-1,), 1), ((4,), 1)]
    w = pocket(sample, 30, [25, 1, 0, 70, 1, 30])
    assert w != pocket(sample, 30, class_weights(SUPERMARKET, sample))
    assert (found["features"], tuple(map(Fraction, found["weights"]))) == (["a"], w)
    error = partial(error_per_example, SUPERMARKET, partial(predict, w))
    assert Fraction(found["e_in"]) == error(sample, [2.5, 1, 0, 70, 0.1, 3])
    held_out = [((9,), 1), ((-5,), 0), ((9,), 0), ((-5,), 1)]
    assert Fraction(found["e_test"]) == error(held_out, [3, 0.25, 7, 2])
    assert found["test"]["accept_all"]["false_accepts"] == "29/4"


@pytest.mark.parametrize(
    ("cell", "options", "message"),
    [
        ("", [], "line 3, column 1: the weight is missing"),
        ("NA", [], "line 3, column 1: the weight must be a number, not 'NA'"),
        ("-2", [], "line 3, column 1: the weight must not be negative, but is -2"),
        ("0", [], "all the weights in column 1 are zero"),
        ("1", ["--label", "w"], "column 1 cannot be both the label and the weight"),
        ("1", ["--costs", "fp=0,fn=1"], "free on every row with weight"),
    ],
)
def test_a_bad_weight_stops_the_run(tmp_path, cell, options, message):
    path = tmp_path / "train.csv"
    path.write_text(f"w,a,y\n0,5,1\n{cell},2,0\n0,3,1\n")
    with pytest.raises(ValueError, match=message):
        run(path, "--weight", "w", *options)


def test_a_libsvm_file_has_no_weights(tmp_path):
    path = tmp_path / "train.txt"
    path.write_text("+1 1:2 2:1\n-1 1:3 2:5\n")
    with pytest.raises(ValueError, match="takes no --weight"):
        run(path, "--weight", "1")
