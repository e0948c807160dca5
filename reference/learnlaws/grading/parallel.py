"""Grade many submissions, one on each core."""

import os
import signal
import tempfile
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from multiprocessing import active_children, get_context, parent_process

from learnlaws.grading.grade import Assignment, Grade, grade
from learnlaws.grading.submissions import Submission


def grade_all(
    submissions: Sequence[Submission], assignment: Assignment, jobs: int
) -> Generator[Grade, None, None]:
    """In the order in which they finish.

    Each process is a pool of its own, so that one which dies takes no other submission with it.
    """
    waiting = list(reversed(submissions))
    scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    idle = [_pool(scratch.name) for _ in range(min(jobs, len(waiting)))]
    running: dict[Future[Grade], tuple[ProcessPoolExecutor, Submission]] = {}
    try:
        while waiting or running:
            while waiting and idle:
                pool, submission = idle.pop(), waiting.pop()
                running[pool.submit(grade, submission, assignment)] = pool, submission
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                pool, submission = running.pop(future)
                if error := future.exception():
                    pool.shutdown()
                    idle.append(_pool(scratch.name))
                    yield Grade(submission, "ungraded", reason=f"grading it stopped: {error!r}")
                else:
                    idle.append(pool)
                    yield future.result()
    finally:
        for process in active_children() if running else ():
            process.kill()  # A subject's own process then leaves with its parent.
        for pool in (*idle, *(pool for pool, _ in running.values())):
            pool.shutdown(cancel_futures=True)
        scratch.cleanup()


def _pool(scratch: str) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, get_context("spawn"), _set_up, (scratch,))


def _set_up(scratch: str) -> None:
    """Only the time limit may interrupt a grader, so it leaves the terminal's process group."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if hasattr(os, "setpgrp"):
        os.setpgrp()
    tempfile.tempdir = os.environ["TMPDIR"] = scratch
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
