"""The best decision stump on many rows: one sort, and a running count of the mistakes."""

from collections.abc import Iterable, Set

import numpy as np

from learnlaws.definitions import stump as defined
from learnlaws.definitions.hypothesis_sets import Stump
from learnlaws.definitions.risk import Example
from learnlaws.exact.collections import listed
from learnlaws.exact.numbers import ONE, NumberLike, exact
from learnlaws.solvers.columns import binary, sortable, unzipped


def learn_stump(sample: Iterable[Example[NumberLike, int]]) -> Stump:
    """The stump with the least E_in. A tie goes to the lowest θ, and then to s = +1.

    >>> learn_stump([(-0.5, -1), (0.1, -1), (0.3, +1)])
    Stump(threshold=Fraction(1, 5), above=1)
    """
    xs, ys = unzipped(listed(sample, "the sample") if isinstance(sample, Set) else sample)
    x, y = sortable(xs), binary(ys)
    if x is None or y is None:
        return defined.learn_stump(zip(xs, ys, strict=True))
    order = np.argsort(x)
    x, y = x[order], y[order]
    starts = np.flatnonzero(np.append(True, x[1:] != x[:-1]))  # the first row above each cut
    wrong = np.count_nonzero(y < 0) + (np.cumsum(y) - y)[starts]  # under s = +1
    best = int(np.minimum(wrong, len(y) - wrong).argmin())
    below, above = (exact(xs[order[n]]) for n in (starts[best] - 1, starts[best]))
    cut = (below + above) / 2 if best else min(above, -ONE) - 1
    return Stump(cut, +1 if 2 * wrong[best] <= len(y) else -1)
