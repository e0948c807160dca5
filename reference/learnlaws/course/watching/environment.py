"""Answer what a program asks of its surroundings: files, downloads, prompts and older libraries.

These changes last as long as the process, which is started for one submission.
"""

import argparse
import builtins
import io
import os
import random
import subprocess
import sys
import time
import urllib.request
import urllib.response
from collections.abc import Callable
from email.message import Message
from functools import wraps
from pathlib import Path
from types import FrameType, SimpleNamespace
from typing import Any

import numpy as np

from learnlaws.course.watching.data import MAX_DATA_BYTES, Data
from learnlaws.course.watching.instrument import WATCHER

ANSWER = "50"
"""What every prompt gets: it serves as a count, a step size, or the name of a missing file."""
NOT_DATA = (".py", ".pyc", ".json", ".pkl", ".pickle", ".npy", ".npz", ".gz", ".zip", ".xlsx",
            ".xls", ".mat", ".png", ".jpg", ".ini", ".yaml", ".h5")  # fmt: skip
# What numpy 1 had.
_NUMPY = {"float": float, "int": int, "object": object, "mat": np.asmatrix, "Inf": np.inf,
          "infty": np.inf, "NaN": np.nan, "float_": np.float64, "row_stack": np.vstack}  # fmt: skip


class Environment:
    """`scratch` holds a copy of the code that was handed in at `home`."""

    def __init__(self, scratch: Path, home: Path) -> None:
        self.data, self._home, self._scratch = Data(), home, scratch
        self.files: dict[str, bool] = {}
        """The data files that this execution read, each with whether it was missing."""
        self.size = 0
        """Their bytes."""
        self._served: dict[str, str] = {}
        self._open, self._is_busy = io.open, False
        self._install()

    def start(self, data: Data) -> None:
        """Begin an execution."""
        self.data, self.files, self._served, self.size = data, {}, {}, 0
        random.seed(seed := (data.seed + 1000 * data.draw) % 2**32)
        np.random.seed(seed)

    def _install(self) -> None:
        """Replace the functions that would reach outside the scratch folder, or wait."""
        patch: Callable[[object, str, object], None] = setattr
        for module in builtins, io:
            patch(module, "open", self._opened)
        for name in "loadtxt", "genfromtxt", "fromfile":
            patch(np, name, self._reading(getattr(np, name)))
        vars(np).update({name: value for name, value in _NUMPY.items() if name not in vars(np)})
        np.__all__ += ["mat"]
        patch(np.random.bit_generator, "randbits", random.getrandbits)  # Seeds default_rng().
        patch(urllib.request, "urlopen", self._download)
        for module, name in (os, "system"), (subprocess, "call"), (time, "sleep"):
            patch(module, name, lambda *arguments, **keywords: 0)
        patch(
            argparse.ArgumentParser,
            "parse_known_args",
            _answered(argparse.ArgumentParser.parse_known_args),
        )
        for name in "exists", "isfile":
            patch(os.path, name, _finding_data(getattr(os.path, name)))
        patch(os, "chdir", self._changed_folder(os.chdir))

    def path(self, given: Any) -> Any:
        """The file to read in place of this one."""
        if self._is_busy or not isinstance(given, str | os.PathLike):
            return given
        name, self._is_busy = os.fspath(given), True
        try:
            return self._served.get(name) or self._served.setdefault(name, self._serve(name))
        finally:
            self._is_busy = False

    def _serve(self, name: str) -> str:
        path = Path(name).resolve()
        is_inside = path.is_relative_to(self._scratch)
        if is_inside and not path.exists():
            path = self._home / path.relative_to(self._scratch)
        is_missing = not path.is_file()
        if path.suffix.lower() in NOT_DATA or not (is_missing or is_inside):
            return name if is_missing else str(path)
        if not is_missing and path.stat().st_size > MAX_DATA_BYTES:
            return str(path)
        self.files[name] = is_missing
        text = self.data.answer(name) if is_missing else path.read_bytes()
        copy = self._scratch / f".data-{len(self.files)}"
        self.size += copy.write_bytes(self.data.resampled(text))
        return str(copy)

    def _opened(self, file: Any, mode: str = "r", *arguments: Any, **keywords: Any) -> Any:
        if set(mode) & set("wax"):
            if isinstance(file, str | os.PathLike) and not self._is_busy:
                self._served.pop(os.fspath(file), None)
                if not Path(file).resolve().is_relative_to(self._scratch):
                    file = os.devnull
                else:
                    Path(file).parent.mkdir(parents=True, exist_ok=True)
        elif _is_asked_by_program():
            file = self.path(file)
        return self._open(file, mode, *arguments, **keywords)

    def _reading(self, read: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(read)
        def reading(*arguments: Any, **keywords: Any) -> Any:
            first, *rest = arguments or [keywords.pop("fname")]
            path = self.path(first)
            self._served[str(path)] = str(path)
            return read(path, *rest, **keywords)

        return reading

    def _download(self, url: Any, *arguments: Any, **keywords: Any) -> Any:
        name = getattr(url, "full_url", url)
        return urllib.response.addinfourl(self._open(self.path(name), "rb"), Message(), name, 200)

    def requests(self) -> SimpleNamespace:
        """What the program gets for `import requests`."""

        def get(url: str, *arguments: object, **keywords: object) -> SimpleNamespace:
            body = self._download(url).read()
            done = {"status_code": 200, "ok": True, "raise_for_status": lambda: None}
            return SimpleNamespace(content=body, text=body.decode(errors="replace"), **done)

        return SimpleNamespace(get=get)

    def _changed_folder(self, chdir: Callable[[Any], None]) -> Callable[[Any], None]:
        def change(folder: Any) -> None:
            if os.path.isdir(folder) and Path(folder).resolve().is_relative_to(self._scratch):
                chdir(folder)

        return change


def _answered(parse: Callable[..., Any]) -> Callable[..., Any]:
    """An argument that has no default gets its first choice, or the answer to every prompt."""

    def parsing(parser: argparse.ArgumentParser, *arguments: Any, **keywords: Any) -> Any:
        for action in parser._actions:
            if action.default is None and action.nargs in (None, "?"):
                is_text = action.type in (None, str)
                action.default = next(iter(action.choices or ["train.dat" if is_text else ANSWER]))
                action.required, action.nargs = False, "?"
        return parse(parser, *arguments, **keywords)

    return parsing


def _finding_data(exists: Callable[[Any], bool]) -> Callable[[Any], bool]:
    def finding(path: Any) -> bool:
        is_data = str(path).endswith((".dat", ".data", ".txt", ".csv"))
        return exists(path) or (is_data and WATCHER in sys._getframe(1).f_globals)

    return finding


def _is_asked_by_program() -> bool:
    """Not by a library that is being imported, which may look for files of its own."""
    frame: FrameType | None = sys._getframe()
    while frame and WATCHER not in frame.f_globals:
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return False
        frame = frame.f_back
    return frame is not None
