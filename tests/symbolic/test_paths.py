"""The interface of the symbolic executor. proofs/ gives it false claims and generated programs."""

import gc
import operator
import subprocess
import sys
import weakref
from fractions import Fraction
from itertools import count

import numpy as np
import pytest

from learnlaws.symbolic.paths import Explorer, Unproved, require, running
from learnlaws.symbolic.real import Real
from learnlaws.symbolic.solver import solve

x, y, z = map(Real.named, "xyz")


def paths(code, **options):
    return list(Explorer(**options).paths(code))


class LikeNumpy(Real):
    @classmethod
    def term_of(cls, value):
        return super().term_of(Fraction(value) if type(value) is float else value)

    def check_divisor(self, divisor):
        require(divisor != 0)

    def conjugate(self):
        return self


class TrustsTheSubclass(Explorer):
    def trusts(self, frame):
        return frame.f_code.co_qualname.startswith("LikeNumpy.") or super().trusts(frame)


def test_it_follows_every_order_of_three_numbers():
    orders = paths(lambda: tuple(sorted(range(3), key=(x, y, z).__getitem__)))
    assert len(orders) == len({path.result for path in orders}) == 6


def test_assumptions_rule_out_branches():
    (path,) = paths(lambda: abs(x), assumptions=[x.term < 0])
    assert path.result.term.eq(-x.term)


def test_a_model_reaches_a_special_case():
    (special,) = (path for path in paths(lambda: 7 * x == 3) if path.result)
    assert solve(special.conditions).value(x.term) == Fraction(3, 7)


def test_an_irrational_model_is_rounded():
    assert abs(solve([x.term * x.term == 2]).value(x.term) ** 2 - 2) < Fraction(1, 10**25)


def test_a_subclass_runs_in_numpy_with_floats_and_side_conditions():
    u, v = map(LikeNumpy.named, "uv")
    (path,) = TrustsTheSubclass().paths(
        lambda: np.vdot(u * np.array([0.5, 2.0]), np.array([u, u]) / v)
    )
    (nonzero,) = path.side_conditions
    assert nonzero.eq(v.term != 0)
    assert solve([nonzero, path.result.term * v.term != 2.5 * u.term * u.term]).is_impossible


def counts_up():
    return next(n for n in count() if x < n)


@pytest.mark.parametrize(
    ("code", "budget", "reason"),
    [
        (lambda: sorted([x, y, z]), {"max_paths": 5}, "more than 5 paths"),
        (counts_up, {"max_branches": 9}, "more than 9 branches"),
        (counts_up, {"deadline": 0}, "time is up"),
    ],
)
def test_a_budget_ends_the_search(code, budget, reason):
    with pytest.raises(Unproved, match=reason):
        paths(code, **budget)


@pytest.mark.parametrize("later", [lambda: y > 0, lambda: None])
def test_code_that_keeps_state_is_refused(later):
    calls = iter([lambda: x > 0, later])
    with pytest.raises(Unproved, match="run again"):
        paths(lambda: next(calls)())


def test_an_abort_leaves_nothing_behind():
    terms = []

    def aborts():
        terms.append(weakref.ref((x + y).term))
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        paths(aborts)
    gc.collect()
    assert running() is None
    assert terms[0]() is None
    with pytest.raises(Unproved, match="outside a run"):
        operator.lt(x, y)


def test_the_package_imports_without_z3():
    code = "import sys; sys.modules['z3'] = None; import learnlaws, learnlaws.symbolic"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
