"""Expand a package, a module or a file into one job for each of its subjects."""

from collections.abc import Iterator, Sequence
from contextlib import chdir, closing
from dataclasses import replace

from learnlaws.verify.jobs import Job
from learnlaws.verify.subject.remote import Remote
from learnlaws.verify.subject.signature import NO_WEIGHTS
from learnlaws.verify.subject.target import CannotVerify, Target

FINDER = Target("learnlaws.verify.subject.discovery:discover")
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
    seconds = max(SECONDS_TO_FIND, 6 * job.options.get("timeout", 0))
    with chdir(job.folder), closing(Remote(FINDER, seconds)) as remote:
        source = "result = subject(place, weight_arg)"
        reply = remote.ask({"source": source, "arguments": arguments, "seed": 0})
    if reply.failure:
        raise CannotVerify(f"it {reply.failure.what}")
    return dict(reply.result[0]), list(reply.result[1])
