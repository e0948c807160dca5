"""The pytest plugin. Every project that has learnlaws installed loads it, so it imports little."""

from collections.abc import Iterator
from contextlib import closing
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from learnlaws.verify.suite import Bench, LawTest

INCONCLUSIVE = ("learnlaws", "inconclusive")


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if collect := getattr(metafunc.function, "learnlaws_tests", None):
        tests = collect()
        metafunc.parametrize("learnlaws_law", tests, ids=[t.id for t in tests], indirect=True)


@pytest.fixture(scope="session")
def learnlaws_bench() -> Iterator["Bench"]:
    """Keeps the process of the subject under test from one law to the next."""
    from learnlaws.verify.suite import Bench

    with closing(Bench()) as bench:
        yield bench


@pytest.fixture
def learnlaws_law(request: pytest.FixtureRequest, learnlaws_bench: "Bench") -> Any:
    """Runs one law on one subject, and gives its status to pytest."""
    test: LawTest = request.param
    if test.error:
        pytest.fail(test.error, pytrace=False)

    def run() -> None:
        status, message = learnlaws_bench.run(test)
        if status == "known deviation":
            pytest.xfail(message)  # Does nothing under --runxfail.
        elif status == "inconclusive":
            request.node.user_properties.append(INCONCLUSIVE)
            pytest.skip(f"inconclusive: {message}")
        elif status == "skipped":
            pytest.skip(message)
        if status != "holds":
            pytest.fail(message, pytrace=False)

    return run


@pytest.hookimpl(tryfirst=True)
def pytest_report_teststatus(report: pytest.TestReport | pytest.CollectReport) -> Any:
    if report.skipped and INCONCLUSIVE in getattr(report, "user_properties", ()):
        return "inconclusive", "?", ("INCONCLUSIVE", {"yellow": True})
    return None


def pytest_terminal_summary(terminalreporter: Any) -> None:
    if reports := terminalreporter.stats.get("inconclusive"):
        terminalreporter.section("inconclusive laws", yellow=True)
        for report in reports:
            why = report.longrepr[2].partition("inconclusive: ")[2]
            terminalreporter.line(f"{report.nodeid}: {why}")
