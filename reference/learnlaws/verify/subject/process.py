"""One long-lived child process that answers a line of JSON with a line of JSON."""

import json
import math
import os
import signal
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from subprocess import TimeoutExpired
from typing import IO, Any, cast

from learnlaws.verify.subject.group import ProcessGroup

LONGEST_REPLY = 64 * 2**20
KEPT_OUTPUT = 2000
LOADED, UNLOADED = b"\0loaded\0", b"\0unloaded\0"
"""Markers that a worker prints around a subject's output, which has a pipe of its own."""


class ProcessLost(Exception):
    """The process hung, died or broke the protocol, and has been stopped."""

    def __init__(self, what: str, *, hung: bool = False) -> None:
        super().__init__(what)
        self.hung = hung


class Process:
    """A child process that speaks JSON lines, and is killed if a reply is overdue."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        self._group = ProcessGroup(command, environment)
        self._child = self._group.leader
        self._requests = cast(IO[bytes], self._child.stdin)
        self._replies = cast(IO[bytes], self._child.stdout)
        self._deadline = math.inf
        self._overdue = False
        self._stopped = threading.Event()
        self._sent = 0
        self._output = b""
        self._is_drained = threading.Event()
        self._is_waiting = False
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()
        threading.Thread(target=self._watch, daemon=True).start()

    @property
    def last_line(self) -> str:
        """The last line that the process printed outside the protocol."""
        output = self._output.rpartition(LOADED)[2].replace(UNLOADED, b"")
        lines = output.decode(errors="replace").strip().splitlines()
        return lines[-1].strip()[:200] if lines else ""

    def ask(self, requests: Sequence[str], seconds: float) -> list[dict[str, Any]]:
        """Send JSON objects and return the replies, each within `seconds`. Raises ProcessLost."""
        first, self._sent = self._sent + 1, self._sent + len(requests)
        lines = [f'{{"id": {n}, {request[1:]}' for n, request in enumerate(requests, first)]
        self._deadline, self._is_waiting = time.monotonic() + seconds, True
        if len(lines) == 1:
            self._write(lines)
        else:  # The replies could fill their pipe, 4 KB on Windows, while we still write.
            threading.Thread(target=self._write, args=(lines,), daemon=True).start()
        replies = [self._reply(n, seconds) for n in range(first, self._sent + 1)]
        self._is_waiting = False
        return replies

    def unload(self, seconds: float) -> bool:
        """Make a worker drop its target. True if it can be reused for another."""
        if self._is_waiting or self._stopped.is_set():
            return False
        self._is_drained.clear()
        with suppress(ProcessLost):
            [reply] = self.ask(['{"unload": true}'], seconds)
            return bool(reply["result"]) and self._is_drained.wait(1)
        return False

    def _write(self, lines: Sequence[str]) -> None:
        with suppress(OSError, ValueError):  # A dead or stopped process shows as an empty reply.
            self._requests.write("\n".join([*lines, ""]).encode())
            self._requests.flush()

    def _reply(self, id: int, seconds: float) -> dict[str, Any]:
        self._deadline = time.monotonic() + seconds
        line = self._replies.readline(LONGEST_REPLY)
        self._deadline = math.inf
        if self._overdue:
            self.stop()
            raise ProcessLost(f"did not answer within {seconds:.3g} s", hung=True)
        if not line:
            raise ProcessLost(self._cause_of_death())
        with suppress(ValueError, RecursionError):
            reply = json.loads(line)
            is_reply = isinstance(reply, dict) and {"result", "error"} & reply.keys()
            if is_reply and reply.get("id") == id:
                return dict(reply)
        self.stop()
        raise ProcessLost(
            f"printed {line.decode(errors='replace').strip()[:80]!r} in place of a reply"
        )

    def stop(self) -> None:
        """Kill the process and its descendants, and close the pipes."""
        if not self._stopped.is_set():
            self._stopped.set()
            self._group.kill()
            self._group.close()
            self._child.wait()
            self._listener.join(1)
            self._replies.close()
            with suppress(OSError):  # A request may be left in the buffer.
                self._requests.close()

    def _watch(self) -> None:
        """Kill the group when a reply is overdue or the child has died, to end the blocked read.

        A dead child's own children could otherwise hold the pipe open.
        """
        while not self._stopped.wait(0.1):
            self._overdue = time.monotonic() > self._deadline
            if self._overdue or self._child.poll() is not None:
                self._group.kill()
                return

    def _listen(self) -> None:
        with cast(IO[bytes], self._child.stderr) as stream:
            while chunk := os.read(stream.fileno(), 2**16):
                self._output = (self._output + chunk)[-KEPT_OUTPUT:]
                if self._output.endswith(UNLOADED):
                    self._is_drained.set()

    def _cause_of_death(self) -> str:
        with suppress(TimeoutExpired):
            self._child.wait(1)
        self.stop()
        code = self._child.returncode
        cause = signal.strsignal(-code) if code < 0 else f"exit code {code}"
        after = f" after printing {self.last_line!r}" if self.last_line else ""
        return f"crashed ({cause}){after}"
