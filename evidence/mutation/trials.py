"""Run the tests on a mutant, in a fork of a process that has already collected them."""

import ast
import gc
import json
import os
import resource
import signal
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout
from importlib import import_module
from importlib.machinery import SourceFileLoader
from inspect import unwrap
from io import StringIO
from operator import attrgetter
from types import CodeType
from typing import Any, TypeAlias

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from evidence.mutation.mutants import Mutant, Part, parse

MAX_MEMORY = 2 * 2**30
SECONDS_ANEW = 10  # After a new import, the laws draw their cases again.
TIMED_OUT, NO_IMPORT = "timed out", "cannot be imported"
OPTIONS = (
    "-p no:terminal -p no:cacheprovider --disable-plugin-autoload --noconftest --assert=plain -s"
)

Survey: TypeAlias = dict[str, tuple[float, list[str]]]
Tests: TypeAlias = dict[str, float]
"""In the order of running, each with its seconds on the unchanged code."""


class Session:
    """A pytest plugin that collects the tests, and then leaves it to `work` to run them."""

    def __init__(self, paths: list[str], work: Callable[["Session"], None]) -> None:
        self.work = work
        if pytest.main([*OPTIONS.split(), *paths], plugins=[self]) != pytest.ExitCode.OK:
            raise ImportError("pytest could not collect the tests, or run them")

    def pytest_sessionstart(self) -> None:
        no_shrinking = [Phase.explicit, Phase.generate]
        settings.register_profile(
            "mutants", settings.default, phases=no_shrinking, report_multiple_bugs=False
        )
        settings.load_profile("mutants")

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        self.tests = {
            test.nodeid: test
            for test in session.items
            if "data" not in test.fixturenames and not test.get_closest_marker("slow")
        }
        if not session.testsfailed:
            self.work(self)
        return True

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> None:
        self.failed |= bool(call.excinfo)
        call.excinfo = None  # Writing out a traceback takes longer than most tests do.

    def fails(self, test: str, seconds: float) -> bool:
        """After so many seconds of CPU the process is ended, unless they are 0."""
        item, self.failed = self.tests[test], False
        names = dict(item.dtest.globs) if hasattr(item, "dtest") else None
        signal.setitimer(signal.ITIMER_PROF, seconds)
        item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
        signal.setitimer(signal.ITIMER_PROF, 0)
        if names:  # A doctest forgets its module's names once it has run.
            item.dtest.globs = names
        return self.failed

    def first_failure(self, tests: Tests, spare: float = 1) -> str | None:
        ours = filter(self.tests.__contains__, tests)
        return next((test for test in ours if self.fails(test, spare + 5 * tests[test])), None)

    def survey(self, parts: Iterable[Part], tests: list[str]) -> Survey:
        """For each test, its seconds on the unchanged code and the lines that it reaches."""
        given(st.integers(), st.text())(lambda n, text: None)()  # Hypothesis is slow at first.
        gc.freeze()

        def job() -> Iterator[Any]:
            reached = set[str]()
            for part in parts:
                vars(import_module(part.module))["_reach"] = reached.update
                _swap(part, _marked(part))
            for test in tests:
                reached.clear()
                start = time.process_time()
                if self.fails(test, 0):
                    raise RuntimeError(f"{test} fails on the unchanged code")
                yield time.process_time() - start, list(reached)

        return dict(zip(tests, _forked(job), strict=True))

    def quick_killers(
        self, mutants: list[Mutant], tests_for: Callable[[Mutant, set[str]], Tests]
    ) -> list[str | None]:
        """A first look at the mutants of one function, which share a fork to save its cost.

        A mutant may spoil what the tests share. So a kill counts only if the test passes again on
        the function's own code; if it does not, the fork is given up.
        """
        found: list[str | None] = []

        def job() -> Iterator[str | None]:
            for mutant in mutants[len(found) :]:
                tests = tests_for(mutant, {*found})
                _swap(mutant.part, parse(mutant.text)[0])
                killer = self.first_failure(tests, spare=0.1)
                _swap(mutant.part, parse(mutant.part.text)[0])
                if killer and self.first_failure({killer: tests[killer]}):
                    return
                found.append(killer)
                yield killer

        while len(found) < len(mutants):
            found += [killer for killer in _forked(job) if killer != TIMED_OUT]
            found.append(None)  # This is the mutant at which the fork ended, if there is one.
        return found[: len(mutants)]

    def killer(self, mutant: Mutant, tests: Tests) -> str | None:
        """The first test that fails in a fresh fork; or TIMED_OUT, NO_IMPORT or None."""

        def in_place() -> Iterator[str | None]:
            _swap(mutant.part, parse(mutant.text)[0])
            yield self.first_failure(tests)

        def imported_anew() -> Iterator[str | None]:
            _load_instead(mutant)
            for name in [n for n in sys.modules if n.split(".")[0] in ("learnlaws", "tests")]:
                del sys.modules[name]
            found = []
            try:
                signal.setitimer(signal.ITIMER_PROF, SECONDS_ANEW)
                import_module(mutant.part.module)
                for file in dict.fromkeys(test.partition("::")[0] for test in tests):
                    signal.setitimer(signal.ITIMER_PROF, SECONDS_ANEW)
                    Session(
                        [file], lambda new: found.append(new.first_failure(tests, SECONDS_ANEW))
                    )
                    if found[-1]:
                        break
            except Exception:
                found.append(NO_IMPORT)
            yield found[-1]

        (found,) = _forked(in_place if mutant.part.name else imported_anew)
        return found


def _forked(job: Callable[[], Iterator[Any]]) -> list[Any]:
    """What `job` yields in a fork of this process, and then TIMED_OUT if it ran out of time."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
            with open(writing, "w") as pipe, redirect_stdout(StringIO()):
                for result in job():
                    print(json.dumps(result), file=pipe, flush=True)
        except BaseException:
            sys.excepthook(*sys.exc_info())
        os._exit(0)
    os.close(writing)
    with open(reading) as pipe:
        results = list(map(json.loads, pipe))
    is_late = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGPROF
    return [*results, TIMED_OUT] if is_late else results


def _load_instead(mutant: Mutant) -> None:
    """Make this process import the mutant, and leave the file as it is for the others."""
    usual = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, module: str) -> CodeType | None:
        is_mutated = module == mutant.part.module
        return compile(mutant.text, loader.path, "exec") if is_mutated else usual(loader, module)

    SourceFileLoader.get_code = get_code


def _swap(part: Part, definition: ast.stmt) -> None:
    """Give a function new code, so that everyone who has imported it runs that."""
    module, made = import_module(part.module), {}
    exec(compile(ast.Module([definition], []), part.path, "exec"), vars(module), made)
    old, new = attrgetter(part.name)(module), made.popitem()[1]
    function = unwrap(getattr(old, "fget", getattr(old, "func", old)))
    for attribute in "__code__", "__defaults__", "__kwdefaults__":
        setattr(function, attribute, getattr(new, attribute))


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
