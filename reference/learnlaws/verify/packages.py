"""Expand a package, a module or a file into one job for each of its subjects."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import chdir, closing
from dataclasses import replace
from typing import Any

from learnlaws.verify.catalogue import laws_for
from learnlaws.verify.inference import DEFINITIONS, adapter_called, option_for
from learnlaws.verify.jobs import Job
from learnlaws.verify.run import Options
from learnlaws.verify.subject.remote import Remote
from learnlaws.verify.subject.signature import NO_WEIGHTS
from learnlaws.verify.subject.target import CannotVerify, Target

FINDER = "learnlaws.verify.subject.discovery"
SECONDS_TO_FIND = 120
ONE_SUBJECT = "one subject is written module:attribute, path.py:attribute, or exec:COMMAND"


def is_module(job: Job) -> bool:
    """True if the target names a module or a file, and nothing in it."""
    name = job.target
    if not isinstance(name, str) or name.startswith("exec:"):
        return False
    return name.endswith(".py") or all(part.isidentifier() for part in name.split("."))


def expanded(jobs: Sequence[Job]) -> list[Job]:
    """Replace each module by its subjects, except those that already have a job."""
    named = {job.name for job in jobs if not is_module(job) and not job.options.get("params")}
    found: list[Job] = []
    for job in jobs:
        if is_module(job):
            subjects = [each for each in _subjects(job) if each.name not in named]
            named |= {each.name for each in subjects}
        found += subjects if is_module(job) else [job]
    return found


def _subjects(job: Job) -> Iterator[Job]:
    if job.deviations:
        advice = "list the subject that has it as a target too, or use a baseline"
        yield replace(
            job, error=f"a deviation belongs to one subject, not all of {job.name}: {advice}"
        )
        return
    if job.options.get("kind") == DEFINITIONS:
        yield from _definitions(job)
        return
    try:
        found, with_examples = _discovered(job)
    except CannotVerify as error:
        found, with_examples = {job.name: str(error)}, []
    if not found:
        why = f"{job.name} has no public function or class that takes weights; {ONE_SUBJECT}"
        yield replace(job, error=why)
    for name, why in found.items():
        hint = f"; {ONE_SUBJECT}" * (name == job.name and why.startswith("ModuleNotFound"))
        problem = why and f"cannot load {name}: {why}{hint}"
        yield replace(job, target=name, error=problem, has_examples=name in with_examples)


def _discovered(job: Job) -> tuple[dict[str, str], list[str]]:
    weight_arg = job.options.get("weight_arg")
    arguments = {"place": job.name, "weight_arg": None if weight_arg == NO_WEIGHTS else weight_arg}
    found, with_examples = _ask(job, "discover", arguments)
    return dict(found), list(with_examples)


def _definitions(job: Job) -> Iterator[Job]:
    """Yield a job for each function that is named as a definition."""
    from learnlaws.laws.kinds import kinds  # It imports Hypothesis, which is slow.

    by_name = defaultdict(list)
    for kind in kinds().values():
        by_name[kind.function.__qualname__].append(kind)
    try:
        found = _ask(job, "named", {"place": job.name, "names": dict.fromkeys(by_name)})
    except CannotVerify as error:
        yield replace(job, error=f"cannot load {job.name}: {error}")
        return
    chosen, jobs = set(job.options.get("laws", ())), []
    for name, count in found.items():
        kind = min(by_name[name], key=lambda kind: abs(len(kind.required) - count))
        called = option_for(kind)
        laws = [law for law in laws_for(adapter_called(called)) if law in chosen]
        options: Options = {**job.options, "kind": called, "laws": laws}
        if laws or not chosen:
            jobs.append(
                replace(job, target=f"{job.name}:{name}", options=options, is_of_suite=True)
            )
    what = f"that {min(map(str, chosen))} is about" if chosen else "such as e_in"
    why = f"{job.name} has no function that is named as a definition {what}"
    yield from jobs or [replace(job, error=why)]


def _ask(job: Job, function: str, arguments: Mapping[str, object]) -> Any:
    """Call a function of `discovery` in a process of its own. Raises CannotVerify."""
    seconds = max(SECONDS_TO_FIND, 6 * job.options.get("timeout", 0))
    with chdir(job.folder), closing(Remote(Target(f"{FINDER}:{function}"), seconds)) as remote:
        source = f"result = subject({', '.join(arguments)})"
        reply = remote.ask({"source": source, "arguments": arguments, "seed": 0})
    if reply.failure:
        raise CannotVerify(f"it {reply.failure}")
    return reply.result
