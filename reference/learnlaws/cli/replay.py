"""`learnlaws replay`."""

import json
import shlex
from contextlib import chdir
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

import click

from learnlaws.cli.options import (
    extra_option,
    ignore_part_option,
    located,
    param_option,
    timeout_option,
    typed,
)
from learnlaws.cli.outfiles import (
    Outputs,
    json_option,
    json_text,
    refuse_all_but_results,
    refuse_overwriting,
)
from learnlaws.cli.output import complain
from learnlaws.cli.params import Word, settled
from learnlaws.cli.report import Screen
from learnlaws.verify.jobs import Job
from learnlaws.verify.project import has_params, is_target, listed_jobs, nearest_pyproject
from learnlaws.verify.replaying import replay
from learnlaws.verify.run import Options
from learnlaws.verify.saved import Saved, read_saved


@click.command("replay")
@click.argument("file", type=click.Path(path_type=Path))
@click.argument("target", required=False)
@param_option
@extra_option
@ignore_part_option
@timeout_option
@json_option
def command(file: Path, target: str | None, json_file: str | None, **options: Any) -> int:
    """Run the counterexample in FILE again on TARGET, with no search.

    TARGET may be left out if pyproject.toml lists the file's target.
    Exits 0 once the fault is fixed, 1 while it is not, and 2 if the input could not be judged.
    """
    saved, given = read_saved(file), typed(options)
    has_own = "params" in given
    job = Job(target, cast(Options, given)) if target else _listed(saved, any_params=has_own)
    if job is None:
        complain(_advice(file, saved, given))
        return 2
    if not target:
        listed = {k: v for k, v in job.options.items() if k in options}
        extra = [*job.own_laws, *located(options["extra"])]
        job = replace(job, options=cast(Options, {"params": {}, **listed, **given, "extra": extra}))
    refuse_overwriting([file, nearest_pyproject(), *job.inputs], [json_file])
    refuse_all_but_results([json_file])
    path, given = file.resolve() if job.folder != Path.cwd() else file, dict(job.options)
    with chdir(job.folder):
        if "params" in given:
            given["params"] = settled(given["params"], str(job.target))
        report = replay(path, job.target, **given)
    outputs = Outputs()
    outputs.write(json_file, lambda: json_text(report.to_json()))
    Screen(quiet=json_file == "-").finish(report)
    return outputs.exit_code(report.exit_code)


def _listed(saved: Saved, *, any_params: bool) -> Job | None:
    """Return the listed job that the file refers to. Nothing in the file itself is run."""
    for job in listed_jobs(nearest_pyproject()):
        named = job.target == saved.target or is_target(job, saved.target)
        if named and (any_params or has_params(job, saved.params)):
            return job
    return None


def _advice(file: Path, saved: Saved, given: dict[str, Any]) -> str:
    words = ["learnlaws", "replay"]
    for name, value in given.get("params", {}).items():
        words.append(f"--param={name}={value if isinstance(value, Word) else repr(value)}")
    words += [f"--extra={law}" for law in given.get("extra", ())]
    positional = [str(file), saved.target.replace("\n", "\\n")]
    if any(word.startswith("-") for word in positional):
        words.append("--")
    words += positional
    shows_params = saved.params and "params" not in given
    params = f" with the parameters {json.dumps(saved.params)}" if shows_params else ""
    return (
        f"nothing was run, as pyproject.toml does not list this file's target{params}. "
        f"If you trust it, type:\n  {shlex.join(words)}"
    )
