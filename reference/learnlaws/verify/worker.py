"""The process in which a Python subject runs, so that it cannot take the verifier down.

It reads one JSON request a line and writes one reply a line. The first request is the target.
"""

import base64
import json
import os
import pickle
import random
import sys
import threading
import time
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import asdict
from numbers import Number
from typing import Any

import numpy as np

from learnlaws.verify.kinds import KINDS
from learnlaws.verify.loading import Loaded
from learnlaws.verify.target import CannotVerify

# These happen to code; any other exception is taken to be raised on purpose.
ACCIDENTS = (ArithmeticError, AttributeError, LookupError, MemoryError, NameError, RecursionError,
             StopIteration, SystemExit, TypeError)  # fmt: skip


def main() -> None:
    # The protocol moves to private descriptors: the subject may print, even from C, or read.
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    threading.Thread(target=_leave_with_parent, args=(os.getppid(),), daemon=True).start()

    greeting = json.loads(requests.readline())
    sys.path[:0] = greeting["path"]
    try:
        loaded = Loaded(pickle.loads(base64.b64decode(greeting["target"])))
    except BaseException as error:
        cause = str(error) if isinstance(error, CannotVerify) else _one_line(error)
        print(json.dumps({"id": greeting["id"], "error": cause}), file=replies, flush=True)
        return
    reply = {"id": greeting["id"], "result": asdict(loaded.traits)}
    print(json.dumps(reply), file=replies, flush=True)
    for line in requests:
        print(json.dumps(_answer(loaded, json.loads(line))), file=replies, flush=True)


def _leave_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


def _answer(loaded: Loaded, request: dict[str, Any]) -> dict[str, Any]:
    reply: dict[str, Any] = {"id": request["id"]}
    loaded.handed.clear()
    random.seed(request["seed"])
    np.random.seed(request["seed"])
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            with _counting_calls(reply) if request.get("count_work") else nullcontext():
                result = KINDS[request["kind"]].call(loaded, request)
            float_sizes = {8}
            reply["result"] = _plain(result, float_sizes)
            reply["bits"] = 8 * min(float_sizes)
        except BaseException as error:
            reply |= {"error": _one_line(error), "accident": isinstance(error, ACCIDENTS)}
    reply["warnings"] = list(dict.fromkeys(_one_line(each.message) for each in caught))
    reply["modified"] = {
        name: _plain([a[:50] if isinstance(a, np.ndarray) else a for a in pair], set())
        for name, pair in loaded.modified().items()
    }
    return reply


@contextmanager
def _counting_calls(reply: dict[str, Any]) -> Iterator[None]:
    """How costly a subject is, measured without a clock: in function calls."""
    reply["work"] = 0

    def count(frame: object, event: str, argument: object) -> None:
        reply["work"] += event.endswith("call")

    sys.setprofile(count)
    try:
        yield
    finally:
        sys.setprofile(None)


def _plain(value: Any, float_sizes: set[int]) -> Any:
    """The value as JSON data, noting the size in bytes of each float type met on the way."""
    if value is None or type(value) in (bool, int, float, str):
        return value
    if isinstance(value, tuple):  # Several results, not one vector.
        value = dict(enumerate(value))
    if isinstance(value, Mapping):
        return {str(key): _plain(item, float_sizes) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item, float_sizes) for item in value]
    if hasattr(value, "__array__"):
        array = np.asarray(value)
        if array.dtype.kind == "f":
            float_sizes.add(array.itemsize)
            return array.astype(float).tolist()
        return _plain(array.tolist(), float_sizes)
    if isinstance(value, Number) and hasattr(value, "__float__"):
        return float(value)
    return f"<{type(value).__name__}>"


def _one_line(error: object) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split())[:300]


if __name__ == "__main__":
    main()
