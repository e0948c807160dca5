"""A child process and its descendants. They end together, and never outlive us."""

import os
import signal
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen


def _leader(
    command: Sequence[str], environment: Mapping[str, str], pipes_stderr: bool, flags: int = 0
) -> Popen[bytes]:
    """Windows has no sessions and ignores that option; only Windows takes flags."""
    return Popen(
        command,
        stdin=PIPE,
        stdout=PIPE,
        stderr=PIPE if pipes_stderr else None,
        env=environment,
        start_new_session=True,
        creationflags=flags,
    )


if sys.platform == "win32":
    from subprocess import CREATE_NEW_PROCESS_GROUP

    from learnlaws.verify.subject.job_object import JobObject

    class ProcessGroup:
        """Ctrl-C does not reach a new group, and Windows ends a job when its owner dies."""

        def __init__(
            self, command: Sequence[str], environment: Mapping[str, str], pipes_stderr: bool = True
        ) -> None:
            self.leader = _leader(command, environment, pipes_stderr, CREATE_NEW_PROCESS_GROUP)
            self._job = JobObject(self.leader.pid)

        def kill(self) -> None:
            """Kill every process in the group."""
            self._job.terminate()
            with suppress(OSError):
                self.leader.kill()

        def close(self) -> None:
            """Release the job object."""
            self._job.close()

else:

    class ProcessGroup:
        """Ctrl-C and a closed terminal do not reach a new session, so a watchdog kills it after us.

        The watchdog is a process, since a thread cannot run while the subject's C code holds the
        GIL.
        """

        def __init__(
            self, command: Sequence[str], environment: Mapping[str, str], pipes_stderr: bool = True
        ) -> None:
            self.leader = _leader(command, environment, pipes_stderr)
            watchdog = ["/bin/sh", "-c", 'read _; kill -s KILL -- "-$0"', str(self.leader.pid)]
            self._watchdog = None
            with suppress(FileNotFoundError):  # Some containers have no shell.
                self._watchdog = Popen(
                    watchdog, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True
                )

        def kill(self) -> None:
            """Kill every process in the group."""
            # macOS denies a signal to a group that holds only zombies.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.leader.pid, signal.SIGKILL)
            self.leader.kill()

        def close(self) -> None:
            """Stop the watchdog."""
            if self._watchdog:
                with self._watchdog:
                    self._watchdog.kill()
