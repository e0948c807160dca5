"""Run a script or a module as Python would, while its calls are recorded."""

import ast
import json
import os
import runpy
import sys
from importlib.machinery import SourceFileLoader
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, ModuleType

from learnlaws.verify.recorded.selecting import Recorder
from learnlaws.verify.recorded.watching import SourceFilter, Watcher

REQUEST = "LEARNLAWS_RECORDING"
"""The environment variable that says what to record, and into which folder."""
_PLACEHOLDER = "the watcher of learnlaws"


def start_recording() -> Watcher | None:
    """Start recording, unless this process already does. pytest's workers call this too."""
    if REQUEST not in os.environ or any(isinstance(each, Watcher) for each in sys.meta_path):
        return None
    request = json.loads(os.environ[REQUEST])
    recorder = Recorder(Path(request["folder"]), request["weight_arg"])
    source = SourceFilter(request["sources"], request["home"], request["script"])
    watcher = Watcher(source, request["weight_arg"], recorder.attach)
    watcher.start()
    return watcher


def main() -> None:
    """Run a program. The arguments are those that would follow `python`."""
    watcher, is_module = start_recording(), sys.argv[1] == "-m"
    assert watcher
    name, *arguments = sys.argv[1 + is_module :]
    if not os.environ.get("PYTHONSAFEPATH"):
        sys.path[0] = os.getcwd() if is_module else os.path.dirname(os.path.realpath(name))
    sys.argv = [name, *arguments]
    sys.modules["__main__"] = module = ModuleType("__main__")
    vars(module).update(__builtins__=sys.modules["builtins"], __cached__=None, __annotations__={})
    spec = find_spec(name) if is_module else None
    if spec and spec.submodule_search_locations is not None:
        spec = find_spec(f"{name}.__main__")
    if is_module and not (spec and isinstance(spec.loader, SourceFileLoader)):
        runpy.run_module(name, run_name="__main__", alter_sys=True)
        return
    file = spec.origin or "" if spec else os.path.abspath(name)
    vars(module).update(__file__=file, __loader__=SourceFileLoader("__main__", file))
    if spec:
        sys.argv[0] = file
        vars(module).update(__spec__=spec, __package__=spec.parent, __loader__=spec.loader)
    try:
        exec(_compiled(file, watcher), vars(module))
    except (Exception, KeyboardInterrupt) as error:  # As Python reports it: without our frames.
        frames = error.__traceback__
        while frames and frames.tb_frame.f_globals is globals():
            frames = frames.tb_next
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        sys.exit(1 if isinstance(error, Exception) else 130)


class _Hook:
    def __init__(self, watcher: Watcher) -> None:
        self.watch = lambda: watcher.watch(vars(sys.modules["__main__"]))


def _compiled(file: str, watcher: Watcher) -> CodeType:
    """Compile a script so that each function is watched as soon as it is defined."""
    tree = ast.parse(Path(file).read_bytes(), file)
    _watch_definitions(tree)
    code = compile(tree, file, "exec", dont_inherit=True)
    constants = (
        _Hook(watcher) if type(c) is str and c == _PLACEHOLDER else c for c in code.co_consts
    )
    return code.replace(co_consts=tuple(constants))


def _watch_definitions(block: ast.Module | ast.If | ast.Try | ast.With) -> None:
    statements = []
    for statement in block.body:
        statements.append(statement)
        if isinstance(statement, ast.If | ast.Try | ast.With):
            _watch_definitions(statement)
        may_wrap = isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Call)
        if may_wrap or isinstance(statement, ast.FunctionDef | ast.ClassDef):
            statements.append(call := ast.parse(f"{_PLACEHOLDER!r}.watch()").body[0])
            ast.increment_lineno(call, statement.lineno - 1)
    block.body = statements
