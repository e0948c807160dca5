"""What is fixed before anyone plays: the instances, the utilities and the costs."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass, fields
from typing import TypeAlias, TypeVar

from learnlaws.exact.collections import divided, listed, mapped, masses_in, non_negatives
from learnlaws.exact.finite import total
from learnlaws.exact.numbers import ONE, ZERO, Number, NumberLike, number

Instance: TypeAlias = Hashable
"""Anything hashable: a name, or a tuple of feature values."""

Feature: TypeAlias = Hashable
Value: TypeAlias = Hashable

# A dict[str, ...] is no Mapping[Hashable, ...], so a mapping that callers pass has generic keys.
X = TypeVar("X", bound=Instance)
F = TypeVar("F", bound=Feature)
K = TypeVar("K", bound=Hashable)
T = TypeVar("T")
M = TypeVar("M", bound=Instance)


@dataclass(frozen=True)
class Utilities:
    """u(predicted, true) for one player. +1 is malicious, and to flag is to predict +1.

    >>> u = Utilities(true_positive=1, false_negative=-1, true_negative=1, false_positive=-10)
    >>> u(predicted=+1, true=-1)
    Fraction(-10, 1)
    """

    true_positive: Number
    false_negative: Number
    true_negative: Number
    false_positive: Number

    def __init__(
        self,
        *,
        true_positive: NumberLike,
        false_negative: NumberLike,
        true_negative: NumberLike,
        false_positive: NumberLike,
    ) -> None:
        values = true_positive, false_negative, true_negative, false_positive
        for field, value in zip(fields(self), values, strict=True):
            object.__setattr__(self, field.name, number(value, field.name))

    def __call__(self, predicted: int, true: int) -> Number:
        if predicted not in (+1, -1) or true not in (+1, -1):
            raise ValueError(f"utilities cover the labels +1 and -1, not {(predicted, true)}")
        if true == +1:
            return self.true_positive if predicted == +1 else self.false_negative
        return self.false_positive if predicted == +1 else self.true_negative

    def mean(self, flag: NumberLike, true: int) -> Number:
        """q u(+1, true) + (1 - q) u(-1, true), where q = `flag` is the chance of being flagged."""
        q = number(flag, "a chance")
        return q * self(+1, true) + (1 - q) * self(-1, true)


@dataclass(frozen=True)
class Game:
    """positive[x] = P(x, +), negative[x] = P(x, -), moves[x][x'] = W(x, x'), and the V_i.

    Masses are divided by their `total`. Every instance is a key of `positive`, `negative` and
    `moves`. A missing move is impossible, and staying is free and is not listed. With
    `measuring_costs`, the classifier sees only the `features` that it pays for.

    >>> DISGUISE.positive["plain"], DISGUISE.total, (DISGUISE.a, DISGUISE.b, DISGUISE.delta)
    (Fraction(3, 5), Fraction(10, 1), (Fraction(2, 1), Fraction(2, 1), Fraction(4, 1)))
    """

    positive: Mapping[Instance, Number]
    negative: Mapping[Instance, Number]
    classifier: Utilities
    adversary: Utilities
    moves: Mapping[Instance, Mapping[Instance, Number]]
    features: Mapping[Instance, Mapping[Feature, Value]]
    measuring_costs: Mapping[Feature, Number]
    total: Number

    def __init__(
        self,
        positive: Mapping[X, NumberLike],
        negative: Mapping[X, NumberLike],
        classifier: Utilities,
        adversary: Utilities,
        moves: Mapping[M, Mapping[M, NumberLike]] | None = None,
        features: Mapping[K, Mapping[F, Value]] | None = None,
        measuring_costs: Mapping[F, NumberLike] | None = None,
    ) -> None:
        plus, minus = masses_in(positive, "positive mass"), masses_in(negative, "negative mass")
        nothing = dict.fromkeys([*plus, *minus], ZERO)
        mass = total([*plus.values(), *minus.values()])
        if mass == 0:
            raise ValueError("a game needs an instance with a mass above 0")
        costs = non_negatives(
            _or_empty(measuring_costs, "`measuring_costs`"), "the cost of measuring"
        )
        vars(self).update(
            positive=nothing | divided(plus, mass),
            negative=nothing | divided(minus, mass),
            classifier=classifier,
            adversary=adversary,
            moves=_moves(nothing, _or_empty(moves, "`moves`")),
            features=_features(nothing, _or_empty(features, "`features`"), costs),
            measuring_costs=costs,
            total=mass,
        )

    @property
    def instances(self) -> list[Instance]:
        """Every instance, in the order given."""
        return list(self.positive)

    @property
    def a(self) -> Number:
        """u_C(+,+) - u_C(-,+): what the classifier gains by catching a positive."""
        return self.classifier.true_positive - self.classifier.false_negative

    @property
    def b(self) -> Number:
        """u_C(-,-) - u_C(+,-): what the classifier loses by flagging a negative."""
        return self.classifier.true_negative - self.classifier.false_positive

    @property
    def delta(self) -> Number:
        """Δ = u_A(-,+) - u_A(+,+): what the adversary gains by getting through."""
        return self.adversary.false_negative - self.adversary.true_positive

    @property
    def has_binary_costs(self) -> bool:
        """The binary cost model: every possible change costs 1."""
        return all(cost == 1 for costs in self.moves.values() for cost in costs.values())

    def options(self, x: Instance) -> dict[Instance, Number]:
        """Every x' with a finite W(x, x'), and that cost. Staying comes first."""
        return {x: ZERO, **self.moves[x]}

    def cost(self, x: Instance, to: Instance) -> Number:
        """W(x, x'), for an x' among the options of x."""
        return ZERO if to == x else self.moves[x][to]


def binary_moves(
    changes: Iterable[tuple[X, X]],
) -> dict[X, dict[X, Number]]:
    """The binary cost model: W(x, x') = 1 for these pairs, and ∞ for any other change.

    >>> binary_moves([("plain", "disguised")])
    {'plain': {'disguised': Fraction(1, 1)}}
    """
    moves: dict[X, dict[X, Number]] = {}
    for x, to in listed(changes, "the changes"):
        if to != x:
            moves.setdefault(x, {})[to] = ONE
    return moves


def check_stakes(game: Game) -> None:
    """Raise a ValueError that names two utilities, unless a, b and Δ are all positive."""
    for player, better, worse in (
        ("classifier", "true_positive", "false_negative"),
        ("classifier", "true_negative", "false_positive"),
        ("adversary", "false_negative", "true_positive"),
    ):
        high, low = (getattr(getattr(game, player), name) for name in (better, worse))
        if high <= low:
            raise ValueError(
                f"the solver needs the {player}'s {better} ({high}) to be above its {worse} ({low})"
            )


def _or_empty(given: Mapping[K, T] | None, name: str) -> Mapping[K, T]:
    return {} if given is None else mapped(given, name)


def _moves(
    instances: Collection[Instance], given: Mapping[X, Mapping[X, NumberLike]]
) -> dict[Instance, dict[Instance, Number]]:
    moves: dict[Instance, dict[Instance, Number]] = {x: {} for x in instances}
    for x, row in given.items():
        costs = mapped(row, "a row of `moves`")
        if x not in instances:
            raise ValueError(f"a move starts from {x!r}, which is not an instance")
        for to in costs:
            if to not in instances:
                raise ValueError(f"the move from {x!r} leads to {to!r}, which is not an instance")
        moves[x] = non_negatives(costs, f"the cost of the move from {x!r} to")
        if moves[x].pop(x, 0) != 0:
            raise ValueError(f"the move from {x!r} to itself must cost 0: staying is free")
    return moves


def _features(
    instances: Collection[Instance],
    given: Mapping[X, Mapping[F, Value]],
    costs: Collection[Feature],
) -> dict[Instance, dict[Feature, Value]]:
    features: dict[Instance, dict[Feature, Value]] = {
        x: dict(mapped(row, "a row of `features`").items()) for x, row in given.items()
    }
    for x in features:
        if x not in instances:
            raise ValueError(f"features are given for {x!r}, which is not an instance")
    for x in instances if costs else ():
        for name in features.get(x, ()):
            if name not in costs:
                raise ValueError(f"the feature {name!r} of {x!r} has no measuring cost")
        for name in costs:
            if name not in features.get(x, ()):
                raise ValueError(f"the instance {x!r} has no value for the feature {name!r}")
    return features


DISGUISE = Game(
    positive={"plain": 6, "disguised": 0},
    negative={"plain": 1, "disguised": 3},
    classifier=Utilities(true_positive=1, false_negative=-1, true_negative=1, false_positive=-1),
    adversary=Utilities(true_positive=0, false_negative=4, true_negative=0, false_positive=0),
    moves=binary_moves([("plain", "disguised")]),
)
"""Spam is plain, and can pay to look like most honest mail. It has no pure equilibrium."""
