"""The main definitions again, in plain floats, with the standard library and without learnlaws.

    learnlaws verify examples/plain_floats.py --as definitions

Each public function has the name and parameters that `learnlaws explain NAME --stub` prints.
Ties are broken in its own way: any optimum will do.
"""

import itertools
import math
import random
from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple

Error = Callable[[Any, Any], float]
Hypothesis = Callable[[Any], Any]
Sample = list[tuple[Any, Any]]
Distribution = dict[Any, float]
Instance = tuple[Any, ...]

# Noisy targets


def joint(inputs: Distribution, target: Callable[[Any], Distribution]) -> Distribution:
    """P(x, y) = P(x) P(y|x)."""
    return {(x, y): p * q for x, p in inputs.items() for y, q in target(x).items()}


def marginal(pairs: Distribution) -> Distribution:
    """P(x), summed over the labels."""
    inputs: Distribution = defaultdict(float)
    for (x, _), p in pairs.items():
        inputs[x] += p
    return inputs


def conditional(pairs: Distribution) -> Callable[[Any], Distribution]:
    """P(y|x), as a function of x."""
    inputs = marginal(pairs)
    return lambda x: {y: p / inputs[x] for (at, y), p in pairs.items() if at == x}


def flip_noise(f: Hypothesis, *, keep: float) -> Hypothesis:
    """A label flipper: each call draws one label, which is f(x) with probability `keep`."""
    return lambda x: f(x) if random.random() < keep else -f(x)


# Errors


def e_in(error: Error, h: Hypothesis, sample: Sample) -> float:
    """The mean error on the sample."""
    return sum(error(h(x), y) for x, y in sample) / len(sample)


def e_out(error: Error, h: Hypothesis, pairs: Distribution) -> float:
    """The expected error under P(x, y)."""
    return sum(p * error(h(x), y) for (x, y), p in pairs.items())


def error_per_example(error: Error, h: Hypothesis, sample: Sample, weights: list[float]) -> float:
    """The weighted errors, over the number of rows."""
    return sum(w * error(h(x), y) for (x, y), w in zip(sample, weights, strict=True)) / len(sample)


def error_per_weight(error: Error, h: Hypothesis, sample: Sample, weights: list[float]) -> float:
    """The weighted errors, over the total weight."""
    return error_per_example(error, h, sample, weights) * len(sample) / sum(weights)


def expected_error(error: Error, prediction: Any, labels: Distribution) -> float:
    """The expected error of one prediction under P(y|x)."""
    return sum(p * error(prediction, y) for y, p in labels.items())


def ideal(error: Error, labels: Distribution, candidates: list[Any] | None = None) -> Any:
    """One prediction of least expected error: of several, the last."""
    if candidates is None:
        if getattr(error, "__name__", "") == "squared":
            return sum(p * y for y, p in labels.items())
        # A mode, a median and a quantile can each be found among the labels.
        candidates = [-1, +1] if hasattr(error, "false_accept") else list(labels)
    return min(reversed(candidates), key=lambda guess: expected_error(error, guess, labels))


def bayes_error(error: Error, pairs: Distribution, candidates: list[Any] | None = None) -> float:
    """E_out of the ideal predictions."""
    target = conditional(pairs)
    return e_out(error, lambda x: ideal(error, target(x), candidates), pairs)


def threshold(costs: Any) -> float:
    """The P(+1|x) from which it pays to accept."""
    return float(costs.false_accept / (costs.false_accept + costs.false_reject))


# The confusion matrix, keyed by (prediction, truth)


def confusion(
    predictions: list[Any], truths: list[Any], weights: list[float] | None = None
) -> Distribution:
    """Each cell's share of the weight."""
    weights = weights or [1.0] * len(truths)
    matrix: Distribution = defaultdict(float)
    for prediction, truth, w in zip(predictions, truths, weights, strict=True):
        matrix[prediction, truth] += w / sum(weights)
    return matrix


def accuracy(matrix: Distribution) -> float:
    """The share on the diagonal."""
    return sum(p for (prediction, truth), p in matrix.items() if prediction == truth)


def precision(matrix: Distribution, positive: Any = 1) -> float | None:
    """TP / (TP + FP), or None if nothing is predicted positive."""
    predicted = sum(p for (prediction, _), p in matrix.items() if prediction == positive)
    return matrix.get((positive, positive), 0) / predicted if predicted else None


def recall(matrix: Distribution, positive: Any = 1) -> float | None:
    """TP / (TP + FN), or None if nothing is positive."""
    actual = sum(p for (_, truth), p in matrix.items() if truth == positive)
    return matrix.get((positive, positive), 0) / actual if actual else None


def f1(matrix: Distribution, positive: Any = 1) -> float | None:
    """2 TP / (2 TP + FP + FN), or None if the positive label never occurs."""
    total = sum(p * cell.count(positive) for cell, p in matrix.items())
    return 2 * matrix.get((positive, positive), 0) / total if total else None


def balanced_accuracy(matrix: Distribution) -> float:
    """The mean recall of the true labels."""
    labels = {truth for _, truth in matrix}
    return sum(recall(matrix, label) or 0 for label in labels) / len(labels)


