"""The code under test, as the laws see it: a request goes in, and a reply always comes out."""

import base64
import json
import os
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from importlib.machinery import PathFinder
from typing import Any, Literal, Self

import cloudpickle

from learnlaws.verify.process import Lost, Process
from learnlaws.verify.target import CannotVerify, Target, Traits

BATCH = 25
SECONDS_TO_LOAD = 6  # As a multiple of the time allowed for one call.

# On a few rows, thread pools only get in each other's way.
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


@dataclass(frozen=True)
class Failure:
    """Why there is no answer. `what` completes the sentence "The subject ..."."""

    sort: Literal["refused", "undefined", "faulted", "lost"]
    what: str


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
        self._process: Process | None = None
        self.traits = self._start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._process:
            self._process.stop()
            self._note_output(self._process)

    @property
    def remarks(self) -> list[str]:
        """What the subject did besides answering."""
        return [f"The subject {verb}: {text}" for verb, text in sorted(self._remarks.items())]

    def ask(self, kind: str, request: Mapping[str, Any], seed: int = 0) -> Reply:
        """The reply to a request. Laws share many requests, so each is sent only once."""
        message = {"kind": kind, "seed": seed, **request}
        key = blake2b(json.dumps(message).encode()).digest()
        if key not in self._replies:
            self._replies[key] = self._send([message])[0]
        return self._replies[key]

    def ask_afresh(
        self, kind: str, request: Mapping[str, Any], seeds: Sequence[int]
    ) -> list[Reply]:
        """The replies to one small request under many seeds, up to the first loss."""
        replies: list[Reply] = []
        losses = self.losses
        while len(replies) < len(seeds) and self.losses == losses:
            batch = seeds[len(replies) : len(replies) + BATCH]
            replies += self._send([{"kind": kind, "seed": seed, **request} for seed in batch])
        return replies

    def _send(self, messages: Sequence[Mapping[str, Any]]) -> list[Reply]:
        if self._process is None:
            self._start()
        assert self._process is not None
        self.calls += len(messages)
        # A slow subject is not a hung one; one that has hung before gets less benefit of doubt.
        seconds = max(self._timeout / (5 if self._has_hung else 1), 20 * self._slowest)
        started = time.monotonic()
        try:
            replies = list(map(_parse, self._process.ask(messages, seconds)))
        except Lost as lost:
            self._note_output(self._process)
            self._remarks.setdefault("was restarted", f"it {lost}")
            self._process = None
            self._has_hung |= lost.hung
            self.losses += 1
            return [Reply(failure=Failure("lost", str(lost)))]
        self._slowest = max(self._slowest, (time.monotonic() - started) / len(messages))
        for reply in replies:
            if reply.warnings and not reply.failure:
                self._remarks.setdefault("warned", reply.warnings[0])
        return replies

    def _start(self) -> Traits:
        greeting = {"target": _packed(self.target), "path": [os.getcwd(), *map(str, sys.path)]}
        command = [sys.executable, "-P", "-u", "-m", "learnlaws.verify.worker"]
        # A fixed hash seed, or a subject that iterates over a set would not replay.
        process = Process(command, {**ONE_THREAD, **os.environ, "PYTHONHASHSEED": "0"})
        try:
            [reply] = process.ask([greeting], SECONDS_TO_LOAD * self._timeout)
        except Lost as lost:
            raise CannotVerify(f"cannot load {self.target.name}: it {lost}") from None
        except KeyboardInterrupt:
            process.stop()
            raise
        if "error" in reply:
            process.stop()
            raise CannotVerify(f"cannot load {self.target.name}: {reply['error']}")
        self._process = process
        return Traits(**reply["result"])

    def _note_output(self, process: Process) -> None:
        if process.last_words:
            self._remarks.setdefault("printed", process.last_words)


def _parse(reply: Mapping[str, Any]) -> Reply:
    failure = None
    if "error" in reply:
        failure = Failure(
            "faulted" if reply.get("accident") else "refused", f"raised {reply['error']}"
        )
    return Reply(
        reply.get("result"),
        failure,
        reply.get("bits", 64),
        tuple(reply.get("warnings", ())),
        reply.get("modified", {}),
        reply.get("work", 0),
    )


def _packed(target: Target) -> str:
    """The target as text. Code that the worker could not import by name travels by value."""
    module = sys.modules.get(getattr(target.source, "__module__", ""))
    by_value = module and module.__name__ != "__main__" and not _importable(module.__name__)
    try:
        if by_value:
            cloudpickle.register_pickle_by_value(module)
        return base64.b64encode(cloudpickle.dumps(target)).decode()
    except Exception as error:
        raise CannotVerify(f"cannot send {target.name} to another process: {error}") from None
    finally:
        if by_value:
            cloudpickle.unregister_pickle_by_value(module)


def _importable(module: str) -> bool:
    package = module.partition(".")[0]
    return package in sys.builtin_module_names or PathFinder.find_spec(package) is not None
