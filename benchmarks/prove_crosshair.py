"""CrossHair's harness for benchmarks/prove.py: one claim about one metric, on three rows.

It is run as `crosshair check`, with the metric's file and name in the environment. The claim is the
definition if there is one, and otherwise that splitting a row changes nothing.
"""

import inspect
import os
import runpy
import warnings

import numpy as np
from crosshair.libimpl import builtinslib
from crosshair.statespace import StateSpace

# By default it also tries IEEE floats, and confirms nothing on real numbers. We prove on reals.
builtinslib._PYTYPE_TO_WRAPPER_TYPE[float] = ((builtinslib.RealBasedSymbolicFloat, 1.0),)
StateSpace.mark_approximate = lambda self: None
os.environ["CROSSHAIR_ONLY_FINITE_FLOATS"] = "1"
warnings.simplefilter("ignore")

LISTED = runpy.run_path(os.environ["METRICS"])
METRIC = LISTED[os.environ["METRIC"]]
_, DOMAIN, MATCHES = LISTED["CORPUS"][os.environ["METRIC"]]
IS_STATISTIC = len(inspect.signature(METRIC).parameters) == 2
LARGEST = 10**6
Three = tuple[float, float, float]
Labels = tuple[bool, bool, bool]


def answer(truths, guesses, weights, dtype):
    columns = [truths] if IS_STATISTIC else [truths, guesses]
    arrays = (np.array(c, int if type(c[0]) is int else dtype) for c in (*columns, weights))
    return METRIC(*arrays)


def takes_objects():
    """In an array of objects the entries stay symbolic, but not all of numpy takes one."""
    truths = [0.5, 1.5, 3.0] if DOMAIN == "reals" else [0, 1, 1]
    guesses = [0, 1, 0] if DOMAIN == "labels" else [0.25, 0.5, 0.75]
    try:
        answer(truths, guesses, [1.0, 2.0, 4.0], object)
    except (TypeError, AttributeError):
        return False
    return True


DTYPE = object if takes_objects() else float


def is_close(got, right):
    return got == right or abs(got - right) <= 1e-9 * (1 + abs(right))


def is_defined_answer(got, rows, total):
    """Compare with the definition, written plainly so that CrossHair can follow it."""
    name, _, argument = MATCHES.partition(":")

    def mean(f):
        return sum(w * f(y, p) for y, p, w in rows) / total

    def mass(test):
        return sum(w for y, p, w in rows if test(y, p))

    def share(among):
        return mass(lambda y, p: among(y, p) and y == p), mass(among)

    if name in ("median", "quantile"):
        level, slack = float(argument or 0.5) * total, 1e-9 * total
        return mass(lambda y, p: y < got) - slack <= level <= mass(lambda y, p: y <= got) + slack
    if name == "mode":
        return mass(lambda y, p: y == got) + 1e-9 * total >= mass(lambda y, p: y != got)
    if name == "balanced-accuracy":
        (a, b), (c, d) = share(lambda y, p: y == 1), share(lambda y, p: y == 0)
        return not (b and d) or is_close(got, (a / b + c / d) / 2)
    ratios = {
        "precision": lambda: share(lambda y, p: p == 1),
        "recall": lambda: share(lambda y, p: y == 1),
        "specificity": lambda: share(lambda y, p: y == 0),
        "f1": lambda: (2 * mass(lambda y, p: y and p), sum(w * (y + p) for y, p, w in rows)),
    }
    if name in ratios:
        part, whole = ratios[name]()
        return is_close(got, part / whole) if whole else True
    numbers = [float(number) for number in argument.split(",") if number]
    centre = mean(lambda y, p: y) if name == "variance" else 0
    terms = {
        "squared": lambda y, p: (y - p) * (y - p),
        "absolute": lambda y, p: abs(y - p),
        "pinball": lambda y, p: (numbers[0] if y > p else numbers[0] - 1) * (y - p),
        "accuracy": lambda y, p: int(y == p),
        "zero-one": lambda y, p: int(y != p),
        "costs": lambda y, p: 0 if y == p else numbers[y],
        "mean": lambda y, p: y,
        "variance": lambda y, p: (y - centre) * (y - centre),
    }
    return is_close(got, mean(terms[name]))


def outcome(truths, guesses, weights):
    """Return the answer, or None for a 0/0, which raises on objects."""
    try:
        got = answer(truths, guesses, weights, DTYPE)
    except (ZeroDivisionError, ValueError):
        return None
    return got if got == got else None


def holds(truths, guesses, weights):
    truths, guesses, weights = list(truths), list(guesses), list(weights)
    if MATCHES:
        got = outcome(truths, guesses, weights)
        rows = list(zip(truths, guesses, weights, strict=True))
        return got is None or is_defined_answer(got, rows, sum(weights))
    a, b, c = weights
    merged = outcome(truths[:2], guesses[:2], [a, b + c])
    split = outcome([*truths[:2], truths[1]], [*guesses[:2], guesses[1]], weights)
    return merged is None or split is None or is_close(split, merged)


def labels(truths):
    return [1 if truth else 0 for truth in truths]


def within(numbers, low, high):
    # `&` makes one condition of them all, where `and` would make a branch of each.
    (a, b, c) = ((low <= number) & (number <= high) for number in numbers)
    return a & b & c


def reals(y: Three, p: Three, w: Three) -> bool:
    """
    pre: within(y, -LARGEST, LARGEST) & within(p, -LARGEST, LARGEST) & within(w, 0.001, LARGEST)
    post: _
    """
    return holds(y, p, w)


def scores(y: Labels, p: Three, w: Three) -> bool:
    """
    pre: within(p, -LARGEST, LARGEST) & within(w, 0.001, LARGEST)
    post: _
    """
    return holds(labels(y), p, w)


def probabilities(y: Labels, p: Three, w: Three) -> bool:
    """
    pre: within(p, 0, 1) & within(w, 0.001, LARGEST)
    post: _
    """
    return holds(labels(y), p, w)


def classes(y: Labels, p: Labels, w: Three) -> bool:
    """
    pre: within(w, 0.001, LARGEST)
    post: _
    """
    return holds(labels(y), [0, 0, 0] if IS_STATISTIC else labels(p), w)
