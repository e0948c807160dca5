"""The utilities and regrets of a profile, summed in integers."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from itertools import chain
from operator import mul

from learnlaws.definitions.game import Game, Instance, Profile, Regrets, Utilities, walk
from learnlaws.definitions.game.trees import Group, partial_assignments
from learnlaws.exact.finite import total
from learnlaws.exact.numbers import ONE, ZERO, Number
from learnlaws.solvers.integers import Amount, scaled


class Payoffs:
    """Masses are scaled by `mass_scale`, and flag probabilities by `flag_scale`.

    They are integers if they have a short common denominator, and are otherwise unchanged.
    """

    def __init__(self, game: Game, profile: Profile) -> None:
        self.game, self.profile = game, profile
        masses, scale = scaled(chain(game.positive.values(), game.negative.values()))
        # An equilibrium sends multiples of (b/a) P(x,-), and this makes those integers too.
        ratio = game.b / game.a if game.a else ONE
        if isinstance(ratio, Fraction) and ratio.denominator > 1 and type(masses[0]) is int:
            factor = ratio.denominator
            masses, scale = [factor * mass for mass in masses], factor * scale
        self.mass_scale, n = scale, len(game.positive)
        self.positive = dict(zip(game.positive, masses[:n], strict=True))
        self.negative = dict(zip(game.negative, masses[n:], strict=True))
        flags, self.flag_scale = scaled(profile.flag.values())
        self.flag = dict(zip(profile.flag, flags, strict=True))

        self.arrivals: dict[Instance, Amount] = dict.fromkeys(game.positive, 0)
        arrivals, play, moves = self.arrivals, profile.play, game.moves
        self.moved: list[Amount] = []
        self.paid: list[Number] = []
        for x, mass in self.positive.items():
            if mass:
                for to, p in play[x].items():
                    if amount := mass if p is ONE else _part(mass, p):
                        arrivals[to] = arrivals[to] + amount if arrivals[to] else amount
                        if to != x:
                            self.moved.append(amount)
                            self.paid.append(moves[x][to])

    def classifier_utility(self) -> Number:
        """U_C."""
        return self._decision_utility(self.game.classifier) - self._measuring_cost

    def adversary_utility(self) -> Number:
        """U_A."""
        return self._decision_utility(self.game.adversary) - self._moving_cost

    def regrets(self) -> Regrets:
        """Each player's gain from a best response."""
        game = self.game
        earned = (
            game.a * self._true_positives - game.b * self._false_positives - self._measuring_cost
        )
        lost = game.delta * self._true_positives + self._moving_cost
        return Regrets(self._greatest_gain() - earned, lost - self._least_loss())

    def _decision_utility(self, u: Utilities) -> Number:
        positive, negative = self._class_masses
        return (
            self._true_positives * u.true_positive
            + (positive - self._true_positives) * u.false_negative
            + self._false_positives * u.false_positive
            + (negative - self._false_positives) * u.true_negative
        )

    @cached_property
    def _class_masses(self) -> list[Number]:
        return [total(side.values()) / self.mass_scale for side in (self.positive, self.negative)]

    @cached_property
    def _true_positives(self) -> Number:
        return self._flagged(self.arrivals)

    @cached_property
    def _false_positives(self) -> Number:
        return self._flagged(self.negative)

    def _flagged(self, masses: Mapping[Instance, Amount]) -> Number:
        """Σ q(x) masses[x]."""
        terms = [masses[x] if q == 1 else q * masses[x] for x, q in self.flag.items() if q]
        return total(terms) / (self.mass_scale * self.flag_scale)

    @cached_property
    def _moving_cost(self) -> Number:
        costs, scale = scaled(self.paid)
        return total(map(mul, self.moved, costs)) / (self.mass_scale * scale)

    @cached_property
    def _measuring_cost(self) -> Number:
        game, spent = self.game, ZERO
        for tree, p in self.profile.trees.items():
            masses: dict[object, list[Amount]] = {}
            for x, mass in self.positive.items():
                for name in walk(tree, game.features.get(x, {}))[1]:
                    masses.setdefault(name, []).extend((mass, self.negative[x]))
            costs = game.measuring_costs
            spent += p * total(costs.get(k, ZERO) * total(m) for k, m in masses.items())
        return spent / self.mass_scale

    def _greatest_gain(self) -> Number:
        """The most that flagging can add to U_C. Flagging x adds a m(x) - b P(x,-)."""
        game, negative = self.game, self.negative
        (a, b, *costs), scale = scaled([game.a, game.b, *game.measuring_costs.values()])
        gain = {x: a * m - b * negative[x] for x, m in self.arrivals.items()}
        if not costs:
            return total([g for g in gain.values() if g > 0]) / (self.mass_scale * scale)
        # The recurrence of `best_tree`, for the value alone.
        cost = dict(zip(game.measuring_costs, costs, strict=True))
        best: dict[Group, Amount] = {}
        for group, splits in partial_assignments(game):
            mass = sum(self.positive[x] + negative[x] for x in group)
            measuring = (
                sum(best[part] for part in parts.values()) - mass * cost[name]
                for name, parts in splits.items()
            )
            best[group] = max(0, sum(gain[x] for x in group), *measuring)
        return (ZERO + best[tuple(game.instances)]) / (self.mass_scale * scale)

    def _least_loss(self) -> Number:
        """Σ P(x,+) min over x' of Δ q(x') + W(x, x')."""
        senders = [x for x, mass in self.positive.items() if mass]
        moves = list(map(self.game.moves.__getitem__, senders))
        (delta, *costs), scale = scaled(
            chain(
                [self.game.delta / self.flag_scale],
                chain.from_iterable(each.values() for each in moves),
            )
        )
        risk = {x: delta * q if q else 0 for x, q in self.flag.items()}
        terms, cost = [], iter(costs)
        for x, each in zip(senders, moves, strict=True):
            least = risk[x]
            for to in each:
                if (loss := next(cost) + risk[to]) < least:
                    least = loss
            if least:
                terms.append(self.positive[x] * least)
        return total(terms) / (self.mass_scale * scale)


def _part(mass: Amount, p: Number) -> Amount:
    """mass × p, as an `int` where that is an integer."""
    if type(mass) is int and type(p) is Fraction:
        numerator, denominator = p.as_integer_ratio()
        whole, remainder = divmod(mass * numerator, denominator)
        return Fraction(mass * numerator, denominator) if remainder else whole
    return mass if p == 1 else mass * p
