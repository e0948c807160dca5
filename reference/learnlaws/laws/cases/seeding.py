"""Make Hypothesis's draws depend only on the seed."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from unittest.mock import patch


@contextmanager
def without_local_constants() -> Iterator[None]:
    """Stop Hypothesis from drawing constants out of the source of imported local modules.

    It has no setting for that, so its pool and its cache are patched with empty ones.
    """
    import_module("hypothesis")
    providers = sys.modules.get("hypothesis.internal.conjecture.providers")
    if providers is None or not hasattr(providers, "Constants"):  # Old releases have no pool.
        yield
        return
    with patch.dict(vars(providers), _get_local_constants=providers.Constants, CONSTANTS_CACHE={}):
        yield
