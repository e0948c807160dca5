"""A law of the user's own calls its subject as it likes."""

import subprocess
import sys

import pytest
from hypothesis import strategies as st

from learnlaws.testing import Sides, law, strategies
from learnlaws.verify import CannotVerify, verify

CODE = """
import collections

def clip(x, low, high, *, scale=1):
    return scale * max(low, min(x, high))

def leaky_clip(x, low, high, *, scale=1):
    return scale * max(low, x)

def grouped(rows, key):
    groups = collections.defaultdict(set)
    for row in rows:
        groups[key(row), "group"].add(row)
    return collections.namedtuple("Found", "groups size")(groups, len(rows))

def f_beta(y_true, y_pred, beta=1):
    return beta * sum(a == b for a, b in zip(y_true, y_pred))

def entropy_like(masses):
    return sum(p * (1 - p) for p in masses.values())
"""


@pytest.fixture
def target(tmp_path):
    (tmp_path / "code.py").write_text(CODE)
    return lambda name: f"{tmp_path / 'code.py'}:{name}"


@law("mine.within", st.integers(-9, 9))
def within(clip, x):
    return Sides(clip(x, -1, high=1, scale=2), 2, "<=")


@law("mine.parity", st.lists(st.integers(0, 9), min_size=1))
def parity(grouped, rows):
    found = grouped(rows, key=lambda n: n % 2)
    return Sides((rows[0] in found.groups[rows[0] % 2, "group"], found[1]), (True, len(rows)))


@law("mine.beta", st.integers(1, 9))
def beta(f_beta, beta):
    return Sides([f_beta([1], [1], beta), f_beta([1], [1], beta=beta)], [beta, beta])


@law("mine.below-one", strategies.distributions(strategies.xs))
def below_one(entropy_like, distribution):
    return Sides(entropy_like(distribution), 1, "<=")


@pytest.mark.search
@pytest.mark.parametrize(
    ("name", "own"),
    [("clip", within), ("grouped", parity), ("f_beta", beta), ("entropy_like", below_one)],
)
def test_it_holds(target, name, own):
    assert verify(target(name), laws=[own], cases=15).passed


def test_a_violation_is_shrunk_and_reproduced(target):
    example = verify(target("leaky_clip"), extra=[within])["mine.within"].counterexample
    assert example.reproduce.endswith("print(subject(2, -1, high=1, scale=2))")
    assert subprocess.check_output([sys.executable, "-c", example.reproduce], text=True) == "4\n"


def test_without_a_law_there_is_nothing_to_run(target):
    with pytest.raises(CannotVerify, match="add one of your own"):
        verify(target("clip"), kind="callable")
