"""The regrets and utilities of a profile: equal to their definitions, and fast on a large game.

With decision trees the definitions are called, since `solve` takes only small games of that kind.
"""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from itertools import chain
from operator import mul

from learnlaws.definitions import game as defined
from learnlaws.definitions.game import Game, Instance, Profile, Regrets, Utilities, check_profile
from learnlaws.exact.finite import total
from learnlaws.exact.numbers import ONE, Number
from learnlaws.solvers.integers import Amount, scaled


def regrets(game: Game, profile: Profile) -> Regrets:
    """For each player, the utility of a best response less the utility of the profile.

    >>> from learnlaws.definitions.game import DISGUISE, pure
    >>> regrets(DISGUISE, pure(DISGUISE, frozenset({"plain"}), {}))
    Regrets(classifier=Fraction(0, 1), adversary=Fraction(9, 5))
    """
    if game.measuring_costs or profile.trees:
        return defined.regrets(game, profile)
    check_profile(game, profile)
    return Payoffs(game, profile).regrets()


def classifier_utility(game: Game, profile: Profile) -> Number:
    """U_C, in expectation over both mixed strategies.

    >>> from learnlaws.definitions.game import DISGUISE, pure
    >>> caught = pure(DISGUISE, frozenset({"plain"}), {})
    >>> classifier_utility(DISGUISE, caught), adversary_utility(DISGUISE, caught)
    (Fraction(4, 5), Fraction(0, 1))
    """
    if profile.trees:
        return defined.classifier_utility(game, profile)
    return Payoffs(game, profile).classifier_utility()


def adversary_utility(game: Game, profile: Profile) -> Number:
    """U_A, in expectation over both mixed strategies."""
    return Payoffs(game, profile).adversary_utility()


class Payoffs:
    """The payoffs of a profile when measuring is free, summed in integers.

    Masses are scaled by `mass_scale`, and flag probabilities by `flag_scale`. They are integers if
    they have a short common denominator, and are otherwise unchanged.
    """

    def __init__(self, game: Game, profile: Profile) -> None:
        self.game = game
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
        return self._decision_utility(self.game.classifier)

    def adversary_utility(self) -> Number:
        """U_A."""
        return self._decision_utility(self.game.adversary) - self._moving_cost

    def regrets(self) -> Regrets:
        """Each player's gain from a best response."""
        game = self.game
        earned = game.a * self._true_positives - game.b * self._false_positives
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

    def _greatest_gain(self) -> Number:
        """The most that flagging can add to U_C. Flagging x adds a m(x) - b P(x,-)."""
        (a, b), scale = scaled([self.game.a, self.game.b])
        gains = (a * m - b * self.negative[x] for x, m in self.arrivals.items())
        return total([gain for gain in gains if gain > 0]) / (self.mass_scale * scale)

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