# Generalisation bounds


def hoeffding(n: int, epsilon: float, largest_error: float = 1) -> float:
    """Hoeffding's bound for one hypothesis."""
    return 2 * math.exp(-2 * n * (epsilon / largest_error) ** 2)


def union_bound(n: int, epsilon: float, hypotheses: int, largest_error: float = 1) -> float:
    """Hoeffding's bound for the worst of several hypotheses."""
    return hypotheses * hoeffding(n, epsilon, largest_error)


def sauer(n: int, d: int) -> int:
    """Sauer's bound on the growth function."""
    return sum(math.comb(n, i) for i in range(d + 1))


def vc_bound(n: int, epsilon: float, d: int, growth: Callable[[int, int], int] = sauer) -> float:
    """The VC bound, in logarithms, since the growth function can overflow a float."""
    return 4 * math.exp(math.log(growth(2 * n, d)) - epsilon**2 * n / 8)


def hoeffding_epsilon(n: int, delta: float, largest_error: float = 1) -> float:
    """The ε at which Hoeffding's bound is δ."""
    return largest_error * math.sqrt(math.log(2 / delta) / (2 * n))


def union_epsilon(n: int, delta: float, hypotheses: int, largest_error: float = 1) -> float:
    """The ε at which the union bound is δ."""
    return hoeffding_epsilon(n, delta / hypotheses, largest_error)


def vc_epsilon(n: int, delta: float, d: int, growth: Callable[[int, int], int] = sauer) -> float:
    """The ε at which the VC bound is δ."""
    return math.sqrt(8 / n * (math.log(growth(2 * n, d)) + math.log(4 / delta)))


def sample_complexity(bound: Callable[[int], float], delta: float) -> int:
    """The least N with bound(N) ≤ δ, by doubling and then bisection."""
    low, high = 0, 1
    while bound(high) > delta:
        low, high = high, 2 * high
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if bound(middle) > delta else (low, middle)
    return high


# The perceptron and the decision stump


def predict(w: list[float], x: list[float], *, sign_of_zero: int = -1) -> int:
    """The sign of w · (1, x)."""
    score = sum(a * b for a, b in zip(w, [1, *x], strict=True))
    return sign_of_zero if score == 0 else 1 if score > 0 else -1


def update(w: list[float], x: list[float], y: float) -> list[float]:
    """w + y (1, x)."""
    return [a + y * b for a, b in zip(w, [1, *x], strict=True)]


def learn_stump(sample: Sample) -> tuple[float, int]:
    """The (threshold, label above it) with the fewest mistakes: of several, the highest."""

    def mistakes(stump: tuple[float, int]) -> int:
        cut, above = stump
        return sum((above if x > cut else -above) != y for x, y in sample)

    cuts: list[float] = sorted((x for x, _ in sample), reverse=True)
    return min(itertools.product(cuts, (-1, +1)), key=mistakes)


# The adversarial classification game. +1 is malicious, and to flag is to predict +1.


class Measure(NamedTuple):
    """A node of a decision tree, with a pair (value, subtree) for each value. A leaf is a bool."""

    feature: Any
    branches: tuple[tuple[Any, Any], ...]


def _payoff(utilities: Any, flag: float, truth: int) -> float:
    """A player's mean utility on an instance that is flagged with probability `flag`."""
    return float(flag * utilities(+1, truth) + (1 - flag) * utilities(-1, truth))


def _arriving(game: Any, profile: Any) -> Distribution:
    """The positive mass that reaches the classifier as each instance."""
    mass = dict.fromkeys(game.instances, 0.0)
    for x, p in game.positive.items():
        for sent, chance in profile.play.get(x, {x: 1}).items():
            mass[sent] += p * chance
    return mass


def _measuring_cost(game: Any, tree: Any) -> float:
    """What a decision tree pays on average for the features that it reads."""
    total = 0.0
    for x, p in [*game.positive.items(), *game.negative.items()]:
        node = tree
        while not isinstance(node, bool):
            total += p * game.measuring_costs.get(node.feature, 0)
            node = dict(node.branches)[game.features[x][node.feature]]
    return total


def _gain(game: Any, profile: Any, x: Any, sent: Any) -> float:
    """What the adversary earns by sending x as `sent`."""
    return _payoff(game.adversary, profile.flag.get(sent, 0), +1) - float(game.cost(x, sent))


def classifier_utility(game: Any, profile: Any) -> float:
    """U_C: the classifier's mean utility, less what it pays to measure."""
    earned = sum(
        p * _payoff(game.classifier, profile.flag.get(x, 0), y)
        for y, mass in ((+1, _arriving(game, profile)), (-1, game.negative))
        for x, p in mass.items()
    )
    return float(earned - sum(p * _measuring_cost(game, t) for t, p in profile.trees.items()))


