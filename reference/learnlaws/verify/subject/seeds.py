"""Offset the seeds that code has hard-coded. A reproducer contains a copy of this module."""

import contextlib
import functools
import random
import sys
import typing

import numpy as np


def seeders_in(names: dict[str, object]) -> list[tuple[dict[str, object], str]]:
    """Return the names in a namespace that are bound to a generator or a seeding function."""
    makers = "default_rng", "RandomState", "seed", "PCG64", "MT19937", "Philox", "SFC64"
    known = [random.Random, random.seed, *(getattr(np.random, name) for name in makers)]
    found = names.keys() & {*makers, "Random"}
    return [(names, name) for name in found if id(names[name]) in map(id, known)]


@functools.cache
def imported_seeders() -> list[tuple[dict[str, object], str]]:
    """Return the seeders in every imported module."""
    modules = [m for name, m in sys.modules.copy().items() if not name.startswith("numpy.random.")]
    return [each for m in modules if type(m) is type(sys) for each in seeders_in(vars(m))]


def other_seeds(shift: int, subject: object) -> contextlib.ExitStack:
    """Within this block, add `shift` to every seed that is given to a generator."""

    class Shifted:
        def __init__(self, seeder: object) -> None:
            self.seeder = typing.cast(type, seeder)

        def __call__(self, seed: object = None) -> object:
            return self.seeder((seed + shift) % 2**32 if isinstance(seed, int) else seed)

        def __instancecheck__(self, value: object) -> bool:
            return isinstance(value, self.seeder)

    own = getattr(getattr(subject, "fit", subject), "__globals__", {})
    block = contextlib.ExitStack()
    for names, name in [*imported_seeders(), *seeders_in(own)]:
        if not isinstance(seeder := names[name], Shifted):
            block.callback(names.__setitem__, name, seeder)
            names[name] = Shifted(seeder)
    return block
