"""What the proofs for every size replace by its meaning does have that meaning on real lists.

These are checks at fixed sizes, small and large, and not proofs.
"""

from fractions import Fraction
from math import exp
from random import Random

import pytest

from learnlaws.definitions import matrix_game
from learnlaws.definitions.bounds import hoeffding, union_bound
from learnlaws.definitions.costs import Costs
from learnlaws.definitions.distribution import Distribution
from learnlaws.definitions.errors import Pinball, absolute, squared, zero_one
from learnlaws.definitions.game import DISGUISE, Game, Profile, mixed, normal_form, regrets
from learnlaws.definitions.ideal import ideal
from learnlaws.definitions.perceptron import mistakes, predict, update
from learnlaws.definitions.pocket import pocket, trace
from learnlaws.definitions.risk import e_in
from learnlaws.definitions.targets import deterministic, joint
from learnlaws.definitions.weights import duplicate, error_per_example, error_per_weight, reweighted
from learnlaws.exact import finite
from learnlaws.exact.collections import in_order, listed, mapped, pairs_in, vector
from learnlaws.exact.numbers import numerators
from learnlaws.laws import equilibrium
from learnlaws.laws.cases.training import Setting
from learnlaws.laws.pocket import trace as pocket_laws
from proofs.engine.branches import every_branch, function
from proofs.engine.comprehensions import with_any_size
from proofs.engine.distributions import Outcomes, on_indices
from proofs.engine.facts import Unproved
from proofs.engine.families import Joined, any_indices
from proofs.engine.rules import assume, equate

sizes = pytest.mark.parametrize("n", [1, 2, 3, 70, 2100])


def numbers(n, seed=0, least=-9):
    """With repeats, in no order."""
    random = Random(seed)
    return [Fraction(random.randint(least, 9), random.randint(1, 3)) for _ in range(n)]


@sizes
def test_the_operations_on_lists(n):
    xs, ys, counts = numbers(n), numbers(n, 1), [k % 3 for k in range(1, n + 1)]
    assert (finite.total(xs), finite.size(xs)) == (sum(xs), n)
    assert list(finite.indices(xs)) == list(range(n))
    assert finite.each(abs, xs) == list(map(abs, xs))
    assert finite.each_pair(Fraction.__sub__, xs, ys) == list(map(Fraction.__sub__, xs, ys))
    assert finite.those(lambda x: x > 0, xs) == [x for x in xs if x > 0]
    assert finite.argmin(abs, [*xs, 0]) == 0
    assert finite.argmin(abs, xs) == sorted(xs, key=abs)[0]
    assert finite.some(lambda x: x == 10, [*xs, 10]) > finite.some(lambda x: x == 10, xs)
    assert finite.prepended(7, xs) == [7, *xs]
    assert finite.repeated(xs, counts) == [xs[i] for i in range(n) for _ in range(counts[i])]
    assert (finite.as_tuple(xs), finite.as_set([*xs, 10])) == (tuple(xs), {*xs, 10})
    assert finite.table(abs, range(-n, 0)) == {-k: k for k in range(1, n + 1)}
    rows = {i: {i: xs[i], 0: ys[i]} for i in range(n)}
    columns = {i: {i: xs[i]} for i in range(n)} | {0: dict(enumerate(ys))}
    assert finite.transposed(rows) == columns


@sizes
def test_arguments_are_read_whole(n):
    xs = numbers(n)
    pairs = list(zip(xs, xs, strict=True))
    for form in list, tuple, iter:
        assert [list(read(form(xs), "")) for read in (listed, in_order, vector)] == [xs] * 3
        assert pairs_in(form(pairs)) == pairs
    assert mapped(dict(enumerate(xs)), "") == dict(enumerate(xs))


