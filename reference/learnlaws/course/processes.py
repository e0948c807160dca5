"""Grade each submission in a process of its own, one on each core."""

import json
import os
import sys
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict
from subprocess import TimeoutExpired
from tempfile import TemporaryDirectory

from learnlaws.course.grade import Assignment, Grade
from learnlaws.course.submissions import Submission
from learnlaws.verify.subject.group import ProcessGroup
from learnlaws.verify.subject.launch import ONE_THREAD

_running: set[ProcessGroup] = set()


def grade(submission: Submission, assignment: Assignment) -> Grade:
    """What the submission writes goes to a temporary folder."""
    if not submission.is_code:
        return Grade("ungraded", reason="it is not a .py file, a notebook or a folder")
    job = {"path": os.path.abspath(submission.path), "assignment": asdict(assignment)}
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        fixed = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "MPLBACKEND": "Agg", "TMPDIR": scratch}
        command = [sys.executable, "-P", "-m", "learnlaws.course.worker"]
        _running.add(group := ProcessGroup(command, {**ONE_THREAD, **os.environ, **fixed}, False))
        try:
            line = json.dumps(job, default=os.path.abspath).encode() + b"\n"
            reply, _ = group.leader.communicate(line, assignment.seconds)
        except TimeoutExpired:
            return Grade("ungraded", reason=f"it took over {assignment.seconds:g} s (--time-limit)")
        finally:
            _running.discard(group)
            with group.leader:
                group.kill()
            group.close()
    if not reply:
        return Grade(
            "ungraded", reason=f"its process ended with exit code {group.leader.returncode}"
        )
    return Grade(**json.loads(reply))


def grade_all(
    submissions: Sequence[Submission], assignment: Assignment, jobs: int
) -> Generator[tuple[Submission, Grade], None, None]:
    """In the order in which they finish."""
    with ThreadPoolExecutor(jobs) as pool:
        try:
            futures = {pool.submit(grade, each, assignment): each for each in submissions}
            yield from ((futures[future], future.result()) for future in as_completed(futures))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            for group in list(_running):
                group.kill()
