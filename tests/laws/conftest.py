import gc

import pytest


@pytest.fixture(autouse=True, scope="module")
def _fewer_collections():
    """Hypothesis makes so many objects that collecting them as usual takes a tenth of the time."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000)
    yield
    gc.set_threshold(*usual)
