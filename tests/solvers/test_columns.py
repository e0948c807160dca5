"""A column of floats is read as `exact` reads each, above all where that is a close call."""

import numpy as np
import pytest

from learnlaws.exact.numbers import exact
from learnlaws.solvers.columns import Column

N = 1500
random = np.random.default_rng(0)


def with_neighbours(values):
    return np.r_[values, np.nextafter(values, 0), np.nextafter(values, np.inf)]


def at_the_limit_of_simple(limit):
    q = np.rint(limit ** random.random(N))
    return (limit // q + random.integers(-1, 2, N)) / q


normal = random.normal(size=N)
FLOATS = {
    "normal": normal,
    "any bits": random.integers(2**64, size=N, dtype=np.uint64).view(np.float64),
    "any bits of a float32": random.integers(2**32, size=N, dtype=np.uint32).view(np.float32),
    "any length": np.array(
        [float(f"{v * 10.0 ** (n % 31 - 15):.{n % 17}e}") for n, v in enumerate(normal)]
    ),
    "three places": normal.round(3),
    "twelve places": normal.round(12),
    "thirteen digits": (1 + random.random(N)).round(12),
    "seven digits": (1 + random.random(N)).round(6),
    "pixels": random.integers(256, size=N) / 255,
    "ratios": random.integers(-999, 999, N) / random.integers(1, 999, N),
    "barely simple": np.r_[at_the_limit_of_simple(10**12), at_the_limit_of_simple(10**4)],
    "powers of two": with_neighbours(2.0 ** np.r_[-160:160, -1074, -1022, 1023]),
    "powers of ten": with_neighbours(np.array([float(f"1e{n}") for n in range(-323, 309)])),
    "halfway between decimals": random.integers(1, 999, N) / 2.0 ** random.integers(45, size=N),
    "long integers": 1.0 * (random.integers(2**62, size=N) >> random.integers(25, size=N)),
    "zeros": np.array([0.0, -0.0, np.pi]),
}


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("name", FLOATS)
def test_each_float_is_read_as_exact_reads_it(name, dtype):
    with np.errstate(all="ignore"):
        floats = FLOATS[name].astype(dtype)
    floats = floats[np.isfinite(floats)]
    column = Column.read(floats)
    assert [v for n, v in enumerate(floats) if column[n] != exact(v)] == []


def test_chance_fractions_are_kept_apart_and_a_frequent_denominator_is_not():
    column = Column.read(np.random.default_rng(0).random(50_000))
    assert 0 < len(column.apart) < 50
    assert column.denominator < 10**25
    assert Column.read(FLOATS["pixels"]).apart == {}


@pytest.mark.parametrize("size", [2**31, 2**62 - 1, 2**62, 2**63 - 1])
def test_no_integer_overflows(size):
    a, b = Column.read([size] * 3), Column.read([-size] * 3)
    assert (a.total(), ((a - b) * (a - b)).total()) == (3 * size, 12 * size**2)
    assert abs(b - a - a).totals(np.array([0, 1, 1]), 2) == [3 * size, 6 * size]
