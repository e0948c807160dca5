import doctest
import subprocess
import sys
from dataclasses import replace

import pytest
from click.testing import CliRunner

from learnlaws.cli.explain import command
from learnlaws.explain import sessions, worked
from learnlaws.explain.cases import CASES
from learnlaws.explain.entries import claims, defined
from learnlaws.explain.names import EVERYDAY, find
from learnlaws.explain.scripts import SCRIPTS
from learnlaws.laws.registry import all_laws


def explain(*name):
    return CliRunner().invoke(command, name, catch_exceptions=False, env={"COLUMNS": "80"}).output


@pytest.mark.parametrize("name", [*defined(), *claims()])
def test_each_name_gets_every_part(name):
    text = explain(name)
    assert text.startswith(f"{name}: a ")
    assert all(f"\n{part}" in text for part in ("Statement", "Assumes", "Example", "Established"))
    assert not any(flaw in text for flaw in ("FAILS", " at 0x", "…"))
    if "Traceback" in text:
        examples = doctest.DocTestParser().get_examples(defined()[name].code.__doc__)
        assert any(example.exc_msg for example in examples)


def test_the_list_has_every_name():
    assert {*defined(), *claims()} <= set(explain().split())


def test_nothing_is_written_for_a_name_that_does_not_exist():
    assert {*CASES, *SCRIPTS, *EVERYDAY} <= {*defined(), *claims()}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("pocket", "pocket"),
        ("E_in", "e_in"),
        ("Hoeffding", "hoeffding"),
        ("bounds.hoeffding", "bounds.hoeffding"),
        ("duplication", "weights.duplication"),
        ("nash", "is_equilibrium"),
        ("NOISE.MEAN_ZERO", "noise.mean-zero"),
        ("errors.zero-one", "zero_one"),
        ("naive bayes", "NaiveBayes"),
        ("cost matrix", "Costs"),
    ],
)
def test_names_are_forgiving(typed, meant):
    assert [entry.name for entry in find(typed)] == [meant]


def test_a_family_is_listed():
    assert {entry.name for entry in find("nash.")} == {c for c in claims() if c.startswith("nash.")}


def test_a_near_miss_gets_a_suggestion(cli):
    done = cli("explain", "hoefding")
    assert (done.returncode, done.stdout) == (2, "")
    assert "Did you mean hoeffding" in done.stderr


def test_both_sides_are_computed():
    law, case = all_laws()["risk.empirical"], CASES["risk.empirical"]
    assert [value for _, value in worked.lines(law, case)[-3:]] == ["5/3", "5/3", "holds"]
    wrong = replace(law, about=lambda error, h, sample: 2)
    assert [value for _, value in worked.lines(wrong, case)[-3:]] == ["2", "5/3", "FAILS"]


def test_a_law_without_a_chosen_case_always_gets_the_same_one():
    law = all_laws()["risk.empirical"]
    first, second = (worked.lines(law, worked.drawn(law)) for _ in range(2))
    assert first == second
    assert first[-1][1] == "holds"


@pytest.mark.parametrize(
    ("name", "last_line"),
    [
        ("arguments.unmodified", "[0.25, 0.75]"),
        ("matches.large", "1010"),
        ("nash.regret", "Players(row=Fraction(2, 3), column=Fraction(2, 3))"),
        ("pocket.reachable", "Fraction(0, 1)"),
        ("solver.regret", "Regrets(classifier=Fraction(0, 1), adversary=Fraction(9, 5))"),
    ],
)
def test_what_a_script_calls_a_violation_is_one(name, last_line):
    assert sessions.transcript(sessions.written(name)).splitlines()[-1] == last_line


def test_it_needs_neither_sympy_nor_the_proofs(tmp_path):
    code = (
        "import sys; sys.modules.update(sympy=None, proofs=None, matplotlib=None)\n"
        "from learnlaws.cli.main import main; main()"
    )
    run = [sys.executable, "-c", code, "explain", "noise.flip"]
    assert b"Proved" in subprocess.run(run, cwd=tmp_path, capture_output=True, check=True).stdout
