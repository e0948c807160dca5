"""Run the tests on a mutant, in a fork of a process that has already collected them."""

import ast
import gc
import json
import os
import resource
import signal
import sys
import time
from collections.abc import Callable, Iterable
from importlib import import_module
from importlib.util import cache_from_source
from inspect import unwrap
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeAlias

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from evidence.mutation.mutants import Mutant, Part, parse

MAX_MEMORY = 2 * 2**30
TIMED_OUT, NO_IMPORT = "timed out", "cannot be imported"

Survey: TypeAlias = dict[str, tuple[float, list[str]]]


class Session:
    """A pytest plugin that collects the tests, and then leaves it to `work` to run them."""

    def __init__(
        self, paths: list[str], work: Callable[["Session"], None], report: Callable[[Any], None]
    ) -> None:
        self.work, self.report = work, report
        options = ["-p", "no:terminal", "-p", "no:cacheprovider", "--disable-plugin-autoload", "-s"]
        if pytest.main([*options, *paths], plugins=[self]) != pytest.ExitCode.OK:
            raise RuntimeError("pytest could not collect the tests, or run them")

    def pytest_sessionstart(self) -> None:
        no_shrinking = [Phase.explicit, Phase.generate]
        settings.register_profile(
            "mutants", settings.default, phases=no_shrinking, report_multiple_bugs=False
        )
        settings.load_profile("mutants")

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        self.tests = {t.nodeid: t for t in session.items if "data" not in t.fixturenames}
        if not session.testsfailed:
            self.work(self)
        return True

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> None:
        if call.excinfo:
            self.report(item.nodeid)

    def run(self, test: str) -> None:
        self.tests[test].ihook.pytest_runtest_protocol(item=self.tests[test], nextitem=None)

    def forked(self, job: Callable[[], Any]) -> Any:
        """What `job` returns, or else the first test that fails in it, or TIMED_OUT."""
        reading, writing = os.pipe()

        def report(result: Any) -> None:
            with open(writing, "w") as pipe:
                json.dump(result, pipe)
            os._exit(0)

        if not (child := os.fork()):
            try:
                resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
                self.report = report
                report(job())
            except BaseException:
                sys.excepthook(*sys.exc_info())
            os._exit(1)
        os.close(writing)
        with open(reading) as pipe:
            result = pipe.read()
        if os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGPROF:
            return TIMED_OUT
        return json.loads(result)

    def survey(self, parts: Iterable[Part], tests: list[str]) -> Survey:
        """For each test, its seconds on the unchanged code and the lines that it reaches."""
        given(st.integers(), st.text())(lambda n, text: None)()  # Hypothesis is slow at first.
        gc.freeze()

        def job() -> Survey:
            reached, found = set[str](), {}
            for part in parts:
                vars(import_module(part.module))["_reach"] = reached.update
                _swap(part, _marked(part))
            for test in tests:
                reached.clear()
                start = time.process_time()
                self.run(test)
                found[test] = time.process_time() - start, list(reached)
            return found

        if isinstance(found := self.forked(job), str):
            raise RuntimeError(f"{found} fails on the unchanged code")
        return found

    def killer(self, mutant: Mutant, seconds: dict[str, float]) -> str | None:
        """The first of these tests that fails on the mutant, or TIMED_OUT, or None."""

        def run_all(session: Session) -> None:
            for test in filter(session.tests.__contains__, seconds):
                signal.setitimer(signal.ITIMER_PROF, 1 + 5 * seconds[test])
                session.run(test)
                signal.setitimer(signal.ITIMER_PROF, 0)

        def in_place() -> None:
            _swap(mutant.part, parse(mutant.text)[0])
            run_all(self)

        def imported_anew() -> str | None:
            sys.dont_write_bytecode = True
            for name in [n for n in sys.modules if n.split(".")[0] in ("learnlaws", "tests")]:
                del sys.modules[name]
            try:
                import_module(mutant.part.module)
                for file in dict.fromkeys(test.partition("::")[0] for test in seconds):
                    Session([file], run_all, self.report)
            except Exception:
                return NO_IMPORT
            return None

        if mutant.part.name:
            return self.forked(in_place)
        path = mutant.part.path
        Path(cache_from_source(path)).unlink(missing_ok=True)
        path.write_text(mutant.text, encoding="utf-8")
        try:
            return self.forked(imported_anew)
        finally:
            path.write_text(mutant.part.text, encoding="utf-8")


def _swap(part: Part, definition: ast.stmt) -> None:
    """Give a function new code, so that everyone who has imported it runs that."""
    module, made = import_module(part.module), {}
    exec(compile(ast.Module([definition], []), part.path, "exec"), vars(module), made)
    old, new = attrgetter(part.name)(module), made.popitem()[1]
    for attribute in "__code__", "__defaults__", "__kwdefaults__":
        setattr(unwrap(getattr(old, "fget", old)), attribute, getattr(new, attribute))


def _marked(part: Part) -> ast.stmt:
    """The function, with a call before each statement that notes the lines that it heads."""
    (function,) = parse(part.text)
    shift = part.line - function.lineno

    def mark(node: ast.stmt) -> list[ast.stmt]:
        last = node.body[0].lineno - 1 if hasattr(node, "body") else node.end_lineno
        first = min(n.lineno for n in (node, *getattr(node, "decorator_list", ())))
        lines = range(first + shift, max(last, node.lineno) + shift + 1)
        return ast.parse(f"_reach({tuple(map(part.place, lines))})").body

    entry = mark(function)
    for node in list(ast.walk(function)):  # Outer blocks first, while the inner are unmarked.
        for field in "body", "orelse":
            if isinstance(block := getattr(node, field, None), list):
                block[:] = [each for statement in block for each in (*mark(statement), statement)]
    function.body[:0] = entry
    return function
