"""The promised rate of false alarms, by simulation on the judge alone."""

from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from learnlaws.laws.law import Harmless
from learnlaws.laws.weights.meanings import MEANINGS
from learnlaws.verify.adapters import adapters
from learnlaws.verify.catalogue import applies_to, laws_for
from learnlaws.verify.judge import chance
from learnlaws.verify.judge.answers import Answer, OutputKey
from learnlaws.verify.judge.judge import Fault, Judge, JudgeBudget

DISTRIBUTIONS = {
    "normal": lambda random: random.gauss(0, 1),
    "heavy tails": lambda random: random.paretovariate(1),
    "a coin": lambda random: float(random.random() < 0.5),
    "a rare event": lambda random: float(random.random() < 0.1),
}
each_distribution = pytest.mark.parametrize("draw", DISTRIBUTIONS.values(), ids=DISTRIBUTIONS)


def confirmed(left, right, allowed, runs):
    random = Random(0)
    tests = (
        chance.confirming_draws(lambda n: (left(random), right(random)), 1, allowed)
        for _ in range(runs)
    )
    return sum(map(bool, tests))


def test_the_tests_of_a_run_add_up_to_one_in_a_thousand():
    per_law = sum(chance.significance_level(n) for n in range(1, 2000)) * sum(chance.LOOKS.values())
    never_sampled = {"arguments.unmodified", "matches.large"}
    runs = [
        {id for id, law in laws_for(adapter).items() if applies_to(meaning, law)}
        - never_sampled
        - ({"weights.class"} if kind == "stream" else set())
        - ({"matches.definition"} if kind == "transformer" else set())
        # It then applies only to a total, and `weights.scale` only to what is normalised.
        - ({"weights.linear"} if meaning == "frequency" else set())
        for kind, adapter in adapters().items()
        for meaning in MEANINGS
    ]
    assert Fraction(1, 1001) < max(map(len, runs)) * per_law <= Fraction(1, 1000)


def test_the_rank_test_is_exact():
    splits = [(a, sorted(set(range(10)) - set(a))) for a in combinations(range(10), 5)]
    values = [chance.rank_sum_p(a, b, Random(0)) for a, b in splits]
    for level in set(values):
        assert Fraction(sum(p <= level for p in values), len(values)) == level


@each_distribution
@pytest.mark.parametrize("allowed", [Fraction(1, 5), Fraction(1, 50)], ids=str)
def test_a_test_errs_no_more_than_it_is_allowed_to(draw, allowed):
    """At rates that a short simulation can see; the rates in use differ only in the threshold."""
    assert confirmed(draw, draw, allowed, 1500) <= allowed * 1500


def test_the_simulation_does_see_errors():
    assert confirmed(*[DISTRIBUTIONS["normal"]] * 2, Fraction(1, 2), 1500) > 10


def test_a_difference_in_spread_alone_is_not_confirmed():
    """All nine draws lie above a constant once in 512, which a rank test alone would confirm."""
    assert not confirmed(
        DISTRIBUTIONS["normal"], lambda random: 0, chance.significance_level(1), 4000
    )


def test_rounding_errors_do_not_order_equal_answers():
    assert not confirmed(
        lambda random: 0.1 + 0.2, lambda random: 0.3, chance.significance_level(1), 1
    )


def test_a_shift_of_two_standard_deviations_is_nearly_always_confirmed():
    shifted = lambda random: random.gauss(2, 1)  # noqa: E731
    assert confirmed(shifted, DISTRIBUTIONS["normal"], chance.significance_level(1), 200) >= 190


@each_distribution
def test_whole_laws_raise_no_alarm_although_they_raise_suspicions(draw):
    random, suspects, alarms = Random(0), 0, 0

    def answer():
        return Answer({OutputKey("value", (n,)): draw(random) for n in range(3)})

    for _ in range(20):
        judge = Judge(
            Harmless.SEED | Harmless.ROUNDING, JudgeBudget(directions=8, draws=2, tightenings=0)
        )
        for _ in range(100):
            found = judge.judge(sides := lambda trial: (answer(), answer()))
            suspects += isinstance(found, Fault)
            alarms += isinstance(found, Fault) and bool(judge.confirm(sides, found))
    assert suspects > 0
    assert alarms == 0


@pytest.mark.parametrize(("shift", "spent"), [(0, 4), (0.5, 14)])
def test_a_hopeless_test_stops_early(shift, spent):
    draws = []

    def draw(n):
        draws.append(n)
        return shift * (1 if n < 9 else -0.5) * 1.2 + (-1) ** n, 0

    assert not chance.confirming_draws(draw, 1, chance.significance_level(1))
    assert len(draws) == spent
