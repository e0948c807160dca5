"""Which code of a submission is graded, and as what."""

import json
import subprocess
import sys

import pytest

from learnlaws.verify import CannotVerify, replay, verify
from tests.grading.programs import SHAPES, swapped

RIGHT = SHAPES["ones_and_eta"]["source"]
LAST = swapped(RIGHT, "return error, w, w0", "return w")
TIES = swapped(RIGHT, "w) < error", "w) <= error")
PLA = SHAPES["plain_pla"]["source"]
REACHABLE = "pocket.reachable"


def quickly(path, **options):
    return verify(str(path), kind="pocket", laws=[REACHABLE], cases=40, **options)


def folder(path, **files):
    for name, source in files.items():
        (path / f"{name}.py").write_text(source)
    return path


def notebook(path, *cells):
    saved = [{"cell_type": "markdown", "source": ["def pocket(:"]}]
    saved += [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    (path / "hw.ipynb").write_text(json.dumps({"cells": saved, "nbformat": 4}))
    return path / "hw.ipynb"


@pytest.mark.slow
def test_the_pocket_is_graded_and_not_the_other_questions(tmp_path):
    report = quickly(folder(tmp_path, q15=PLA, q17=LAST, q18=RIGHT, q19=LAST))
    assert report.passed
    assert report.target.endswith("q18.py:Pocket_PLA")


@pytest.mark.slow
def test_a_right_pla_does_not_excuse_a_wrong_pocket(tmp_path):
    report = quickly(folder(tmp_path, q15=PLA, q18=TIES))
    assert report[REACHABLE].counterexample.mistakes == ("replaces on a tie (<=)",)
    assert quickly(tmp_path, matches="pla").passed


def test_a_right_pla_does_not_stand_in_for_a_pocket_that_cannot_be_read(tmp_path):
    folder(tmp_path, q15=PLA, q18=SHAPES["syntax_error"]["source"])
    with pytest.raises(CannotVerify, match=r"q18\.py, line 2"):
        quickly(tmp_path)
    folder(tmp_path, q18=SHAPES["syntax_error"]["source"].replace("pocket", "train"))
    assert quickly(tmp_path).exit_code == 2


@pytest.mark.slow
def test_pla_does_not_pass_where_a_pocket_was_asked_for(tmp_path):
    folder(tmp_path, hw=SHAPES["pla_by_epochs"]["source"])
    assert not quickly(tmp_path, matches="pocket").passed


@pytest.mark.parametrize(("cells", "passes"), [((TIES, RIGHT), True), ((RIGHT, TIES), False)])
@pytest.mark.slow
def test_in_a_notebook_the_last_definition_counts(cells, passes, tmp_path):
    magics = "%matplotlib inline\n!wget data\nfiles = !ls", "%%bash\nls -l *.dat | wc"
    assert quickly(notebook(tmp_path, *magics, *cells)).passed == passes


@pytest.mark.slow
def test_a_budget_in_a_neighbour_is_found(tmp_path):
    source = swapped(
        RIGHT, ", max_step=np.inf", "", "max_step:", "config.STEPS:", ", max_step=50", ""
    )
    folder(
        tmp_path, config="STEPS = 50\nprint(open('missing').read())", hw=f"import config\n{source}"
    )
    assert "config.STEPS = updates" in quickly(tmp_path).remarks[0]


@pytest.mark.slow
def test_a_budget_in_the_source_beside_a_parameter_is_neither_passed_nor_failed(tmp_path):
    report = quickly(folder(tmp_path, hw=swapped(RIGHT, "t < max_step", "t < 50")))
    assert report.exit_code == 2
    assert "max_step does not count its updates" in report.obstacle


@pytest.mark.slow
def test_a_copy_for_the_next_question_is_not_held_against_a_notebook(tmp_path):
    assert "more than once" in quickly(notebook(tmp_path, RIGHT, LAST)).obstacle


@pytest.mark.slow
def test_an_aliased_pocket_does_not_give_way_to_another(tmp_path):
    named = RIGHT.replace("w0", "best")
    aliased = swapped(named, "np.copy(w)", "w").replace("Pocket_PLA", "pocket")
    assert quickly(folder(tmp_path, q18=aliased, demo=named)).exit_code == 1


@pytest.mark.slow
def test_an_aliased_pocket_is_no_plain_pla_whatever_its_name(tmp_path):
    source = swapped(RIGHT, "np.copy(w)", "w").replace("Pocket_PLA", "pla")
    assert quickly(folder(tmp_path, hw=source)).exit_code == 1


@pytest.mark.slow
def test_built_in_costs_are_asked_about_and_not_faulted(tmp_path):
    report = quickly(folder(tmp_path, hw=SHAPES["cia"]["source"]))
    assert report.exit_code == 2
    assert "--costs cia" in report.obstacle


@pytest.mark.slow
def test_a_counterexample_under_costs_reproduces_and_replays(tmp_path):
    source = SHAPES["cia"]["source"]
    folder(tmp_path, wrong=swapped(source, ") < cost", ") <= cost") + "open('x')", right=source)
    report = quickly(tmp_path / "wrong.py", costs="cia")
    example = report[REACHABLE].counterexample
    printed = subprocess.check_output([sys.executable, "-c", example.reproduce], text=True)
    assert eval(printed) == pytest.approx(eval(example.got))
    (saved := tmp_path / "saved.json").write_text(json.dumps(report.to_json()))
    assert replay(saved, str(tmp_path / "wrong.py")).exit_code == 1
    assert replay(saved, str(tmp_path / "right.py")).passed
