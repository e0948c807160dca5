from math import exp

import pytest

from learnlaws.definitions.costs import CIA
from learnlaws.definitions.distribution import Distribution
from learnlaws.definitions.errors import zero_one
from learnlaws.pictures.bounds import deviation_under_hoeffding

COIN = Distribution({("x", +1): 1, ("x", -1): 1})


@pytest.mark.parametrize(("error", "epsilon"), [(zero_one, "1/3"), (CIA, "1000/3")])
def test_the_exact_chance_and_a_bound_that_follows_the_largest_error(error, epsilon):
    (axes,) = deviation_under_hoeffding(error, lambda x: +1, COIN, [6, 2], epsilon).axes
    bound, chance = axes.lines
    assert chance.get_xydata().tolist() == [[2, 1 / 2], [6, 1 / 32]]
    assert bound.get_ydata() == pytest.approx([2 * exp(-4 / 9), 2 * exp(-4 / 3)])


@pytest.mark.parametrize(("sizes", "cause"), [([], "no sample sizes"), (range(1, 3000), "limits")])
def test_bad_sizes_are_refused_at_once(sizes, cause):
    with pytest.raises(ValueError, match=cause):
        deviation_under_hoeffding(zero_one, lambda x: +1, COIN, sizes, 0.1)
