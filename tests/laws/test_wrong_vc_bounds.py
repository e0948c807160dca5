"""Which wrong VC bounds the laws reject."""

import pytest
from hypothesis import Phase, find, settings

from learnlaws.definitions.bounds import vc_bound
from learnlaws.definitions.growth import vc_dimension
from learnlaws.definitions.targets import marginal
from learnlaws.exact.reals import Exponential
from learnlaws.laws.bounds import vc_allows_memorising, vc_holds

SEARCH = settings(max_examples=60, phases=[Phase.generate])


def with_decay(decay):
    return lambda n, epsilon, d, **options: Exponential(
        vc_bound(n, epsilon, d, **options).factor, decay(n, epsilon)
    )


@pytest.mark.parametrize(
    "decay",
    [lambda n, e: 8 * e**2 * n, lambda n, e: 3 * e**2 * n, lambda n, e: (e * n) ** 2 / 8],
    ids=["times 8", "times 3", "N squared"],
)
def test_too_fast_a_decay_is_caught_where_the_true_bound_is_below_1(decay):
    def caught(case):
        experiment, growth = case
        d = vc_dimension(experiment.hypotheses, marginal(experiment.pairs).masses)
        telling = d > 0 and vc_bound(experiment.n, experiment.epsilon, d, growth) < 1
        return telling and not vc_holds.sides(with_decay(decay), case).hold

    assert vc_holds.sides(vc_bound, find(vc_holds.strategy, caught, settings=SEARCH)).hold


@pytest.mark.parametrize(
    "growth",
    [lambda n, d: 1, lambda n, d: d + 1, lambda n, d: n * d + 1],
    ids=["none", "d + 1", "N times d"],
)
def test_too_slow_a_growth_is_caught_by_memorising(growth):
    def caught(case):
        return not vc_allows_memorising.sides(
            lambda *given, **_: vc_bound(*given, growth), case
        ).hold

    assert vc_bound(*find(vc_allows_memorising.strategy, caught, settings=SEARCH)) >= 1
