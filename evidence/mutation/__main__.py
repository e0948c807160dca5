"""Try every mutant of definitions/, exact/ and the judge: each must be killed or listed."""

import os
import re
import shutil
import sys
import time
import tomllib
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from math import inf
from multiprocessing import get_context
from pathlib import Path

import click

from evidence.mutation.mutants import Mutant, Part, mutants_of, parts_of
from evidence.mutation.schedule import Schedule
from evidence.mutation.trials import TIMED_OUT, Session

ROOT = Path(__file__).resolve().parents[2]
WORK = ROOT / ".mutants"
# The folders of each column of the table, and their tests beside their doctests.
PACKAGES = {
    "definitions": (["definitions", "exact"], ["tests/definitions", "tests/laws/test_laws.py"]),
    "judge": (["verify/judge"], ["tests/verify/judge"]),
}
ROWS = {
    "killed": "Killed by a law, a test or a failed import",
    TIMED_OUT: "Timed out",
    "equivalent": "Equivalent",
    "tuning": "Another tuning, as valid as ours",
    "rewords": "Only rewords an error message",
    "SURVIVED": "Survived",
}
REWORDED_SECONDS = 0.005


@click.command(help=__doc__)
@click.option("--only", default="", help="A pattern that package.module:function must start with.")
@click.option("--jobs", default=os.cpu_count(), help="Processes; by default, one for each core.")
@click.option("--seconds", default=inf, help="Of tests for a mutant; few give a quick first look.")
@click.option("--listed-seconds", default=0.2, help="Of tests for a mutant that is listed.")
def main(**options: object) -> None:
    start, counts = time.monotonic(), {}
    _work_on_a_copy()
    for name in PACKAGES:
        # A process for each, so that the forks of one do not carry the other's imports.
        with ProcessPoolExecutor(1, get_context("fork")) as process:
            counts[name] = process.submit(_outcomes, name, **options).result()
    everything = sum(counts.values(), Counter())
    print(f"\n| Outcome | {' | '.join(map(str.capitalize, counts))} |\n|---|--:|--:|")
    for outcome in ROWS | everything:
        cells = " | ".join(f"{found[outcome]:,}" for found in counts.values())
        print(f"| {ROWS.get(outcome, outcome)} | {cells} |")
    print(f"| All | {' | '.join(f'{found.total():,}' for found in counts.values())} |")
    print(f"\n{(time.monotonic() - start) / 60:.1f} minutes with --jobs {options['jobs']}")
    sys.exit(not everything or any(outcome.isupper() for outcome in everything))


def _outcomes(name: str, only: str, jobs: int, seconds: float, listed_seconds: float) -> Counter:
    """How many mutants of one package had each outcome. Those in capitals fail the run."""
    folders, tests = PACKAGES[name]
    modules, is_chosen = _modules_in(folders), re.compile(only).match
    mutants = {
        mutant.key: mutant
        for parts in modules
        if any(is_chosen(part.where) for part in parts)
        for mutant in mutants_of(parts)
        if is_chosen(mutant.part.where)
    }
    listed, counts = _listed(name), Counter[str]()

    def count(outcome: str, what: str) -> None:
        counts[outcome] += 1
        if outcome.isupper():
            print(f"{outcome}: {what}", flush=True)

    def allowed(mutant: Mutant) -> float:
        if mutant.only_rewords:  # It is run all the same, in case the message cannot be made.
            return REWORDED_SECONDS
        return listed_seconds if mutant.key in listed else seconds

    def work(session: Session) -> None:
        (WORK / name).mkdir(exist_ok=True)
        _draw_cases(session)
        schedule = Schedule(session, {part for parts in modules for part in parts[1:]}, WORK / name)
        for key, killer in schedule.killers({m: allowed(m) for m in mutants.values()}, jobs):
            mutant = mutants[key]
            if key in listed:
                outcome = "LISTED BUT KILLED" if killer else listed[key]
            elif killer:
                outcome = TIMED_OUT if killer == TIMED_OUT else "killed"
            else:
                is_wording = mutant.only_rewords and schedule.is_reached(mutant)
                outcome = "rewords" if is_wording else "SURVIVED"
            count(outcome, f"line {mutant.line} of {key}")

    for key in listed:
        if is_chosen(key.split()[0]) and (key not in mutants or mutants[key].only_rewords):
            count("LISTED BUT GONE", key)
    if mutants:
        # The suite's settings and seeding, without its fixtures for processes, which are slow.
        with import_module("tests.conftest").without_local_constants():
            Session([*tests, *(f"reference/learnlaws/{folder}" for folder in folders)], work)
    return counts


def _listed(name: str) -> dict[str, str]:
    """For each listed mutant, whether it is "equivalent" or a "tuning"."""
    text = Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8")
    listing = tomllib.loads(text)
    return {
        f"{entry['in']} {change}": kind
        for kind in ("equivalent", "tuning")
        for entry in listing.get(kind, ())
        if entry["because"].strip()
        for change in entry["mutants"]
    }


def _work_on_a_copy() -> None:
    """Copy the code and its tests, so that they can be edited during a run."""
    copy = WORK / "copy"
    shutil.rmtree(copy, ignore_errors=True)
    for folder in "reference", "tests":
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", copy)
    os.chdir(copy)
    sys.dont_write_bytecode = False  # The copy is imported many times over.
    sys.path[:0] = [str(copy / "reference"), str(copy)]


def _modules_in(folders: list[str]) -> list[list[Part]]:
    source = WORK / "copy" / "reference"
    return [
        parts_of(path, ".".join(path.relative_to(source).with_suffix("").parts))
        for folder in folders
        for path in sorted(source.glob(f"learnlaws/{folder}/**/*.py"))
    ]


def _draw_cases(session: Session) -> None:
    """Once for all mutants, and with the unchanged code. It is most of the time of a law."""
    for test in session.tests.values():
        if test.path.name == "test_laws.py" and hasattr(test, "callspec"):
            test.module.usual_cases(test.callspec.params["law"])


main()
