"""The two steps of a verifying command: run the jobs, then write and print their results."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from learnlaws.cli.outfiles import (
    Outputs,
    existing,
    identity,
    json_text,
    may_replace,
    refuse_all_but_results,
    refuse_overwriting,
)
from learnlaws.cli.output import complain, console, progress_bar
from learnlaws.cli.report import Screen, as_json, counterexample_files
from learnlaws.files.output import plural, printable
from learnlaws.verify.baseline import Baseline
from learnlaws.verify.jobs import Job
from learnlaws.verify.junit import junit_xml
from learnlaws.verify.overview import print_overview
from learnlaws.verify.parallel import run_jobs
from learnlaws.verify.report.text import print_wrapped
from learnlaws.verify.results import Report, TargetResult, Unverified


@dataclass
class Session:
    """Where the results go. Call `prepare`, then `run` or `run_alone`, then `finish`."""

    json_file: str | None = None
    junit: str | None = None
    save: Path | None = None
    baseline: Path | None = None
    write_baseline: str | None = None
    processes: int | None = None
    _inputs: list[Path | None] = field(default_factory=list)
    _accepted: Baseline = field(default_factory=Baseline)

    def __post_init__(self) -> None:
        self.quiet = self.json_file == "-"
        self._screen = Screen(quiet=self.quiet)

    def prepare(self, inputs: Iterable[Path | None]) -> None:
        """Before any work, refuse a bad baseline, and an output that would replace an input."""
        for option, name in ("--junit", self.junit), ("--write-baseline", self.write_baseline):
            if name == "-":
                raise ValueError(f"{option} needs the name of a file")
        if self.baseline and self.write_baseline:
            raise ValueError("give --baseline or --write-baseline, not both")
        self._inputs = [*inputs, self.baseline]
        refuse_overwriting(self._inputs, [self.json_file, self.junit, self.write_baseline])
        refuse_all_but_results([self.json_file, self.junit])
        name = self.write_baseline
        if name and not may_replace(Path(name), b'"learnlaws-baseline"'):
            raise ValueError(f"{self.write_baseline} is not a baseline, and would be overwritten")
        if self.baseline:
            self._accepted = Baseline.read(self.baseline)
        if self.save:
            self.save.mkdir(parents=True, exist_ok=True)

    def run(self, jobs: Sequence[Job]) -> list[TargetResult]:
        """Run jobs on every core. Each job gets a result, in order, even after Ctrl-C."""
        with progress_bar() as bar:
            task = bar.add_task("verifying", total=len(jobs))
            return run_jobs(jobs, lambda outcome: bar.advance(task), self.processes)

    def run_alone(self, job: Job) -> TargetResult:
        """Run one job in this process, printing each verdict as it is reached."""
        with progress_bar() as bar:
            task = bar.add_task(printable(f"loading {job.name}"), total=None)

            def advance(law: str, total: int) -> None:
                if bar.tasks[0].description != law:
                    bar.reset(task, description=law, total=total)
                bar.advance(task)

            def show(report: Report, count: int) -> None:
                if not (self.baseline or self.write_baseline):  # A baseline may change a verdict.
                    bar.stop()  # It would be drawn over the verdict.
                    self._screen.show_verdicts(report, count)
                    bar.start()

            return job.run(advance, show)

    def finish(self, outcomes: Sequence[TargetResult], *, several: bool = True) -> int:
        """Write the files, print the results, and return the exit code. `outcomes` is not empty.

        Unless `several`, there is one result, which is shown law by law.
        """
        outputs, notes = Outputs(), list[str]()
        is_whole = not any(outcome.interrupted for outcome in outcomes)
        # A baseline accepts what could not be checked, but not that nothing could.
        has_evidence = any(isinstance(o, Report) and o.has_evidence for o in outcomes)
        if self.write_baseline and is_whole and has_evidence:
            self._accepted = Baseline.of(outcomes)
            if outputs.write(self.write_baseline, self._accepted.text):
                count = len(self._accepted.entries)
                notes.append(f"Wrote {count} {plural('finding', count)} to {self.write_baseline}.")
        elif self.write_baseline:
            why = "nothing was checked" if is_whole else "the run did not finish"
            complain(f"{self.write_baseline} is not written, as {why}")
        if has_evidence:
            outcomes = [self._accepted.applied(outcome) for outcome in outcomes]
        if fixed := self._accepted.fixed(outcomes):
            names = "; ".join(dict.fromkeys(f"{e.target} {e.law}".strip() for e in fixed))
            notes.append(f"No longer found, so write the baseline again: {names}.")
        saved = [path for outcome in outcomes for path in self._save(outcome, outputs)]
        if several or isinstance(outcomes[0], Report):
            outputs.write(self.json_file, lambda: json_text(as_json(outcomes, several=several)))
        outputs.write(self.junit, lambda: junit_xml(outcomes))
        self._print(outcomes, several)
        for note in () if self.quiet else notes:
            print_wrapped(console(), note)
        for path in () if self.quiet else saved:
            console().print(printable(f"Saved {path}"), soft_wrap=True)
        codes = {outcome.exit_code for outcome in outcomes}
        return outputs.exit_code(1 if 1 in codes else max(codes))

    def _print(self, outcomes: Sequence[TargetResult], several: bool) -> None:
        if not several:
            self._screen.finish(outcomes[0])
            return
        if not self.quiet and (len(outcomes) > 1 or isinstance(outcomes[0], Report)):
            print_overview(console(), outcomes)
        elif len(outcomes) == 1 and isinstance(outcomes[0], Unverified):
            self._screen.finish(outcomes[0])
        if any(outcome.interrupted for outcome in outcomes):
            complain("interrupted")

    def _save(self, outcome: TargetResult, outputs: Outputs) -> list[Path]:
        """Save counterexamples. A file that a deviation is tied to already has this input."""
        if not self.save or not isinstance(outcome, Report):
            return []
        kept = existing(self._inputs)
        files = ((self.save / name, data) for name, data in counterexample_files(outcome))
        return [
            path
            for path, data in files
            if identity(path) in kept or outputs.write(path, partial(json_text, data))
        ]
