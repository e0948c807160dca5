"""Distributions with any number of outcomes. `expect` is the shipped one."""

from learnlaws.definitions.distribution import Distribution
from learnlaws.exact.finite import each, each_pair, those, total
from learnlaws.symbolic.unknown import Unknown
from proofs.engine.branches import function
from proofs.engine.facts import Unproved
from proofs.engine.families import Collection, Joined, Table, any_indices
from proofs.engine.rules import assume


class _Masses(Table):
    def __init__(self, outcomes, chances):
        self.keys, self.values = outcomes, lambda: chances

    def items(self):
        return each_pair(lambda outcome, chance: (outcome, chance), self.keys, self.values())

    def value(self, outcome):
        raise Unproved("the code reads the table of masses, whose equal outcomes are not merged")


class _MergedChances(Collection):
    """Merging equal outcomes adds up their chances, which leaves only the total as it was."""

    def __init__(self, chances):
        self.chances = chances

    def total(self):
        return total(self.chances)


class Outcomes(Unknown, Distribution):
    """The methods that group or sort the outcomes are replaced by the sums that they stand for."""

    description = "a distribution of unknown size"

    def __init__(self, outcomes, chances):
        vars(self).update(masses=_Masses(outcomes, chances), unmerged=self)

    def __call__(self, outcome):
        return self.expect(lambda t: t == outcome)

    def expect(self, f):
        return Distribution.expect(self.unmerged, f)

    def map(self, f):
        masses = self.unmerged.masses
        unmerged = Outcomes(each(f, masses), masses.values())
        result = Outcomes(unmerged.masses.keys.as_keys(), _MergedChances(masses.values()))
        vars(result).update(unmerged=unmerged)
        return result

    def given(self, f):
        return _Conditionals(self, f)

    def cumulative(self):
        ascending = self.masses.keys.as_set("sorted").but()
        return Table(ascending, lambda y: self.expect(lambda t: t <= y))


def of_entries(entries, is_kept, mass):
    """The distribution of those (outcome, mass) that are kept, whose masses add up to `mass`."""
    kept = those(lambda entry: is_kept(*entry), entries)
    return Outcomes(each(lambda entry: entry[0], kept), each(lambda entry: entry[1] / mass, kept))


class _Conditionals(Collection):
    """P(t | f(t) = u), for each u that has a positive chance."""

    kind = dict

    def __init__(self, whole, f):
        self.whole, self.f = whole, f

    def __contains__(self, u):
        return self.whole.map(self.f)(u) != 0

    def __getitem__(self, u):
        if u not in self:
            raise ValueError("the condition has no chance")
        chance = self.whole.map(self.f)(u)
        entries = self.whole.unmerged.masses.items()
        part = of_entries(entries, lambda t, _: self.f(t) == u, chance)
        return part if self.whole.unmerged is self.whole else part.map(lambda t: t)


def on_indices(indices, chance):
    """The outcomes are those indices that have a positive chance. So no two of them are equal."""
    support = those(lambda n: chance(n) > 0, indices)
    distribution = Outcomes(support, each(chance, support))
    distribution.masses.value = chance
    return distribution


def any_distribution(name, outcome):
    """Any positive chances on `outcome(n)`, for n from 1 to any N."""
    ns, p = any_indices(name), function(f"p_{name}")
    distribution = Outcomes(each(outcome, ns), each(p, ns))
    assume(lambda n: p(n) > 0, ns)
    assume(lambda: total(distribution.masses.values()) == 1)
    return distribution


class Joint(Outcomes):
    """P(x) P(y|x), with any number of inputs x and of labels `label(x, k)` at each."""

    def __init__(self, label):
        xs, ks = any_indices("input"), any_indices("label")
        p, q = function("p"), function("q")
        assume(lambda x: p(x) > 0 and total(each(lambda k: q(x, k), ks)) == 1, xs)
        assume(lambda x, k: q(x, k) > 0, xs, ks)

        def at(x):
            return Outcomes(each(lambda k: (x, label(x, k)), ks), each(lambda k: q(x, k), ks))

        vars(self).update(inputs=Table(xs, p), at=at)
        super().__init__(
            Joined(each(lambda x: at(x).masses.keys, xs)),
            Joined(each(lambda x: each(lambda k: p(x) * q(x, k), ks), xs)),
        )

    def given(self, f):
        x, y = self.inputs.keys.any_index(), Unknown()
        if f((x, y)) is not x:
            raise Unproved("the code conditions on something other than the input")
        return Table(self.inputs.keys, self.at)
