"""Run many jobs on every core.

Each core gets a runner: a process that takes one pickled job after another, and keeps its worker
from one to the next. It sends what is known as it goes, so that killing it loses little.
"""

import os
import pickle
import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, TypeAlias, cast

import cloudpickle

from learnlaws.verify.jobs import Job
from learnlaws.verify.results import Report, TargetResult, Unverified
from learnlaws.verify.subject.group import ProcessGroup
from learnlaws.verify.subject.launch import ONE_THREAD, reusing_workers

Message: TypeAlias = tuple[TargetResult | None, bool]
"""What is known of a job, and whether that is final. None means that the runner died."""


def cores() -> int:
    """Return the number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_jobs(
    jobs: Sequence[Job],
    finished: Callable[[TargetResult], None] = lambda outcome: None,
    processes: int | None = None,
) -> list[TargetResult]:
    """Return a result for each job, in order. After Ctrl-C, some are partial."""
    outcomes: list[TargetResult] = [Unverified(job.name, interrupted=True) for job in jobs]
    # A runner keeps one worker, so the jobs of a library go together.
    waiting = deque(sorted(range(len(jobs)), key=lambda n: jobs[n].name.partition(":")[0]))
    inbox: SimpleQueue[tuple[_Runner, Message]] = SimpleQueue()
    running: dict[_Runner, int] = {}

    def assign(runner: _Runner) -> None:
        running[runner] = waiting.popleft()
        runner.send(jobs[running[runner]])

    try:
        while waiting or running:
            while waiting and len(running) < (processes or cores()):
                assign(_Runner(inbox))
            try:  # Without a time-out, Windows would not deliver Ctrl-C.
                runner, (outcome, is_final) = inbox.get(timeout=0.2)
            except Empty:
                continue
            if (index := running.get(runner)) is None:
                continue
            if outcome or not isinstance(outcomes[index], Report):
                died = Unverified(jobs[index].name, "our process for it died", interrupted=True)
                outcomes[index] = outcome or died
            if is_final:
                finished(outcomes[index])
                if outcome and waiting:
                    assign(runner)
                else:
                    runner.stop()
                    del running[runner]
    except KeyboardInterrupt:
        pass
    finally:
        for runner in running:
            runner.stop()
    return outcomes


class _Runner:
    def __init__(self, inbox: SimpleQueue[tuple["_Runner", Message]]) -> None:
        command = [sys.executable, "-P", "-m", __name__]
        self._group = ProcessGroup(command, {**ONE_THREAD, **os.environ}, pipes_stderr=False)
        self._jobs = cast(IO[bytes], self._group.leader.stdin)
        threading.Thread(target=self._listen, args=(inbox,), daemon=True).start()
        self.send(sys.path)

    def send(self, message: object) -> None:
        with suppress(OSError):  # Its death shows in the inbox.
            self._jobs.write(cloudpickle.dumps(message))
            self._jobs.flush()

    def stop(self) -> None:
        """Kill the runner, which also ends its worker."""
        self._group.kill()
        self._group.close()
        self._group.leader.wait()
        with suppress(OSError):
            self._jobs.close()

    def _listen(self, inbox: SimpleQueue[tuple["_Runner", Message]]) -> None:
        with suppress(Exception), cast(IO[bytes], self._group.leader.stdout) as messages:
            while True:
                inbox.put((self, pickle.load(messages)))
        inbox.put((self, (None, True)))


def main() -> None:
    """A runner's entry point: run pickled jobs from standard input until it closes."""
    # The protocol moves to private descriptors, since a law of the user's own may print.
    jobs, messages = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.path[:] = pickle.load(jobs)

    def send(outcome: TargetResult, is_final: bool = False) -> None:
        messages.write(cloudpickle.dumps((outcome, is_final)))
        messages.flush()

    with reusing_workers(), suppress(EOFError):
        while True:
            job: Job = pickle.load(jobs)
            try:
                outcome = job.run(reached=lambda report, count: send(report))
            except Exception as error:  # A bug of ours on one subject must not lose the others.
                if sys.flags.dev_mode:
                    raise
                why = f"unexpected {error!r}; PYTHONDEVMODE=1 shows where"
                outcome = Unverified(job.name, why)
            send(outcome, is_final=True)


if __name__ == "__main__":
    main()
