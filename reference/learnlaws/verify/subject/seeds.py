"""Change the seeds that code has fixed for itself. A reproducer holds a copy of this function."""

import contextlib
import random
import sys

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

    makers = "default_rng", "RandomState", "seed", "PCG64", "MT19937", "Philox", "SFC64"
    seeders = {id(getattr(np.random, name)) for name in makers}
    seeders |= {id(random.Random), id(random.seed)}
    modules = (m for name, m in list(sys.modules.items()) if not name.startswith("numpy.random."))
    own = getattr(getattr(subject, "fit", subject), "__globals__", {})
    block = contextlib.ExitStack()
    for names in own, *(vars(module) for module in modules if type(module) is type(sys)):
        for name in names.keys() & {*makers, "Random"}:
            if id(names[name]) in seeders:
                block.callback(names.__setitem__, name, names[name])
                names[name] = Shifted(names[name])
    return block
