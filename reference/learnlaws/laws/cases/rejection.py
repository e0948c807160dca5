"""Rejection sampling that also ends on Hypothesis's `Random`."""

from collections.abc import Callable
from random import Random
from typing import TypeVar

Case = TypeVar("Case")

MOST_ATTEMPTS = 20


def draw_until(
    random: Random, draw: Callable[[Random], Case], accept: Callable[[Case], bool]
) -> Case:
    """Return the first draw that is accepted.

    Hypothesis's generator may give its simplest value for ever, so after `MOST_ATTEMPTS` it only
    seeds an ordinary one.

    >>> draw_until(Random(0), lambda random: random.randrange(1000), lambda n: n == 7)
    7
    """
    for _ in range(MOST_ATTEMPTS):
        if accept(case := draw(random)):
            return case
    random = Random(random.getrandbits(32))
    while not accept(case := draw(random)):
        pass
    return case
