"""Try every mutant of the definitions, and fail unless each is killed or listed as equivalent."""

import json
import os
import re
import shutil
import sys
import tomllib
from collections import Counter, defaultdict
from hashlib import sha256
from itertools import accumulate
from math import inf
from pathlib import Path

import click

from evidence.mutation.mutants import Mutant, Part, mutants_of
from evidence.mutation.trials import NO_IMPORT, TIMED_OUT, Session, Survey

ROOT = Path(__file__).resolve().parents[2]
COPY, KILLS, SURVEY = (ROOT / ".mutants" / name for name in ("copy", "kills.jsonl", "survey.json"))
TESTS = ["tests/definitions", "tests/laws/test_laws.py", "reference/learnlaws/definitions"]
LIKELIEST = "tests/definitions/test_values.py", "tests/definitions/test_limits.py"
EQUIVALENT = Path(__file__).with_name("equivalent.toml")


@click.command(help=__doc__)
@click.option("--only", default="", help="A pattern that module:function must start with.")
@click.option("--seconds", default=inf, help="Of tests for a mutant; few give a quick first look.")
@click.option("--listed-seconds", default=0.2, help="Of tests for a mutant listed as equivalent.")
def main(only: str, seconds: float, listed_seconds: float) -> None:
    everything = _mutants_of_a_copy()
    mutants = [m for m in everything if re.match(only, m.where)]
    mutants.sort(key=lambda m: not m.part.name)  # Those outside a function are slow to try.
    listed = {
        f"{entry['in']} {change}"
        for entry in tomllib.loads(EQUIVALENT.read_text(encoding="utf-8"))["equivalent"]
        if entry["because"].strip()
        for change in entry["mutants"]
    }
    counts = Counter[str]()

    def count(outcome: str, key: str) -> None:
        counts[outcome] += 1
        if outcome.isupper():
            print(f"{outcome}: {key}", flush=True)

    for key in sorted(listed - {m.key for m in everything if not m.only_rewords}):
        count("LISTED BUT GONE", key)

    def work(session: Session) -> None:
        survey = _survey(session, {m.part for m in everything if m.part.name})
        reaching = defaultdict(list)
        for test in sorted(survey, key=lambda test: survey[test][0]):
            lines = survey[test][1]
            for place in {*lines, *(line.partition(":")[0] for line in lines)}:
                reaching[place].append(test)
        KILLS.touch()
        kills = dict(map(json.loads, KILLS.read_text().splitlines()))
        proven = defaultdict(set)  # A test that has killed one mutant often kills its neighbours.

        for mutant in mutants:
            if mutant.only_rewords:
                count("only rewords an error message", mutant.key)
                continue
            killer, part = kills.get(mutant.key), mutant.part
            if killer not in (*survey, TIMED_OUT, NO_IMPORT):
                # What is outside a function may matter to any test, the module's own first.
                near = reaching[part.place(mutant.line) if part.name else part.module]
                tests = near if part.name else list(dict.fromkeys([*near, *survey]))
                tests = sorted(tests, key=lambda t: survey[t][0] / (20 if t in proven[part] else 1))
                if not part.name:  # Each file is collected anew, so start with the likeliest.
                    tests.sort(key=lambda t: not t.startswith(LIKELIEST))
                allowed = listed_seconds if mutant.key in listed else seconds
                spent = accumulate((survey[test][0] for test in tests), initial=0)
                chosen = {
                    t: survey[t][0] for t, s in zip(tests, spent, strict=False) if s < allowed
                }
                if killer := session.killer(mutant, chosen):
                    with KILLS.open("a") as file:
                        print(json.dumps([mutant.key, killer]), file=file)
            proven[part].add(killer)
            if mutant.key in listed:
                count("LISTED BUT KILLED" if killer else "equivalent", mutant.key)
            elif killer:
                count(TIMED_OUT if killer == TIMED_OUT else "killed", mutant.key)
            else:
                count("SURVIVED", mutant.key)

    Session(TESTS, work, report=sys.exit)
    for outcome, n in [*counts.most_common(), ("mutants", len(mutants))]:
        print(f"{n:6,} {outcome}")
    sys.exit(not mutants or any(outcome.isupper() for outcome in counts))


def _survey(session: Session, parts: set[Part]) -> Survey:
    """A test is surveyed again if its file has changed, or a function that it reaches."""
    versions = {part.version for part in parts}
    names = {
        test: f"{test} {sha256(item.path.read_bytes()).hexdigest()}"
        for test, item in session.tests.items()
    }
    saved = json.loads(SURVEY.read_text()) if SURVEY.exists() else {}
    survey = {
        test: saved[name]
        for test, name in names.items()
        if name in saved and all(line.partition("+")[0] in versions for line in saved[name][1])
    }
    survey |= session.survey(parts, [test for test in names if test not in survey])
    SURVEY.write_text(json.dumps({names[test]: found for test, found in survey.items()}))
    return survey


def _mutants_of_a_copy() -> list[Mutant]:
    """Copy the code and its tests, and make the copy the one that is imported."""
    shutil.rmtree(COPY, ignore_errors=True)
    for folder in "reference", "tests":
        shutil.copytree(ROOT / folder, COPY / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", COPY)
    os.chdir(COPY)
    sys.dont_write_bytecode = False  # The copy is imported many times over.
    source = COPY / "reference"
    sys.path[:0] = [str(source), str(COPY)]
    return [
        mutant
        for path in sorted(source.glob("learnlaws/definitions/**/*.py"))
        for mutant in mutants_of(path, ".".join(path.relative_to(source).with_suffix("").parts))
    ]


main()
