"""One test for each subject and law. `plugin` hands them to pytest."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack, cast

from learnlaws.files.entries import Keys
from learnlaws.files.output import printable
from learnlaws.verify.calls import SubjectOptions, given_calls, weights_name
from learnlaws.verify.deviations import checked
from learnlaws.verify.jobs import Job
from learnlaws.verify.packages import expanded, is_module
from learnlaws.verify.project import listed_jobs, nearest_pyproject
from learnlaws.verify.report.text import violation_text
from learnlaws.verify.results import Report
from learnlaws.verify.run import Options, Verification
from learnlaws.verify.subject.target import CannotVerify

OPTIONS = Keys([], list(SubjectOptions.__annotations__))


@dataclass(frozen=True)
class Named:
    """A job, with the name for its test ids."""

    name: str
    job: Job


@dataclass(frozen=True)
class LawTest:
    """One pytest item: a law on a job, or the error that prevented loading it."""

    id: str
    job: Job
    law: str = ""
    error: str = ""


def subject(target: object, *, name: str = "", **options: Unpack[SubjectOptions]) -> Named:
    """A subject for `law_tests`, with its own options and declared deviations."""
    given = dict(OPTIONS.of(options))
    deviations = checked(given.pop("deviations", None) or {}, Path.cwd())
    return Named(name, Job(target, cast(Options, given), deviations))


def law_tests(
    *subjects: object, name: str = "", **options: Unpack[SubjectOptions]
) -> Callable[..., None]:
    """Assign this to a name that starts with `test`. The options apply to every subject.

    With no subject, it runs the targets in the pyproject.toml that is nearest to the test file.
    """
    shared = subject(None, name=name, **options)
    given = [each if isinstance(each, Named) else subject(each) for each in subjects]

    def test(learnlaws_law: Callable[[], None]) -> None:
        learnlaws_law()

    def collect(file: str) -> list[LawTest]:
        try:
            found = given or _listed(Path(file).parent)
        except ValueError as error:
            return [LawTest("pyproject-load", shared.job, error=printable(str(error)))]
        named = [_under(shared, each) for each in found]
        names = {each.job: each.name for each in named if not is_module(each.job)}
        jobs = expanded([each.job for each in named])
        return list(_tests([Named(names.get(job) or _name(job), job) for job in jobs]))

    # Nothing is loaded until pytest collects: a subject's process may import the test file too.
    vars(test)["learnlaws_tests"] = collect
    return test


def _listed(folder: Path) -> list[Named]:
    path = nearest_pyproject(folder)
    if jobs := listed_jobs(path):
        return [Named("", job) for job in jobs]
    where = path or "pyproject.toml"
    raise ValueError(f"give law_tests a subject, or list targets under [tool.learnlaws] in {where}")


def _under(shared: Named, own: Named) -> Named:
    job = replace(
        own.job,
        options={**shared.job.options, **own.job.options},
        deviations={**shared.job.deviations, **own.job.deviations},
    )
    return Named(own.name or shared.name or _name(job), job)


def _tests(subjects: Sequence[Named]) -> Iterator[LawTest]:
    seen: Counter[str] = Counter()
    for each in subjects:
        seen[each.name] += 1
        name = each.name if seen[each.name] == 1 else f"{each.name}_{seen[each.name]}"
        try:
            jobs = given_calls(each.job)
            with jobs[0].open() as verification:
                laws = list(verification.laws)
            if not laws:
                raise CannotVerify("every law is skipped, so nothing would be checked")
        except CannotVerify as error:
            yield LawTest(f"{name}-load", each.job, error=printable(_with_keywords(str(error))))
        else:
            for job in jobs:  # A call may have several sets of weights.
                which = f"-{weights_name(job)}" * (len(jobs) > 1)
                yield from (LawTest(f"{name}{which}-{law}", job, law) for law in laws)


def _name(job: Job) -> str:
    """Return a test id without folders or memory addresses, which is the same on every machine."""
    target = job.target
    if not isinstance(target, str):
        target = getattr(target, "func", target)
        name = getattr(target, "__name__", type(target).__name__).strip("<>")
    elif target.startswith("exec:"):
        name = re.sub(r"\S*[/\\]", "", target.removeprefix("exec:")).replace(" ", "_")
    else:
        name = target.rpartition(":")[2]
    params = ",".join(
        f"{key}={value}" if isinstance(value, str | int | float | None) else key
        for key, value in (job.options.get("params") or {}).items()
    )
    return f"{name}({params})" if params else name


def _with_keywords(text: str) -> str:
    """Rewrite command-line options in advice as Python keywords."""
    text = re.sub(r"--skip ([\w.-]*\w)", r'skip=["\1"]', text)
    text = re.sub(r"--ignore-part\s+'([^']*)'", r'ignore_parts=["\1"]', text)
    text = re.sub(r"--weights\s+(\w+)", r'weights="\1"', text)
    return re.sub(r"--weight-arg (\w+)", r'weight_arg="\1"', text)


class LawRunner:
    """Keeps one subject loaded at a time, and remembers the laws that have been run on it."""

    def __init__(self) -> None:
        self._loaded: tuple[Job, Verification, set[str]] | None = None

    def close(self) -> None:
        """Stop the loaded subject's process."""
        if self._loaded:
            self._loaded[1].close()
        self._loaded = None

    def run(self, test: LawTest) -> tuple[str, str]:
        """Run one law, and return its status and message."""
        try:
            report = self._report(test.job, test.law)
            result = report[test.law]
            if result.status in ("skipped", "known deviation") and not result.counterexample:
                # The subject's other tests may be deselected, or run by another process.
                others = (self._report(test.job, other.law) for other in report.results)
                if not any(other.has_evidence for other in others):
                    why = f"nothing could be checked on {report.title}: {result.detail}"
                    return "not verified", printable(why)
        except CannotVerify as error:
            return "not verified", printable(str(error))
        except BaseException:  # After an interrupted request, its replies would be out of step.
            self.close()
            raise
        if result.status == "violated":
            text = violation_text(result)
            return result.status, "\n".join(filter(None, (result.detail, _with_keywords(text))))
        if result.status == "inconclusive":
            advice = re.sub(r"--(?!skip|weight)(\w+)", r"\1=", result.advice)
            advice = advice.replace("as=", "kind=").replace("param=", "params=")
            text = f"inconclusive: {result.basis}\nTo do: {advice}.\n{report.adapter}".strip()
            return result.status, printable(_with_keywords(text))
        return result.status, printable(result.basis)

    def _report(self, job: Job, law: str) -> Report:
        if not self._loaded or self._loaded[0] is not job:
            self.close()
            self._loaded = job, job.open(), set()
        _, verification, done = self._loaded
        with chdir(job.folder):
            # Whether a deviation such as weights.* is stale depends on its other laws.
            for each in law, *verification.family(law):
                if each in verification.laws and each not in done:
                    verification.run(each)
                    done.add(each)
        return verification.report()
