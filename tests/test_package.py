"""What `import learnlaws` gives, and what it loads."""

import ast
import pickle
import re
import subprocess
import sys
from importlib import import_module
from importlib.metadata import version
from inspect import isfunction, unwrap
from pathlib import Path

import pytest

import learnlaws

API = Path(__file__).resolve().parents[1] / "docs" / "reference" / "api.md"
HEAVY = {"hypothesis", "numpy", "highspy"}


def loaded_by(code):
    """The modules that this code loads in a fresh interpreter."""
    script = f"import sys; old = set(sys.modules)\n{code}\nprint(*set(sys.modules) - old)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return set(done.stdout.split())


def test_importing_the_package_loads_nothing_else():
    assert loaded_by("import learnlaws") == {"learnlaws"}


def test_the_definitions_load_nothing_heavy():
    code = """from learnlaws import *
e_in(CIA, lambda x: 1, duplicate([("a", -1)], [2])), ideal(squared, Distribution({1: 1}))
pocket([((1,), 1)], 2), Game({"a": 1}, {}, DISGUISE.classifier, DISGUISE.adversary)"""
    assert loaded_by(code) & HEAVY == set()


def test_many_rows_load_numpy():
    code = "from learnlaws import auc; auc(range(5000), [0, 1] * 2500)"
    assert loaded_by(code) & HEAVY == {"numpy"}


def test_without_numpy_the_names_are_the_definitions():
    code = """sys.modules["numpy"] = None
from learnlaws import *
from learnlaws import definitions
assert auc is definitions.scores.auc and pocket is definitions.pocket.pocket
assert e_in(zero_one, abs, [(1, 1), (0, 1)] * 5000) == 0.5"""
    assert "learnlaws.solvers.scores" not in loaded_by(code)


def test_each_function_can_be_pickled():
    functions = [f for name in learnlaws.__all__ if isfunction(f := getattr(learnlaws, name))]
    assert pickle.loads(pickle.dumps(functions)) == functions


def test_solve_loads_its_needs_when_it_is_called():
    code = "import learnlaws; learnlaws.solve(learnlaws.DISGUISE)"
    assert loaded_by(code) & HEAVY == {"numpy"}


def test_each_name_is_the_object_that_type_checkers_see():
    tree = ast.parse(Path(learnlaws.__file__).read_text(encoding="utf-8"))
    seen = {
        alias.name: getattr(import_module(node.module), alias.name)
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and node.col_offset == 4  # for type checkers
        for alias in node.names
    }
    assert sorted(seen) == sorted(learnlaws.__all__)
    assert [name for name in seen if unwrap(getattr(learnlaws, name)) is not seen[name]] == []


def test_dir_lists_the_public_names():
    assert dir(learnlaws) == sorted([*learnlaws.__all__, "__version__"])


def test_the_docs_list_the_public_names():
    table = API.read_text(encoding="utf-8").partition("Names in `learnlaws`")[2].split("\n\n")[0]
    assert sorted(re.findall(r"`(\w+)`", table)) == sorted(learnlaws.__all__)


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="module 'learnlaws' has no attribute 'nonsense'"):
        _ = learnlaws.nonsense


def test_the_version_is_that_of_the_distribution():
    assert learnlaws.__version__ == version("learnlaws")
