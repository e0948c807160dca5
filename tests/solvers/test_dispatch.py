"""On many rows, a name of the top level answers and refuses just as its definition does."""

import runpy
from decimal import Decimal
from fractions import Fraction
from importlib import import_module
from inspect import signature, unwrap
from itertools import count, islice
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import learnlaws
from learnlaws import CIA, Hinge, Pinball, SignError, Stump, absolute, squared, zero_one
from learnlaws.solvers.dispatch import FAST_FORMS

N = 70
DEFINITIONS = SimpleNamespace(**{name: unwrap(getattr(learnlaws, name)) for name in FAST_FORMS})
random = np.random.default_rng(0)
LONG = np.r_[1 / 3, 5 / 7, 0, random.random(N - 3)]
SIGNS, SHORT = random.choice([-1, +1], N), random.random(N).round(1)


def spoilt(value):
    return lambda column: [*column[:-1].tolist(), value]


FORMS = {
    "list": np.ndarray.tolist,
    "array": np.array,
    "iterator": iter,
    "float32": lambda column: column.astype(np.float32),
    "float16": lambda column: column.astype(np.float16),
    "bools": lambda column: column > 0.5,
    "uint8": lambda column: (column > 0.5).astype(np.uint8),
    "series": lambda column: pd.Series(column, index=range(N, 0, -1)),
    "nullable": lambda column: pd.Series(column).convert_dtypes(),
    "masked": lambda column: np.ma.masked_greater(column, 0.9),
    "fractions": lambda column: list(map(Fraction, column.tolist())),
    "strings": lambda column: column.astype(str),
    "matrix": lambda column: column[:, np.newaxis],
    "too short": lambda column: column[1:],
    "mapping": lambda column: dict(enumerate(column)),
    "zeros": np.zeros_like,
    **{
        f"with {value!r}": spoilt(value)
        for value in (0, -2, 2**53 + 1, 10**30, 5e-324, np.nan, None, "1/3", Decimal("0.1"))
    },
    "with a float32": spoilt(np.float32(0.1)),
    "with a binary value": spoilt(Fraction(0.1)),
}


def same(x):
    return x


def rows(x, y):
    return zip(x, y, strict=False)


def wide(x, y):
    return (((a, b), label) for a, b, label in zip(x, SHORT, y, strict=False))


# Each takes the package, numbers x, labels y and weights w.
CALLS = {
    "squared": lambda ll, x, y, w: ll.error_per_weight(squared, same, rows(x, y), w),
    "absolute": lambda ll, x, y, w: ll.error_per_example(absolute, same, list(rows(x, y)), w),
    "pinball": lambda ll, x, y, w: ll.e_in(Pinball(0.3), same, sample=rows(x, y)),
    "hinge": lambda ll, x, y, w: ll.e_in(Hinge(CIA), same, rows(x, y)),
    "sign": lambda ll, x, y, w: ll.e_in(SignError(CIA), same, rows(x, y)),
    "own error": lambda ll, x, y, w: ll.e_in(lambda p, y: p, same, rows(x, y)),
    "zero-one": lambda ll, x, y, w: ll.e_in(zero_one, same, rows(SIGNS.tolist(), y)),
    "of a stump": lambda ll, x, y, w: ll.e_in(zero_one, Stump(1 / 3), rows(x, y)),
    "costs": lambda ll, x, y, w: ll.e_in(CIA, Stump(0.5), rows(x, y)),
    "e_out": lambda ll, x, y, w: ll.e_out(CIA, Stump(0.5), ll.empirical(rows(x, y))),
    "expected": lambda ll, x, y, w: ll.expected_error(squared, 0.1, ll.empirical(x)),
    "empirical": lambda ll, x, y, w: (ll.empirical(x), ll.empirical(y)),
    "variance": lambda ll, x, y, w: ll.variance(ll.empirical(x)),
    "quantiles": lambda ll, x, y, w: ll.quantiles(ll.empirical(x), 0.1),
    "ideal": lambda ll, x, y, w: ll.ideal(squared, ll.empirical(x)),
    "confusion": lambda ll, x, y, w: ll.confusion(x, y, w),
    "stump": lambda ll, x, y, w: ll.learn_stump(rows(x, y)),
    "trace": lambda ll, x, y, w: list(ll.trace(wide(x, y), 3, w)),
    "auc": lambda ll, x, y, w: ll.auc(x, y, w),
    "precision": lambda ll, x, y, w: ll.average_precision(x, y),
    "best": lambda ll, x, y, w: ll.best_thresholds(CIA, x, y, w) == {None},
}


