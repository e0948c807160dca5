import gc

import pytest


@pytest.fixture(autouse=True, scope="module")
def _frozen_imports():
    """Hypothesis sets off many collections, and each would walk all that has been imported."""
    gc.freeze()
    yield
    gc.unfreeze()
