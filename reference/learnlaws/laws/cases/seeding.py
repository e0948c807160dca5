"""Hypothesis's draws, made to depend on the seed alone."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from unittest.mock import patch


@contextmanager
def without_local_constants() -> Iterator[None]:
    """Hypothesis draws some values from the source of whichever local modules are imported.

    It has no setting against that, so its pool is swapped for an empty one, and so is its cache.
    """
    import_module("hypothesis")
    providers = sys.modules.get("hypothesis.internal.conjecture.providers")
    if providers is None or not hasattr(providers, "Constants"):  # Old releases have no pool.
        yield
        return
    with patch.dict(vars(providers), _get_local_constants=providers.Constants, CONSTANTS_CACHE={}):
        yield