def adversary_utility(game: Any, profile: Any) -> float:
    """U_A: the adversary's mean utility, less what it pays for its changes."""
    on_positives = sum(
        p * chance * _gain(game, profile, x, sent)
        for x, p in game.positive.items()
        for sent, chance in profile.play.get(x, {x: 1}).items()
    )
    on_negatives = sum(
        p * _payoff(game.adversary, profile.flag.get(x, 0), -1) for x, p in game.negative.items()
    )
    return float(on_positives + on_negatives)


def adversary_best_response(game: Any, profile: Any) -> dict[Any, Any]:
    """What to send for each positive instance: on a tie, it moves."""
    return {
        x: max(reversed(game.options(x)), key=lambda sent: _gain(game, profile, x, sent))
        for x in game.positive
    }


def _best_tree(
    game: Any, worth: Distribution, xs: list[Any], unread: set[Any]
) -> tuple[float, Any]:
    """The greatest gain of a tree on xs, where flagging x gains worth[x], and that tree."""
    options: list[tuple[float, Any]] = [(sum(worth[x] for x in xs), True), (0.0, False)]
    mass = sum(game.positive.get(x, 0) + game.negative.get(x, 0) for x in xs)
    for feature in unread:
        groups = defaultdict(list)
        for x in xs:
            groups[game.features[x][feature]].append(x)
        best = {v: _best_tree(game, worth, g, unread - {feature}) for v, g in groups.items()}
        gain = sum(g for g, _ in best.values()) - mass * game.measuring_costs.get(feature, 0)
        options.append((gain, Measure(feature, tuple((v, tree) for v, (_, tree) in best.items()))))
    return max(options, key=lambda option: option[0])


def _best_classifier(game: Any, profile: Any) -> tuple[float, Any]:
    """What a best response gains over flagging nothing, and that response: on a tie, it flags."""
    arriving = _arriving(game, profile)
    worth = {x: game.a * arriving[x] - game.b * game.negative.get(x, 0) for x in game.instances}
    if game.measuring_costs:
        features = {feature for values in game.features.values() for feature in values}
        return _best_tree(game, worth, list(game.instances), features)
    flagged = {x for x in game.instances if worth[x] >= 0}
    return sum(worth[x] for x in flagged), flagged


def classifier_best_response(game: Any, profile: Any) -> Any:
    """The set of instances to flag, or a decision tree if features have to be measured."""
    return _best_classifier(game, profile)[1]


def regrets(game: Any, profile: Any) -> tuple[float, float]:
    """What the classifier and the adversary would each gain by a best response."""
    flagging_nothing = sum(game.positive.values()) * game.classifier.false_negative
    flagging_nothing += sum(game.negative.values()) * game.classifier.true_negative
    best_utility = flagging_nothing + _best_classifier(game, profile)[0]
    best = adversary_best_response(game, profile)
    adversary = sum(
        p * chance * (_gain(game, profile, x, best[x]) - _gain(game, profile, x, sent))
        for x, p in game.positive.items()
        for sent, chance in profile.play.get(x, {x: 1}).items()
    )
    return best_utility - classifier_utility(game, profile), adversary


# One round against naive Bayes


def _mass(model: Any, x: Instance, y: int) -> float:
    """P(x, y) under naive Bayes."""
    prior, tables = (model.prior, model.positive) if y > 0 else (1 - model.prior, model.negative)
    return float(prior * math.prod(t.get(v, 0) for t, v in zip(tables, x, strict=True)))


def _changes(costs: Any, x: Instance) -> dict[Instance, float]:
    """Everything that x can be changed to, itself included, with the cost."""
    options = [
        {new: cost for (old, new), cost in table.items() if old == value} | {value: 0.0}
        for table, value in zip(costs.tables, x, strict=True)
    ]
    return {
        to: sum(option[value] for option, value in zip(options, to, strict=True))
        for to in itertools.product(*options)
    }


def minimum_cost_camouflage(
    model: Any, costs: Any, x: Instance, below: float | None = None
) -> tuple[Instance, float] | None:
    """A cheapest change of x that is not flagged, and its cost, if that is less than `below`."""
    passing = [
        (to, cost)
        for to, cost in _changes(costs, x).items()
        if not model.flags(to) and (below is None or cost < below)
    ]
    return min(passing, key=lambda change: change[1], default=None)


class CamouflageStrategy:
    """Disguise a flagged instance if that costs less than Δ, the gain from getting through."""

    def __init__(self, model: Any, costs: Any, delta: float) -> None:
        self.model, self.costs, self.delta = model, costs, delta

    def __call__(self, x: Instance) -> Instance:
        """What the adversary sends for x."""
        found = minimum_cost_camouflage(self.model, self.costs, x, self.delta)
        return found[0] if found and self.model.flags(x) else x


def attacked_mass(attack: Any, sent: Instance) -> float:
    """The positive mass that the attack sends as `sent`."""
    instances = itertools.product(*attack.model.positive)
    return sum(_mass(attack.model, x, +1) for x in instances if attack(x) == sent)


def aware_flags(attack: Any, sent: Instance) -> bool:
    """The verdict of naive Bayes once it knows of the attack."""
    return bool(
        attacked_mass(attack, sent) > attack.model.threshold * _mass(attack.model, sent, -1)
    )
