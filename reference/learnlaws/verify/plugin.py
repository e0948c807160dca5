"""The pytest plugin. Every project that has learnlaws installed loads it, so it imports little."""

# pytest 6 lacks the types that are named here, so the annotations must not be evaluated.
from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from learnlaws.verify.suite import LawRunner, LawTest

CONFORMANCE = "learnlaws conformance"


def pytest_load_initial_conftests() -> None:
    """Under `learnlaws run`, the processes of pytest-xdist record their calls too."""
    if "LEARNLAWS_RECORDING" in os.environ:
        from learnlaws.verify.recorded.program import start_recording

        start_recording()


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    """Parametrise each `law_tests` function with its subjects and laws."""
    if collect := getattr(metafunc.function, "learnlaws_tests", None):
        tests = collect(metafunc.module.__file__)
        metafunc.parametrize("learnlaws_law", tests, ids=[t.id for t in tests], indirect=True)


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    """End with the conformance table of the subjects of the kind `definitions`."""
    reports = (report for group in terminalreporter.stats.values() for report in group)
    properties = (pair for report in reports for pair in getattr(report, "user_properties", ()))
    if rows := sorted({tuple(row) for name, row in properties if name == CONFORMANCE}):
        from learnlaws.verify.report.conformance import LawStatus, conformance_lines

        terminalreporter.section("conformance")
        for line in conformance_lines(LawStatus(*row) for row in rows):
            terminalreporter.line(line)


@pytest.fixture(scope="session")
def learnlaws_runner() -> Iterator[LawRunner]:
    """Keeps the process of the subject under test from one law to the next."""
    from learnlaws.verify.suite import LawRunner

    with closing(LawRunner()) as runner:
        yield runner


@pytest.fixture
def learnlaws_law(
    request: pytest.FixtureRequest, learnlaws_runner: LawRunner
) -> Callable[[], None]:
    """Runs one law on one subject, and gives its status to pytest."""
    test: LawTest = request.param

    def note(status: str) -> None:
        """A test's properties reach the summary from any process."""
        if test.job.is_of_suite:
            row = test.job.name, str(test.job.options.get("kind")), test.law, status
            request.node.user_properties.append((CONFORMANCE, row))

    if test.error:
        note("not verified")
        pytest.fail(test.error, pytrace=False)

    def run() -> None:
        status, message = learnlaws_runner.run(test)
        note(status)
        if status == "known deviation":
            pytest.xfail(message)  # Does nothing under --runxfail.
        elif status == "skipped":
            pytest.skip(message)
        if status != "holds":
            pytest.fail(message, pytrace=False)

    return run
