"""The targets that a project lists under [tool.learnlaws] in its pyproject.toml."""

import json
import os
import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from learnlaws.files.entries import Keys, shown
from learnlaws.files.values import encode
from learnlaws.verify.deviations import TIED, Deviation, checked
from learnlaws.verify.jobs import Job
from learnlaws.verify.run import Options
from learnlaws.verify.subject.target import Target

LARGEST_FILE = 5 * 2**20
SHARED = ("weights", "seed", "cases", "timeout", "prove")
TYPES: dict[str, tuple[str, tuple[type, ...]]] = {
    **dict.fromkeys(("target", "kind", "matches", "domain", "costs"), ("text in quotes", (str,))),
    **dict.fromkeys(("weights", "weight-arg", "weight_arg"), ("text in quotes", (str,))),
    **dict.fromkeys(("laws", "extra", "skip"), ("a list of names in quotes", (list,))),
    **dict.fromkeys(("ignore-parts", "ignore_parts"), ("a list of names in quotes", (list,))),
    **dict.fromkeys(("params", "deviations"), ("a table", (dict,))),
    **dict.fromkeys(("seed", "cases"), ("a whole number", (int,))),
    "timeout": ("a number of seconds", (int, float)),
    "prove": ("true or false", (bool,)),
}
TABLE, ENTRY = Keys([], ["targets", *SHARED]), Keys(["target"], list(TYPES)[1:])


def nearest_pyproject(folder: Path | None = None) -> Path | None:
    """Return the pyproject.toml in this folder or its nearest ancestor, if any."""
    start = folder or Path.cwd()
    files = (each / "pyproject.toml" for each in (start, *start.parents))
    return next(filter(os.path.isfile, files), None)


def jobs_that_may_name(targets: Sequence[str], path: Path | None) -> list[Job]:
    """Return the listed jobs. A broken file is an error only if it may concern these targets."""
    try:
        return listed_jobs(path)
    except OSError:
        return []
    except ValueError:
        with open(path or "", "rb") as file:
            words = set(re.findall(r"\w+", file.read(LARGEST_FILE).decode(errors="replace")))
        names = {word for target in targets for word in re.findall(r"\w+", target)[-1:]}
        if {"learnlaws", "deviations"} <= words and names & words:
            raise
        return []


def listed_jobs(path: Path | None) -> list[Job]:
    """Read the jobs under [tool.learnlaws]. A ValueError names the file and the bad entry."""
    if path is None:
        return []
    if path.stat().st_size > LARGEST_FILE:
        raise ValueError(f"{path} is over {LARGEST_FILE >> 20} MB")
    try:
        tools = tomllib.loads(path.read_text("utf-8-sig")).get("tool")
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not UTF-8 text: save it as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path} is not valid TOML: {error}") from None
    place, jobs = "[tool.learnlaws]", []
    try:
        shared = _typed(TABLE, tools.get("learnlaws", {}) if isinstance(tools, dict) else {})
        targets = shared.pop("targets", [])
        if not isinstance(targets, list):
            raise ValueError("targets must be a list, or tables headed [[tool.learnlaws.targets]]")
        for number, entry in enumerate(targets, 1):
            place = f"[tool.learnlaws], target {number}"
            options = _typed(ENTRY, {"target": entry} if isinstance(entry, str) else entry)
            target, known = options.pop("target"), _undotted(options.pop("deviations", {}))
            jobs.append(
                Job(
                    target,
                    cast(Options, shared | options),
                    checked(known, path.parent),
                    path.parent,
                )
            )
    except ValueError as error:
        raise ValueError(f"{path}: {place}: {error}") from None
    return jobs


def _typed(keys: Keys, table: object) -> dict[str, Any]:
    entries = keys.of(table)
    for key in filter(TYPES.__contains__, entries):
        value, (wanted, types) = entries[key], TYPES[key]
        names = value if isinstance(value, list) else ()
        if type(value) not in types or not all(isinstance(name, str) for name in names):
            raise ValueError(f"{key} must be {wanted}, not {shown(value)}")
    return {key.replace("-", "_"): value for key, value in entries.items()}


def _undotted(table: Mapping[str, object]) -> dict[str, object]:
    """TOML reads an unquoted weights.zero as a table within a table."""
    flat: dict[str, object] = {}
    for key, value in table.items():
        if isinstance(value, dict) and value and not value.keys() & TIED.most:
            flat |= {f"{key}.{rest}": reason for rest, reason in _undotted(value).items()}
        else:
            flat[key] = value
    return flat


def is_target(listed: Job, target: str) -> bool:
    """True if `target`, as typed in the current folder, is the listed one."""
    return _located(str(listed.target), listed.folder) == _located(target, Path.cwd())


def has_params(listed: Job, encoded: object) -> bool:
    """True if the parameters are equal as JSON, where 1 is not True and NaN equals NaN."""
    own = encode(dict(listed.options.get("params") or {}))
    return json.dumps(own, sort_keys=True) == json.dumps(encoded, sort_keys=True)


def with_deviations(job: Job, listed: list[Job]) -> Job:
    """Add to a command-line target the deviations that are listed for it and its parameters."""
    known: dict[str, Deviation] = {}
    partial = False
    for entry in listed:
        if has_params(entry, encode(job.options["params"])) and is_target(entry, str(job.target)):
            same_definition = entry.options.get("matches") == job.options.get("matches")
            known |= {
                law: deviation
                for law, deviation in entry.deviations.items()
                if same_definition or not law.startswith("matches.")
            }
            partial |= bool(entry.own_laws)
    return replace(job, deviations=known, partial=partial)


def _located(target: str, folder: Path) -> list[str]:
    try:
        words = Target(target).command
    except ValueError:  # It is reported when the target is run.
        return [target]
    if words:
        return [os.path.realpath(folder / w) if os.path.isfile(folder / w) else w for w in words]
    place, _, attribute = target.rpartition(":")
    return [os.path.realpath(folder / place) if place.endswith(".py") else place, ":", attribute]