@sizes
def test_a_distribution_is_its_sums(n):
    masses = dict(
        zip(Random(0).sample(range(-n // 2, n // 2), n), numbers(n, least=1), strict=True)
    )
    p, whole = Distribution(masses | {n: 0}), sum(masses.values())
    assert p.masses == {t: mass / whole for t, mass in masses.items()}
    for u in {-n // 2, -n // 4, n // 2 - 1}:
        assert p(u) == p.expect(lambda t, u=u: t == u)
        assert p.cumulative()[u] == p.expect(lambda t, u=u: t <= u)
        share = p.expect(lambda t, u=u: t // 2 == u // 2)
        assert p.map(lambda t: t // 2)(u // 2) == share
        assert p.given(lambda t: t // 2)[u // 2](u) == p(u) / share
        assert joint(p, lambda x: Distribution({0: 1, 1: abs(x)}))((u, 0)) == p(u) / (abs(u) + 1)


def modelled(distribution):
    masses = distribution.masses
    return Outcomes(Joined([list(masses)]), Joined([list(masses.values())]))


def assert_same(model, plain):
    assert model.masses.keys.size() == len(plain.masses)
    assert [model(t) for t in plain.masses] == list(plain.masses.values())


@pytest.mark.parametrize("n", [1, 2, 3, 70])
def test_the_model_of_given_is_given(n):
    p = Distribution(dict(enumerate(numbers(n, least=1))))
    model, plain = modelled(p).given(lambda t: t % 3), p.given(lambda t: t % 3)
    assert [u in model for u in range(4)] == [u in plain for u in range(4)]
    for u, part in plain.items():
        assert_same(model[u], part)


def without_odd_sums(inputs, target):
    px = inputs.masses
    return Distribution({(x, y): px[x] for x in px for y in target(x).masses if (x + y) % 2 == 0})


@pytest.mark.parametrize("n", [1, 2, 3])
def test_a_dict_as_its_entries_gives_the_same_distribution(n):
    def target(x):
        return Distribution({-1: 1, +1: x, 2: 3})

    inputs = Distribution(dict(enumerate(numbers(n, least=1))))
    pairs = joint(inputs, lambda x: Distribution({-1: 1, +1: x}))

    def compare():
        for written, arguments in (
            (joint, (inputs, target)),
            (without_odd_sums, (inputs, target)),
            (reweighted, (Costs(false_accept=3, false_reject=0), pairs)),
        ):
            assert_same(with_any_size(written)(*arguments), written(*arguments))
        assert_same(with_any_size(deterministic)(abs)(-n), deterministic(abs)(-n))

    assert every_branch(compare)


def keyed_by(key, inputs):
    return Distribution({key(x): 1 for x in inputs.masses})


def test_a_dict_whose_keys_may_be_equal_is_refused():
    def of_any_size(key):
        inputs = on_indices(any_indices("input"), function("p"))
        assume(lambda: finite.size(inputs.masses) > 0)

        def is_the_size(mass):
            equate(mass, finite.size(inputs.masses))
            return finite.size(inputs.masses)

        return with_any_size(keyed_by, is_the_size)(key, inputs)

    assert every_branch(lambda: of_any_size(lambda x: x))
    with pytest.raises(Unproved):
        every_branch(lambda: of_any_size(function("key")))
    with pytest.raises(Unproved):
        every_branch(lambda: with_any_size(keyed_by)(abs, Distribution({-1: 1, 1: 1})))


@sizes
def test_integer_weights_are_in_proportion(n):
    weights = numbers(n, least=1)
    integers, _ = numerators(weights)
    assert len({held / w for held, w in zip(integers, weights, strict=True)}) == 1


@sizes
def test_the_errors_of_a_list(n):
    sample, weights = list(zip(numbers(n), numbers(n, 1), strict=True)), [3, 1, 0, 2] * n
    weights, losses = weights[:n], [(abs(x) - y) ** 2 for x, y in sample]
    weighed = sum(map(Fraction.__mul__, losses, weights))
    assert e_in(squared, abs, sample) == sum(losses) / n
    assert error_per_example(squared, abs, sample, weights) == weighed / n
    assert error_per_weight(squared, abs, sample, weights) == weighed / sum(weights)
    assert e_in(squared, abs, duplicate(sample, weights)) == weighed / sum(weights)


@sizes
def test_the_ideal_of_equally_likely_labels(n):
    labels = Distribution(dict.fromkeys(range(4 * n, 0, -1), 1))
    assert ideal(zero_one, labels) == set(range(1, 4 * n + 1))
    assert ideal(absolute, labels, [0, 2 * n, 2 * n + 1]) == {2 * n, 2 * n + 1}
    for error, low in (absolute, 2 * n), (Pinball("1/4"), n):
        assert (ideal(error, labels).low, ideal(error, labels).high) == (low, low + 1)


@sizes
def test_the_perceptron_in_many_dimensions_and_on_many_rows(n):
    x = numbers(n, least=1)
    assert update([0] * (n + 1), x, -1) == (-1, *(-x_i for x_i in x))
    assert [predict([bias - sum(x), *[1] * n], x) for bias in (-1, 0, 1)] == [-1, -1, +1]
    assert mistakes((0, 1), [((x_i,), -1) for x_i in x]) == list(range(n))


def test_a_long_run_takes_its_whole_budget_and_draws_afresh():
    """Two like rows pull one way and a third pulls back, so every other update is a draw."""
    steps = list(trace([((0,), +1), ((0,), +1), ((0,), -1)], 1100, [1, 3, 1]))
    assert len(steps) == 1100
    assert 100 < sum(step.row == 0 for step in steps) < 175  # 550/4, give or take 3.6 deviations


def test_fractions_take_the_branches_that_symbols_skip():
    tiny, rows = Fraction(1, 10**30), [(0, 1), (0, -1)]
    assert error_per_weight(zero_one, lambda x: +1, rows, [1, tiny]) == tiny / (1 + tiny)
    assert len(duplicate(rows, [1, 10**4])) == 1 + 10**4
    assert [zero_one(label, 1) for label in (1 + tiny, 1.9, 1.0)] == [1, 1, 0]
    assert float(hoeffding(100, 0.1)) == pytest.approx(2 * exp(-2), rel=1e-14)
    assert float(union_bound(800, 0.1, 3, 2)) == pytest.approx(6 * exp(-4), rel=1e-14)


def test_a_long_run_on_many_rows():
    xs, noise = numbers(70), numbers(70, 1)
    sample = [((x,), +1 if x + e > 1 else -1) for x, e in zip(xs, noise, strict=True)]
    run = Setting(sample, 60, [1, 3, 2, 1, 0] * 14, "random", 0)
    for law in pocket_laws.budget, pocket_laws.never_worse, pocket_laws.copies_draw_alike:
        assert law.sides(trace, run).hold
    assert pocket_laws.first_best.sides(pocket, run).hold


@pytest.mark.parametrize("n", [1, 2, 70, 300])
def test_a_game_holds_what_it_was_given_and_its_regrets_are_the_gap(n):
    plus, minus = (dict(enumerate(numbers(n + 1, k, least=1), k)) for k in (0, 2))
    moves = {x: {x + 2: 0, x + 1: plus[x]} for x in plus} | {0: dict.fromkeys(minus, 3)}
    game = Game(plus, minus, DISGUISE.classifier, DISGUISE.adversary, moves)
    whole = sum(plus.values()) + sum(minus.values())
    for given, held in (plus, game.positive), (minus, game.negative):
        assert held == {x: given.get(x, 0) / whole for x in range(n + 3)}
    for x, costs in moves.items():
        assert list(game.options(x).items()) == [(x, 0), *costs.items()]
    play = {x: {x: "1/3", x + 2: "2/3"} for x in plus}
    profile = Profile({x: Fraction(x % 5, 4) for x in game.instances}, play)
    assert equilibrium.duality.sides(regrets, (game, profile)).hold


@pytest.mark.parametrize("price", [0, "1/10", "1/2", "3/2"])
def test_regret_under_costly_measuring_is_that_of_the_normal_form(price):
    features = {"x": {"f": 0, "g": 0}, "y": {"f": 1, "g": 0}, "z": {"f": 1, "g": 1}}
    rules = DISGUISE.classifier, DISGUISE.adversary, {"x": {"y": 1}}, features
    game = Game({"x": 4, "z": 2}, {"y": 5, "z": 1}, *rules, {"f": price, "g": "1/5"})
    form = normal_form(game)
    row, column = ([Fraction(1, len(side))] * len(side) for side in form[2:])
    expected = matrix_game.regrets(form.A, form.B, row, column)
    assert regrets(game, mixed(game, form, row, column)) == expected
