from random import Random

from hypothesis import given

from learnlaws.definitions.distribution import Distribution, empirical
from learnlaws.definitions.sampling import draw
from learnlaws.laws.cases import strategies as some


class EveryDraw(Random):
    """Returns 0, 1, 2, ... in turn, in place of random ones."""

    drawn = -1

    def randrange(self, stop):
        self.drawn += 1
        return self.drawn % stop


def test_each_outcome_holds_exactly_its_share_of_the_draws():
    distribution = Distribution({"a": "1/3", "never": 0, "b": "1/4", "c": "5/12"})
    assert empirical(draw(distribution, 12, EveryDraw())) == distribution


def test_a_chance_too_small_for_a_float_can_still_be_drawn():
    distribution = Distribution({"rare": 1, "usual": 10**400})
    assert draw(distribution, 2, EveryDraw()) == ["rare", "usual"]


def test_the_seed_decides_the_sample():
    coin = Distribution({+1: 1, -1: 1})
    assert draw(coin, 50, seed=1) == draw(coin, 50, seed=1) != draw(coin, 50, seed=2)


@given(some.any_problem)
def test_examples_are_drawn_from_the_support_of_the_joint(problem):
    assert set(draw(problem.pairs, 20, seed=0)) <= set(problem.pairs.masses)
