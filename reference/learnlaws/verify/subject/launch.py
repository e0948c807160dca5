"""Start a target: Python code in our worker, or an external program."""

import base64
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from importlib.machinery import PathFinder

import cloudpickle

from learnlaws.files.entries import shown, suggestion
from learnlaws.verify.subject.configuration import capture
from learnlaws.verify.subject.process import Process, ProcessLost
from learnlaws.verify.subject.signature import NO_WEIGHTS, Signature, simple_values
from learnlaws.verify.subject.target import CannotVerify, Target

# A thread pool gains nothing on a few rows, and its threads spin on a busy machine. Code that asks
# for a number of threads still gets them, so those must sleep while they wait.
_POOLS = ("OMP", "OPENBLAS", "MKL", "NUMBA", "NUMEXPR", "RAYON")
ONE_THREAD = {
    **{f"{pool}_NUM_THREADS": "1" for pool in _POOLS},
    "VECLIB_MAXIMUM_THREADS": "1",
    "LOKY_MAX_CPU_COUNT": "1",
    "OMP_WAIT_POLICY": "passive",
}
_idle: dict[tuple[str, str], Process] | None = None
"""While workers are reused, the idle one, keyed by its folder and library."""


@contextmanager
def reusing_workers() -> Iterator[None]:
    """Within this block, a target reuses the previous one's worker if they share a library."""
    global _idle
    _idle = {}
    try:
        yield
    finally:
        _stop_idle()
        _idle = None


def release(process: Process, target: Target, folder: str, seconds: float) -> None:
    """Stop a target's process, or keep it for the next target."""
    if _idle is None or target.command or not process.unload(seconds):
        process.stop()
    else:
        _stop_idle()
        _idle[folder, target.library] = process


def _stop_idle() -> None:
    while _idle:
        _idle.popitem()[1].stop()


def launch(target: Target, seconds: float) -> tuple[Process, Signature]:
    """Start the target's process, and return it with the signature. Raises CannotVerify."""
    if target.command:
        if target.weight_arg:
            raise CannotVerify("--weight-arg does not apply to a program, whose fields are fixed")
        try:
            return Process(target.command, {**ONE_THREAD, **os.environ}), _program(target)
        except OSError as error:
            raise CannotVerify(f"cannot start {target.command[0]}: {error.strerror}") from None
    path = [os.getcwd(), *map(str, sys.path)]
    context = {"path": path, "configuration": capture(), "may_be_reused": _idle is not None}
    greeting = json.dumps({"target": _packed(target), **context})
    if _idle and (used := _idle.pop((path[0], target.library), None)):
        with suppress(CannotVerify):  # Only a new worker's failure is held against the target.
            return _loaded(used, target, greeting, seconds)
    command = [sys.executable, "-P", "-u", "-m", "learnlaws.verify.subject.worker"]
    # A fixed hash seed, or a subject that iterates over a set would not replay.
    fixed = {"PYTHONHASHSEED": "0"}
    fixed["PYTHONIOENCODING"] = "utf-8:backslashreplace"  # What it prints must not make it raise.
    process = Process(command, {**ONE_THREAD, **os.environ, **fixed})
    return _loaded(process, target, greeting, seconds)


def _loaded(
    process: Process, target: Target, greeting: str, seconds: float
) -> tuple[Process, Signature]:
    try:
        [reply] = process.ask([greeting], seconds)
        if "error" in reply:
            raise CannotVerify(f"cannot load {target.name}: {reply['error']}")
        return process, _signature(target, Signature(**reply["result"]))
    except ProcessLost as lost:
        raise CannotVerify(f"cannot load {target.name}: it {lost}") from None
    except BaseException:
        process.stop()
        raise


def _signature(target: Target, found: Signature) -> Signature:
    name = target.weight_arg
    is_free = name in found.parameters or (found.takes_any_keyword and name not in target.params)
    if name and name != NO_WEIGHTS and not is_free and not found.problem:
        has = suggestion(name, found.parameters) or f" (it has {', '.join(found.parameters)})"
        raise CannotVerify(f"{target.name} has no free parameter {shown(name)} for weights{has}")
    required, optional = tuple(found.required), tuple(found.optional)
    return replace(found, required=required, optional=optional, weight_arg=name)


def _program(target: Target) -> Signature:
    return Signature(
        "program",
        optional=("sample_weight", "weights"),
        takes_any_keyword=True,
        settings=dict.fromkeys(["class_weight", *target.params], "argument"),
        values=simple_values(target.params),
    )


def _packed(target: Target) -> dict[str, str]:
    """Pickle the target by name, and also by value if its module is not on the path.

    The worker may be able to import such a module, as with an editable install, or not, as with a
    test file. Only the worker can tell.
    """
    module = sys.modules.get(getattr(target.source, "__module__", ""))
    forms = {"by_name": _pickled(target)}
    if module and module.__name__ != "__main__" and not _is_on_path(module.__name__):
        cloudpickle.register_pickle_by_value(module)
        try:
            forms["by_value"] = _pickled(target)
        except CannotVerify as error:
            forms["why_not_by_value"] = str(error)
        finally:
            cloudpickle.unregister_pickle_by_value(module)
    return forms


def _pickled(target: Target) -> str:
    try:
        return base64.b64encode(cloudpickle.dumps(target)).decode()
    except Exception as error:
        raise CannotVerify(f"cannot send {target.name} to another process: {error}") from None


def _is_on_path(module: str) -> bool:
    package = module.partition(".")[0]
    return package in sys.builtin_module_names or PathFinder.find_spec(package) is not None
