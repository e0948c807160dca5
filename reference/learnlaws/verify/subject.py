"""The code under test, as the laws see it: a request goes in, and a reply always comes out."""

import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any, Literal

from learnlaws.verify.launch import launch, message
from learnlaws.verify.process import Lost, Process
from learnlaws.verify.target import Target

BATCH = 25
SECONDS_TO_LOAD = 6  # As a multiple of the time allowed for one call.


@dataclass(frozen=True)
class Failure:
    """Why there is no answer. `what` completes the sentence "The subject ..."."""

    sort: Literal["refused", "undefined", "faulted", "lost"]
    what: str
    hung: bool = False


@dataclass(frozen=True)
class Reply:
    result: Any = None
    failure: Failure | None = None
    bits: int = 64
    warnings: tuple[str, ...] = ()
    modified: Mapping[str, Any] = field(default_factory=dict)
    work: int = 0


class Subject:
    """A target in a process of its own, which is started again whenever it is lost."""

    def __init__(self, target: Target, timeout: float) -> None:
        self.target = target
        self.calls = 0
        self.losses = 0
        self._timeout = timeout
        self._slowest = 0.0
        self._has_hung = False
        self._remarks: dict[str, str] = {}
        self._replies: dict[bytes, Reply] = {}
        self._process: Process | None
        self._process, self.traits = launch(target, SECONDS_TO_LOAD * timeout)

    def close(self) -> None:
        if self._process:
            self._process.stop()
            self._note_output(self._process)

    @property
    def remarks(self) -> list[str]:
        """What the subject did besides answering."""
        return [f"The subject {verb}: {text}" for verb, text in sorted(self._remarks.items())]

    def ask(self, kind: str, request: Mapping[str, Any], seed: int = 0) -> Reply:
        """The reply to a request. Laws share many requests, so each is sent only once."""
        sent = message(self.target, kind, request, seed)
        key = blake2b(json.dumps(sent).encode()).digest()
        if key not in self._replies:
            self._replies[key] = self._send([sent])[0]
        return self._replies[key]

    def ask_afresh(
        self, kind: str, request: Mapping[str, Any], seeds: Sequence[int]
    ) -> list[Reply]:
        """The replies to one request under many seeds, up to the first loss."""
        replies: list[Reply] = []
        losses = self.losses
        while len(replies) < len(seeds) and self.losses == losses:
            batch = seeds[len(replies) : len(replies) + BATCH]
            replies += self._send([message(self.target, kind, request, seed) for seed in batch])
        return replies

    def _send(self, messages: Sequence[Mapping[str, Any]]) -> list[Reply]:
        # A slow subject is not a hung one; one that has hung before gets less benefit of doubt,
        # unless it is a program that has yet to start up.
        starting = self._process is None and self.target.command
        doubted = self._has_hung and not starting
        seconds = max(self._timeout / (5 if doubted else 1), 20 * self._slowest)
        if self._process is None:
            self._process, _ = launch(self.target, SECONDS_TO_LOAD * self._timeout)
        self.calls += len(messages)
        started = time.monotonic()
        try:
            replies = [self._parse(reply) for reply in self._process.ask(messages, seconds)]
        except Lost as lost:
            self._note_output(self._process)
            self._remarks.setdefault("was restarted", f"it {lost}")
            self._process = None
            self._has_hung |= lost.hung
            self.losses += 1
            return [Reply(failure=Failure("lost", str(lost), lost.hung))]
        self._slowest = max(self._slowest, (time.monotonic() - started) / len(messages))
        for reply in replies:
            if reply.warnings and not reply.failure:
                self._remarks.setdefault("warned", reply.warnings[0])
        return replies

    def _note_output(self, process: Process) -> None:
        if process.last_words:
            self._remarks.setdefault("printed", process.last_words)

    def _parse(self, reply: Mapping[str, Any]) -> Reply:
        failure = None
        if reply.get("error") is not None:
            what = f"raised {str(reply['error'])[:300]}"
            failure = Failure("faulted" if reply.get("accident") else "refused", what)
        bits = reply["bits"] if reply.get("bits") in (16, 32) else 64
        if self.target.command:
            return Reply(reply.get("result"), failure, bits)
        extras = tuple(reply["warnings"]), reply["modified"], reply.get("work", 0)
        return Reply(reply.get("result"), failure, bits, *extras)
