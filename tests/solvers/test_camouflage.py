"""The knapsack form of the camouflage, past the sizes at which every change can be tried."""

import pytest

from learnlaws.definitions import camouflage as definition
from learnlaws.solvers import camouflage
from learnlaws.solvers.camouflage import CamouflageStrategy, minimum_cost_camouflage
from tests.definitions.test_attack import hiding, words

PRICES = [1 + 7 * i % 60 for i in range(60)]
SIXTY = words([3] * 60), hiding(PRICES)


def test_sixty_features_need_no_list_of_every_change():
    hidden = tuple(int(price > 30) for price in PRICES)
    assert minimum_cost_camouflage(*SIXTY, (1,) * 60) == (hidden, sum(range(31)))
    assert CamouflageStrategy(*SIXTY, sum(range(31)) + 1)((1,) * 60) == hidden
    assert CamouflageStrategy(*SIXTY, sum(range(31)))((1,) * 60) == (1,) * 60


def test_the_definition_refuses_them_and_names_the_solver():
    with pytest.raises(ValueError, match=r"learnlaws\.solvers\.camouflage"):
        definition.minimum_cost_camouflage(*SIXTY, (1,) * 60)


def test_the_limit_is_sharp(monkeypatch):
    # Tails of 1, 2 and 4 changes are kept, and the longest is tried with 2 more values.
    job = words([2, 4, 16]), hiding([1, 2, 4]), (1, 1, 1)
    monkeypatch.setattr(camouflage, "MAX_PARTIAL", 15)
    assert minimum_cost_camouflage(*job) == ((1, 1, 0), 4)
    monkeypatch.setattr(camouflage, "MAX_PARTIAL", 14)
    with pytest.raises(ValueError, match="limit of 14 partial changes"):
        minimum_cost_camouflage(*job)
