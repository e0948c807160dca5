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
    if test.error:
        pytest.fail(test.error, pytrace=False)

    def run() -> None:
        status, message = learnlaws_runner.run(test)
        if status == "known deviation":
            pytest.xfail(message)  # Does nothing under --runxfail.
        elif status == "skipped":
            pytest.skip(message)
        if status != "holds":
            pytest.fail(message, pytrace=False)

    return run
