"""Run a program in a process of its own, and collect the calls that it recorded."""

import json
import os
import pickle
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from learnlaws.verify.recorded import program
from learnlaws.verify.recorded.recording import Recording
from learnlaws.verify.recorded.sandbox import RECORDINGS
from learnlaws.verify.recorded.selecting import MOST_CALLS
from learnlaws.verify.recorded.values import Value

START = f"from {program.__name__} import main; main()"
SECONDS_TO_END = 5


@dataclass(frozen=True)
class Recorded:
    """What a program recorded. `failures` say why no call of a function could be copied."""

    exit_code: int
    recordings: list[Recording]
    failures: dict[str, str]


def record(
    arguments: Sequence[str],
    sources: Sequence[str] = (),
    weight_arg: str | None = None,
    streams: Mapping[str, int] | None = None,
    seconds: float | None = None,
) -> Recorded:
    """Run `python ARGUMENTS`, with our standard streams unless others are given.

    Ctrl-C goes to the program, and what it had recorded by then is kept.
    """
    with tempfile.TemporaryDirectory(prefix=RECORDINGS) as folder:
        script = "" if arguments[0] == "-m" else os.path.realpath(arguments[0])
        request = {
            "folder": folder,
            "sources": list(sources),
            "home": os.getcwd(),
            "script": script,
            "weight_arg": weight_arg,
        }
        environment = {**os.environ, program.REQUEST: json.dumps(request)}
        command = [sys.executable, "-c", START, *arguments]
        stdin, stdout, stderr = map((streams or {}).get, ("stdin", "stdout", "stderr"))
        with subprocess.Popen(
            command, env=environment, stdin=stdin, stdout=stdout, stderr=stderr
        ) as process:
            try:
                with suppress(subprocess.TimeoutExpired):
                    try:
                        process.wait(seconds)
                    except KeyboardInterrupt:
                        process.wait(SECONDS_TO_END)
            finally:
                process.kill()
        return _read(Path(folder), process.returncode)


def _read(folder: Path, exit_code: int) -> Recorded:
    """These pickles are our own, in a folder that only this user can write to."""
    calls: dict[str, Recording] = {}
    failures: dict[str, str] = {}
    for path in sorted(folder.glob("*.pickle"), key=lambda path: path.stem):
        saved, call = pickle.loads(path.read_bytes()), path.name.partition(".")[0]
        if isinstance(saved, Recording):
            calls[call] = saved
        elif isinstance(saved, Value) and call in calls:
            step = f"{saved.name}_" if saved.name in calls[call].call.parts else saved.name
            calls[call].call = calls[call].call.with_parts({step: saved})
        elif isinstance(saved, tuple):
            failures.setdefault(*saved)
    by_name = defaultdict(list)
    for recording in calls.values():
        by_name[recording.name].append(recording)
    # Each process of the program kept its own selection.
    kept = [each for name in sorted(by_name) for each in by_name[name][: 2 * MOST_CALLS]]
    return Recorded(exit_code, kept, {n: why for n, why in failures.items() if n not in by_name})
