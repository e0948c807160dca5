"""Start a target: Python code in our worker, or someone's own program."""

import base64
import io
import os
import sys
from collections.abc import Mapping
from importlib.machinery import PathFinder
from typing import Any

import cloudpickle
import numpy as np

from learnlaws.verify.process import Lost, Process
from learnlaws.verify.target import CannotVerify, Target, Traits

# On a few rows, thread pools only get in each other's way.
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
PROGRAM = Traits(
    "program", optional=("sample_weight", "weights", "class_weight"), takes_any_keyword=True
)


def launch(target: Target, seconds: float) -> tuple[Process, Traits]:
    if target.command:
        try:
            return Process(target.command, os.environ), PROGRAM
        except OSError as error:
            raise CannotVerify(f"cannot start {target.command[0]}: {error.strerror}") from None
    greeting = {"target": _packed(target), "path": [os.getcwd(), *map(str, sys.path)]}
    command = [sys.executable, "-P", "-u", "-m", "learnlaws.verify.worker"]
    # A fixed hash seed, or a subject that iterates over a set would not replay.
    process = Process(command, {**ONE_THREAD, **os.environ, "PYTHONHASHSEED": "0"})
    try:
        [reply] = process.ask([greeting], seconds)
        if "error" in reply:
            raise CannotVerify(f"cannot load {target.name}: {reply['error']}")
    except Lost as lost:
        raise CannotVerify(f"cannot load {target.name}: it {lost}") from None
    except BaseException:
        process.stop()
        raise
    return process, Traits(**reply["result"])


def message(target: Target, kind: str, request: Mapping[str, Any], seed: int) -> dict[str, Any]:
    """A request as it is sent. A program gets an array as a list, with its dtype beside it."""
    arrays = {name: value for name, value in request.items() if isinstance(value, np.ndarray)}
    sent = {"kind": kind, "seed": seed, **request}
    if not target.command:
        return sent | {name: {"npy": _npy(array)} for name, array in arrays.items()}
    extras = {"params": target.params, "dtypes": {n: a.dtype.name for n, a in arrays.items()}}
    lists = {name: array.tolist() for name, array in arrays.items()}
    return sent | lists | {name: value for name, value in extras.items() if value}


def _npy(array: Any) -> str:
    np.save(file := io.BytesIO(), array, allow_pickle=False)
    return base64.b64encode(file.getvalue()).decode()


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
