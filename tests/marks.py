import pytest


def slow(*row):
    """A row of a table of cases that only `make test-slow` runs."""
    return pytest.param(*row, marks=pytest.mark.slow)
