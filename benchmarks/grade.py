"""How long `learnlaws grade` takes on a class of a hundred."""

import json
import os
import subprocess
import sys
import time
from collections import Counter
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.course.programs import programs

SIZE = 100
REPEATS = int(os.environ.get("REPEATS", "3"))


def run(command):
    started = time.monotonic()
    done = subprocess.run(command, capture_output=True, text=True)
    return time.monotonic() - started, done.stdout


def timed(chosen):
    with TemporaryDirectory() as folder:
        wanted = {}
        for n, program in enumerate(islice(cycle(chosen), SIZE)):
            (path := Path(folder, f"{n}.py")).write_text(program.source)
            wanted[str(path)] = program.verdict
        command = [sys.executable, "-m", "learnlaws", "grade", folder, "--jobs", "2", "--json", "-"]
        seconds, output = min(run(command) for _ in range(REPEATS))
    grades = json.loads(output)["submissions"]
    right = sum(each["verdict"] == wanted[each["file"]] for each in grades)
    counts = ", ".join(f"{n} {verdict}" for verdict, n in Counter(wanted.values()).most_common())
    return f"{counts} | {right} | {seconds:.0f} s | {seconds / 180:.2f}"


if __name__ == "__main__":
    plain = [program for program in programs() if not program.costs]
    classes = {
        "Every program": plain,
        "Only the right ones": [program for program in plain if program.verdict == "passed"],
    }
    print(
        "| Class | Holds | Right verdicts | Time | Share of three minutes |\n|---|---|--:|--:|--:|"
    )
    for name, chosen in classes.items():
        print(f"| {name} | {timed(chosen)} |", flush=True)
