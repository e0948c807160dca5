import pytest

from learnlaws.grading.grade import Assignment, grade
from learnlaws.grading.submissions import Submission
from tests.grading.programs import programs

PROGRAMS = {program.name: program for program in programs()}
# Each verdict, and the shapes and mistakes that are quickest to grade.
QUICK = {"ones_and_eta_8", "given_a_start_2", "syntax_error"}


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=[pytest.mark.slow] * (name not in QUICK)) for name in PROGRAMS],
)
def test_a_program_gets_its_verdict_and_its_mistakes_by_name(name, tmp_path):
    program = PROGRAMS[name]
    assignment = Assignment(costs=program.costs, seconds=600)
    found = grade(Submission(program.save(tmp_path), name), assignment)
    assert found.verdict == program.verdict, found
    assert len(found.mistakes) == len(program.names), found.mistakes
    assert all(any(words in mistake for mistake in found.mistakes) for words in program.names)
    assert program.reason in found.reason
    assert found.called_as == (program.called_as or found.called_as)
    assert found.convention == (program.convention or found.convention)
    assert bool(found.convention) == (found.verdict != "ungraded")
    assert [path.name for path in tmp_path.iterdir()] == [f"{name}.py"]


@pytest.mark.slow
def test_code_with_an_unseeded_generator_gets_the_same_grade_each_time(tmp_path):
    submission = Submission(PROGRAMS["fitted_4"].save(tmp_path), "unseeded")
    first, second = (grade(submission, Assignment(seconds=600)) for _ in range(2))
    assert (first.called_as, first.results) == (second.called_as, second.results)