def outcome(call, *given):
    try:
        return repr(call(*given))
    except (ValueError, TypeError) as error:
        return type(error), str(error)


@pytest.mark.slow
@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", CALLS)
def test_the_same_answer_or_refusal(name, form):
    for changed, x, w in (0, LONG, SHORT), (0, SHORT, SHORT), (1, LONG, SHORT), (2, SHORT, LONG):
        outcomes = []
        for package in learnlaws, DEFINITIONS:
            columns = [x, SIGNS, w]
            columns[changed] = FORMS[form](columns[changed])
            outcomes.append(outcome(CALLS[name], package, *columns))
        assert outcomes[0] == outcomes[1], "xyw"[changed]


@pytest.mark.parametrize("dtype", [np.float64, np.float32, np.int8])
@pytest.mark.parametrize("updates", [2, 20])  # Few updates read only their own rows.
def test_the_pocket_on_the_rows_of_a_matrix(dtype, updates):
    X = (np.c_[LONG, SHORT, LONG[::-1]] * 3).astype(dtype)
    ours, defined = (
        list(package.trace(rows(X, SIGNS), updates, LONG)) for package in (learnlaws, DEFINITIONS)
    )
    assert ours == defined


@pytest.mark.parametrize("option", [{"start": (1,)}, {"step_size": 0}, {"sign_of_zero": 2}])
def test_a_trace_refuses_its_options_before_the_first_step(option):
    ours, defined = (
        outcome(lambda p=package: p.trace(wide(LONG, SIGNS), 9, **option))
        for package in (learnlaws, DEFINITIONS)
    )
    assert ours == defined
    assert ours[0] is ValueError


def test_the_pocket_sets_no_limit_on_the_weights():
    given = list(wide(SHORT, SIGNS)), 3, [Fraction(1, 3**9000), *SHORT[1:]]
    assert learnlaws.pocket(*given) == DEFINITIONS.pocket(*given)


def test_a_long_answer_can_be_printed():
    x = np.random.default_rng(0).random(40_000)
    assert len(str(learnlaws.average_precision(x, np.arange(len(x)) % 2))) > 2 * 4300
    ratios = [(1 / n, 0) for n in range(1, 6000)]
    assert len(str(learnlaws.e_in(squared, same, ratios))) > 2 * 4300


def test_a_hypothesis_is_called_once_on_each_input_in_order():
    seen = []
    assert learnlaws.e_in(zero_one, seen.append, islice(rows(count(), count()), N)) == 1
    assert seen == list(range(N))


@pytest.mark.parametrize("name", FAST_FORMS)
def test_a_fast_form_has_the_parameters_of_its_definition(name):
    fast = getattr(import_module(f"learnlaws.solvers.{FAST_FORMS[name].module}"), name)
    ours, defined = (
        [(p.name, p.kind, p.default) for p in signature(f).parameters.values()]
        for f in (fast, getattr(DEFINITIONS, name))
    )
    assert ours == defined


def test_the_fast_form_is_called_on_many_rows_only(monkeypatch):
    monkeypatch.setattr("learnlaws.solvers.stump.learn_stump", lambda sample: [*sample])
    many = list(rows(LONG, SIGNS))
    assert learnlaws.learn_stump(many) == learnlaws.learn_stump(sample=iter(many)) == many
    assert learnlaws.learn_stump(iter(many[:2])) == DEFINITIONS.learn_stump(many[:2])


def test_every_name_has_a_benchmark_that_runs():
    jobs = runpy.run_path(Path(__file__).parents[2] / "benchmarks" / "api_jobs.py")["JOBS"]
    timed = {name for job in jobs for name in job.names}
    assert timed == set(learnlaws.__all__) - {"evaluate"}  # It has a benchmark of its own.
    for job in jobs:
        ours, peer = job.make(job.sizes[0])
        ours(learnlaws), peer()
