"""Choose the tests that each mutant meets, and their order. Remember kills for the next run."""

import json
import multiprocessing
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from hashlib import sha256
from itertools import accumulate
from math import inf
from pathlib import Path

from evidence.mutation.mutants import Mutant, Part
from evidence.mutation.trials import NO_IMPORT, TIMED_OUT, Session, Survey, Tests

# These files kill most of what is outside a function: constants, decorators and fields.
LIKELIEST = "test_values.py", "test_limits.py"
QUICK_SECONDS = 0.02


class Schedule:
    """The collected tests, with the time that each takes and the lines that it reaches."""

    def __init__(self, session: Session, parts: set[Part], folder: Path) -> None:
        self.session, self.log = session, folder / "kills.jsonl"
        self.survey = _survey(session, parts, folder / "survey.json")
        self.reaching = defaultdict(list)
        for test, (_, lines) in self.survey.items():
            for place in {*lines, *(line.partition(":")[0] for line in lines)}:
                self.reaching[place].append(test)
        self.log.touch()
        self.kills = dict(map(json.loads, self.log.read_text().splitlines()))

    def killers(self, seconds: dict[Mutant, float], jobs: int) -> Iterator[tuple[str, str | None]]:
        """The key of each mutant, and what killed it within its `seconds` of tests."""
        self.seconds, by_part = seconds, defaultdict(list)
        for mutant in seconds:
            by_part[mutant.part].append(mutant)
        with multiprocessing.get_context("fork").Pool(jobs, _inherit, [self]) as pool:
            for found in pool.imap_unordered(_try_part, by_part.values()):
                with self.log.open("a") as file:
                    file.writelines(f"{json.dumps(pair)}\n" for pair in found if pair[1])
                yield from found

    def is_reached(self, mutant: Mutant) -> bool:
        return not mutant.part.name or bool(self.reaching[mutant.part.place(mutant.line)])

    def tests_for(self, mutant: Mutant, proven: set[str], most: float = inf) -> Tests:
        """The fastest first, but a test that has killed one mutant often kills its neighbours."""
        part, times = mutant.part, self.survey
        if part.name:
            tests = self.reaching[part.place(mutant.line)]
            tests = sorted(tests, key=lambda t: times[t][0] / (50 if t in proven else 1))
        else:  # Any test may matter, and each file has to be collected anew.
            near = set(self.reaching[part.module])
            tests = sorted(
                times,
                key=lambda t: (t not in proven, not _is_likeliest(t), t not in near, times[t][0]),
            )
        spent = accumulate((times[test][0] for test in tests), initial=0)
        return {
            test: times[test][0]
            for test, before in zip(tests, spent, strict=False)
            if before < self.seconds[mutant] and before + times[test][0] < most
        }


def _is_likeliest(test: str) -> bool:
    return test.partition("::")[0].endswith(LIKELIEST)


def _inherit(schedule: Schedule) -> None:
    global _schedule  # Collected tests cannot be pickled, so a worker gets them by the fork.
    _schedule = schedule


def _try_part(mutants: list[Mutant]) -> list[tuple[str, str | None]]:
    session, possible = _schedule.session, {*_schedule.survey, TIMED_OUT, NO_IMPORT}
    found = {m: killer for m in mutants if (killer := _schedule.kills.get(m.key)) in possible}
    if mutants[0].part.name:
        new = [mutant for mutant in mutants if mutant not in found]
        quick = session.quick_killers(new, partial(_schedule.tests_for, most=QUICK_SECONDS))
        found |= zip(new, quick, strict=True)
    for mutant in mutants:
        if not found.get(mutant):
            found[mutant] = session.killer(mutant, _schedule.tests_for(mutant, {*found.values()}))
    return [(mutant.key, killer) for mutant, killer in found.items()]


def _survey(session: Session, parts: set[Part], file: Path) -> Survey:
    """A test is surveyed again if its file has changed, or a function that it reaches."""
    versions = {part.version for part in parts}
    names = {
        test: f"{test} {sha256(item.path.read_bytes()).hexdigest()}"
        for test, item in session.tests.items()
    }
    saved = json.loads(file.read_text()) if file.exists() else {}
    survey = {
        test: saved[name]
        for test, name in names.items()
        if name in saved and all(line.partition("+")[0] in versions for line in saved[name][1])
    }
    survey |= session.survey(parts, [test for test in names if test not in survey])
    file.write_text(json.dumps({names[test]: found for test, found in survey.items()}))
    return survey
