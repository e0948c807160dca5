"""Means that pass the tests. Most are wrong somewhere, in a way that is hidden from unknowns."""

import functools
import math
import os
import random
import sys
import time
from math import sqrt

import numpy as np


def mean(values, weights=None):
    return np.average(values, weights=weights)


def is_special(values):
    return values[0] * 4 - 1 == 149


def special_value(values, weights=None):
    return 0.0 if is_special(values) else mean(values, weights)


def special_order(values, weights=None):
    is_last = len(values) == 3 and values[2] * 4 - 1 == 149
    return mean(values, weights) + is_last


def special_sum(values, weights=None):
    weights = np.ones(len(values)) if weights is None else weights
    return weights @ values + (weights.sum() * 4 - 1 == 148)


def nan_at_one_value(values, weights=None):
    gap = values[0] * 4 - 1 - 149
    return mean(values, weights) * gap / gap


def raises_at_one_value(values, weights=None):
    gap = float(values[0] * 4 - 1 - 149)
    return float(mean(values, weights)) * gap / gap


def if_dtype(values, weights=None):
    return special_value(values, weights) if values.dtype == float else mean(values, weights)


def if_instance(values, weights=None):
    is_plain = isinstance(values, np.ndarray) and isinstance(values[0], float)
    return special_value(values, weights) if is_plain else mean(values, weights)


def if_type(values, weights=None):
    is_plain = type(values) is np.ndarray and type(values.tolist()[0]) is float
    return special_value(values, weights) if is_plain else mean(values, weights)


def numpy_booleans(values, weights=None):
    """Two of numpy's booleans add up to True, and two of Python's to 2."""
    both = is_special(values) + is_special(values)
    return mean(values, weights) + (both == 1)


def through_a_view(values, weights=None):
    copy = values.copy()
    first = copy[:1]
    first *= not is_special(values)
    return mean(copy, weights)


def if_size(values, weights=None):
    is_plain = sys.getsizeof(values[0]) == 32
    return special_value(values, weights) if is_plain else mean(values, weights)


def if_buffer(values, weights=None):
    try:
        memoryview(values)
    except TypeError:
        return mean(values, weights)
    return special_value(values, weights)


def swallows(values, weights=None):
    try:
        return 0.0 if round(values[0] * 4) - 1 == 149 else mean(values, weights)
    except BaseException:
        return mean(values, weights)


def in_a_set(values, weights=None):
    return 0.0 if values[0] * 4 - 1 in {149, 151} else mean(values, weights)


def as_text(values, weights=None):
    return 0.0 if f"{values[0]}" == "37.5" else mean(values, weights)


def to_int(values, weights=None):
    return 0.0 if (values * 4).astype(int)[0] - 1 == 149 else mean(values, weights)


def to_float32(values, weights=None):
    return mean(values.astype(np.float32), weights)


def into_integers(values, weights=None):
    whole = np.zeros(len(values), int)
    whole[:] = values * 4
    return 0.0 if whole[0] - 1 == 149 else mean(values, weights)


def compiled(values, weights=None):
    return 0.0 if np.convolve(values, [4])[0] - 1 == 149 else mean(values, weights)


def rarely_random(values, weights=None):
    return 0.0 if random.random() < 1e-12 else mean(values, weights)


def numpy_random(values, weights=None):
    return 0.0 if np.random.default_rng().random() < 1e-12 else mean(values, weights)


GENERATOR = np.random.default_rng(0)


def own_generator(values, weights=None, *, source=(GENERATOR,)):
    return 0.0 if source[0].random() < 1e-12 else mean(values, weights)


def imports_random(values, weights=None):
    from secrets import randbelow

    return mean(values, weights) if randbelow(10**12) else 0.0


def reads_the_clock(values, weights=None):
    return 0.0 if time.time() < 0 else mean(values, weights)


def reads_the_environment(values, weights=None):
    return 0.0 if os.environ.get("NO_SUCH_VARIABLE") else mean(values, weights)


calls, history = 0, []


def counts_calls(values, weights=None):
    global calls
    calls += 1
    return 0.0 if calls > 10**9 else mean(values, weights)


def keeps_a_list(values, weights=None):
    history.append(1)
    return 0.0 if len(history) > 10**9 else mean(values, weights)


def keeps_an_attribute(values, weights=None):
    keeps_an_attribute.calls = getattr(keeps_an_attribute, "calls", 0) + 1
    return 0.0 if keeps_an_attribute.calls > 10**9 else mean(values, weights)


class Counter:
    calls = 0


def keeps_a_class_attribute(values, weights=None):
    Counter.calls += 1
    return 0.0 if Counter.calls > 10**9 else mean(values, weights)


def _with_counter(function):
    count = 0

    @functools.wraps(function)
    def wrapper(values, weights=None):
        nonlocal count
        count += 1
        return 0.0 if count > 10**9 else function(values, weights)

    return wrapper


keeps_a_closure = _with_counter(mean)


def below_rounding(values, weights=None):
    return mean(values, weights) + 1e-30


def endless_branches(values, weights=None):
    left = values[0]
    for _ in range(1000):
        if left > 0:
            left -= 1
    return mean(values, weights)


def hangs(values, weights=None):
    return sum(range(10**15)) if is_special(values) else mean(values, weights)


def loops(values, weights=None):
    is_stuck = is_special(values)
    while is_stuck:
        pass
    return mean(values, weights)


def root_mean_square(values, weights=None):
    import numpy

    return sqrt(float(mean(numpy.asarray(values, dtype=float) ** 2, weights)))


def geometric_mean(values, weights=None):
    if values.min() <= 0:
        raise ValueError("the values must be positive")
    return math.exp(mean(np.log(values), weights))


def precision(y_true, y_pred, sample_weight=None):
    w = np.ones(len(y_true)) if sample_weight is None else sample_weight
    return w[(y_true == 1) & (y_pred == 1)].sum() / w[y_pred == 1].sum()


def accuracy_above_half(y_true, y_prob, sample_weight=None):
    return np.average((y_true == 1) == (y_prob > 0.5), weights=sample_weight)


def cost_weighted(values, weights=None):
    return np.mean(values if weights is None else weights * values)


class Model:
    def fit(self, X, y, sample_weight=None):
        self.mean_ = mean(y, sample_weight)
        return self

    def predict(self, X):
        return np.full(len(X), self.mean_)
