import pytest

from learnlaws.verify.deviations import Deviation
from learnlaws.verify.jobs import Job
from learnlaws.verify.project import listed_jobs, with_deviations

ENTRY = '[[tool.learnlaws.targets]]\ntarget = "m.py:f"\n'


def jobs(folder, text, encoding="utf-8"):
    (folder / "pyproject.toml").write_text(text, encoding)
    return listed_jobs(folder / "pyproject.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_shared_options_and_unquoted_law_ids(tmp_path, encoding):
    text = f'[tool.learnlaws]\nseed = 1\ncases = 9\n{ENTRY}seed = 2\ndeviations.weights.zero = "é"'
    [job] = jobs(tmp_path, text, encoding)
    assert (job.options, job.deviations) == (
        {"seed": 2, "cases": 9},
        {"weights.zero": Deviation("é")},
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[tool.learnlaws]\ntarget = []", "did you mean 'targets'"),
        ('[tool.learnlaws]\ntargets = "m:f"', "must be a list"),
        ("[tool.learnlaws]\ntargets = [3]", "target 1"),
        ("[tool.learnlaws", "not valid TOML"),
        ("[[tool.learnlaws.targets]]\nseed = 1", "'target' is missing"),
        (ENTRY + "deviation = {}", "did you mean 'deviations'"),
        (ENTRY + "cases = true", "whole number"),
        (ENTRY + 'laws = "weights.zero"', "list of names"),
        (ENTRY + "skip = [1]", "list of names"),
        (ENTRY + 'deviations = ["weights.zero"]', "must be a table"),
        (ENTRY + 'deviations = {"weights.zero" = " "}', "needs a reason"),
        (ENTRY + 'deviations.weights.zero.counterexample = "a.json"', "'reason' is missing"),
        (ENTRY + 'deviations.weights.zero = {reason = "a", counterexample = 1}', "name a file"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, cause):
    with pytest.raises(ValueError, match=cause):
        jobs(tmp_path, text)


def test_deviations_go_with_one_target_its_parameters_and_its_definition(tmp_path, monkeypatch):
    known = 'deviations = {weights.zero = "a", matches.definition = "b"}'
    listed = jobs(tmp_path, f'{ENTRY}params.q = 1\nmatches = "mean"\n{known}')
    (tmp_path / "below").mkdir()
    monkeypatch.chdir(tmp_path / "below")

    def applied(target, q, matches="mean"):
        job = Job(target, {"params": {"q": q}, "matches": matches})
        return "".join(each.reason for each in with_deviations(job, listed).deviations.values())

    assert applied("../m.py:f", 1) == "ab"
    assert applied("../m.py:f", 1, "median") == "a"
    assert applied("../m.py:f", True) == applied("m.py:f", 1) == ""
