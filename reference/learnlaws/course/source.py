"""Read a script or a notebook as Python would, less what only a notebook or Python 2 can run."""

import ast
import builtins
import io
import json
import re
import sys
import tokenize
import warnings
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent
from types import ModuleType

MAX_HOMEWORK_BYTES = 200 * 10**6  # A notebook holds its pictures.
MAX_HOMEWORK_LINES = 50_000
MOST_SKIPPED_LINES = 200
# A notebook's magic or shell command, or the print statement of Python 2.
_NOT_PYTHON = re.compile(r"(\s*)((\w+\s*=\s*)?[%!?]|print\s|.*\?$)")
_PYLAB = "import numpy as np, matplotlib.pyplot as plt; from pylab import *; from numpy import *"


@dataclass(frozen=True)
class Cell:
    """A script, or one cell of a notebook. `place` is what goes before a line's number."""

    place: str
    text: str

    def parse(self) -> ast.Module:
        """A new tree. Raises SyntaxError."""
        lines, skipped = re.split(r"\r\n?|\n", self.text), 0
        while True:
            try:
                with warnings.catch_warnings(action="ignore"):
                    return ast.parse("\n".join(lines))
            except SyntaxError as error:
                at, skipped = min(error.lineno or 1, len(lines)) - 1, skipped + 1
                if skipped > MOST_SKIPPED_LINES or not (found := _NOT_PYTHON.match(lines[at])):
                    raise
                lines[at] = found[1] + (_PYLAB if "%pylab" in lines[at] else "pass")


def read_cells(path: Path) -> list[Cell]:
    """Raises ValueError, for a file that is too large or is no notebook."""
    if path.stat().st_size > MAX_HOMEWORK_BYTES:
        raise ValueError(f"{path.name} is over the limit of {MAX_HOMEWORK_BYTES:,} bytes")
    data = path.read_bytes()
    try:
        if path.suffix.lower() == ".ipynb":
            cells = [
                Cell(f"cell {n}, ", dedent("".join(cell["source"])))
                for n, cell in enumerate(json.loads(data)["cells"], 1)
                if cell["cell_type"] == "code"
            ]
        else:  # Bytes that the coding line does not explain garble only comments and messages.
            head = io.BytesIO(data[:2000].decode(errors="replace").encode())
            cells = [Cell("", data.decode(tokenize.detect_encoding(head.readline)[0], "replace"))]
    except SyntaxError as error:
        raise ValueError(f"{path.name}: {error.msg}") from None
    except (ValueError, LookupError, TypeError, RecursionError):
        raise ValueError(f"{path.name} is not a notebook that Jupyter 4 or later saved") from None
    if sum(cell.text.count("\n") for cell in cells) > MAX_HOMEWORK_LINES:
        raise ValueError(f"{path.name} is over the limit of {MAX_HOMEWORK_LINES:,} lines of code")
    return cells


def load_homework(path: str | Path, name: str | None = None) -> ModuleType:
    """A .py or .ipynb file as a module, with its definitions and settings but not its script.

    A statement that fails is passed over, unless the module then lacks `name`. This is no sandbox.
    """
    path, module = Path(path).resolve(), ModuleType(Path(path).stem)
    module.__file__ = str(path)
    sys.path.insert(0, str(path.parent))
    for cell in read_cells(path):
        with suppress(SyntaxError):
            for node in (n for n in cell.parse().body if is_definition(n) or is_setting(n)):
                with suppress(Exception):
                    exec(compile(ast.Module([node], []), path, "exec"), vars(module))
    if name and not hasattr(module, name):
        raise ValueError(f"{path.name} defines no {name!r} that could be loaded")
    return module


def is_definition(node: ast.stmt) -> bool:
    """An import counts, and so does a `try` around one."""
    parts = node.body if isinstance(node, ast.Try) else [node]
    kinds = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom
    return any(isinstance(part, kinds) for part in parts)


def is_setting(node: ast.stmt) -> bool:
    """An assignment that calls no function by a bare name, as it would the program's own."""
    calls = (n.func for n in ast.walk(node) if isinstance(n, ast.Call))
    names = {each.id for each in calls if isinstance(each, ast.Name)}
    is_own = names - {*vars(builtins), "load_homework", "Path"} or "input" in names
    return isinstance(node, ast.Assign | ast.AnnAssign) and not is_own
