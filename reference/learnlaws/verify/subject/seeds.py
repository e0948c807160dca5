"""Change the seeds that code has fixed for itself. A reproducer holds a copy of this function."""

import contextlib
import random

import numpy as np


def other_seeds(shift: int, subject: object) -> contextlib.ExitStack:
    """Within this block, `shift` is added to each seed that is given to a generator."""

    class Shifted:
        def __init__(self, seeder: type) -> None:
            self.seeder = seeder

        def __call__(self, seed: object = None) -> object:
            return self.seeder((seed + shift) % 2**32 if isinstance(seed, int) else seed)

        def __instancecheck__(self, value: object) -> bool:
            return isinstance(value, self.seeder)

    seeders: list[object] = [np.random.default_rng, np.random.RandomState, np.random.seed]
    seeders += [random.Random, random.seed]
    block, own = contextlib.ExitStack(), getattr(subject, "fit", subject)
    for names in vars(np.random), vars(random), getattr(own, "__globals__", {}):
        for name, value in list(names.items()):
            if any(value is seeder for seeder in seeders):
                block.callback(names.__setitem__, name, value)
                names[name] = Shifted(value)
    return block
