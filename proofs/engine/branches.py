"""Unknown numbers. A comparison splits the run in two, and both branches are followed."""

import operator
from fractions import Fraction
from functools import cache
from numbers import Number

import z3

from proofs.engine.facts import (
    EFFORT,
    Unproved,
    facts,
    follows,
    is_impossible,
    scope,
    with_instances,
)
from proofs.engine.terms import memoised

_runs = []


@memoised
def _build(operation, *terms):
    return operation(*terms)


@memoised
def _simplified(condition):
    """Its truth value if it is constant, and the ids of its simplest form and of the opposite."""
    plain, opposite = (_build(z3.simplify, term) for term in (condition, z3.Not(condition)))
    constant = z3.is_true(plain) if z3.is_true(plain) or z3.is_false(plain) else None
    return constant, plain.get_id(), opposite.get_id()


def bound_index(sort):
    """The index of a Σ or an argmin. Those inside it have other names."""
    return Index(_build(z3.Const, f"index{len(_runs)}", sort))


class _Run:
    """One way through some code. `planned` is what its first open comparisons answer."""

    def __init__(self, planned, prunes):
        self.planned, self.prunes = planned, prunes
        self.answers, self.conditions, self.known, self.forks = [], [], {}, []

    def decide(self, condition):
        constant, key, opposite = _simplified(condition)
        if constant is not None:
            return constant
        if key not in self.known:
            answer = self._choose(condition)
            self.known |= {key: answer, opposite: not answer}
            self.answers.append(answer)
            self.conditions.append(condition if answer else _build(z3.Not, condition))
            facts.append(self.conditions[-1])
        return self.known[key]

    def _choose(self, condition):
        if len(self.answers) < len(self.planned):
            return self.planned[len(self.answers)]
        if self.prunes:
            known = with_instances([condition, *facts])[1:]
            for answer, other in (True, z3.Not(condition)), (False, condition):
                if is_impossible([other, *known], EFFORT // 20):
                    return answer
        self.forks.append([*self.answers, False])
        return True


def every_branch(code, prunes=True):
    """(condition, result) for each way through the code. One that raises must be impossible."""
    plans, found = [[]], []
    while plans:
        _runs.append(run := _Run(plans.pop(), prunes))
        with scope():
            try:
                result = code()
                found.append((_build(z3.And, *run.conditions), result))
            except ValueError as error:
                if not follows(z3.BoolVal(False)):
                    raise Unproved(f"the code can raise: {error}") from error
            finally:
                _runs.pop()
        plans += run.forks
    return found


def formula(test):
    """The condition under which `test()` is true."""
    return _build(z3.Or, *(when for when, so in every_branch(lambda: bool(test()), False) if so))


def merged(code):
    """The number that `code()` returns, as one term for all its branches."""
    *others, (_, result) = every_branch(lambda: term_of(code()), False)
    for when, other in others:
        result = result if other.eq(result) else _build(z3.If, when, other, result)
    return result


def run_once(code, *families):
    """The same function of indices. It runs now, and not again on each branch of each claim."""
    anywhere = [family.any_index() for family in families]
    term = merged(lambda: code(*anywhere))

    def call(*indices):
        pairs = [(i.term, j.term) for i, j in zip(anywhere, indices, strict=True)]
        return Real(z3.substitute(term, *pairs))

    return call


def term_of(number):
    if isinstance(number, Real):
        return number.term
    if not isinstance(number, int | Fraction):
        raise Unproved(f"{number!r} is not an exact number")
    return _constant(Fraction(number))


@cache
def _constant(fraction):
    return z3.RealVal(str(fraction))


def _arithmetic(operation):
    def forward(self, other):
        return Real(_build(operation, self.term, term_of(other)))

    return forward, lambda self, other: Real(_build(operation, term_of(other), self.term))


def _comparison(operation):
    return lambda self, other: _runs[-1].decide(_build(operation, self.term, term_of(other)))


class Real:
    """Any real number."""

    free_symbols = True

    def __init__(self, term):
        self.term = term

    __add__, __radd__ = _arithmetic(operator.add)
    __sub__, __rsub__ = _arithmetic(operator.sub)
    __mul__, __rmul__ = _arithmetic(operator.mul)
    __truediv__, __rtruediv__ = _arithmetic(operator.truediv)
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)

    def __eq__(self, other):
        is_number = isinstance(other, Real | Number)
        return is_number and _runs[-1].decide(_build(operator.eq, self.term, term_of(other)))

    def __hash__(self):
        return 0  # so that a dict or a set has to compare its keys

    def __bool__(self):
        return self != 0

    def __neg__(self):
        return Real(-self.term)

    def __abs__(self):
        return self if self >= 0 else -self

    def __pow__(self, exponent):
        if type(exponent) is not int or exponent < 1:
            raise Unproved(f"the code takes the power {exponent!r}")
        return Real(z3.Product([self.term] * exponent))

    def __repr__(self):
        return "an unknown"


class Index:
    """Any position in a collection of unknown size: in the one counted by `among`, if given."""

    def __init__(self, term, among=None):
        self.term, self.among = term, among

    def __eq__(self, other):
        if not isinstance(other, Index):
            raise Unproved(f"the code singles out the position {other!r}")
        return _runs[-1].decide(_build(operator.eq, self.term, other.term))

    def __bool__(self):
        return self != 0

    __hash__, __repr__ = Real.__hash__, Real.__repr__


def reals(names):
    return [Real(z3.Real(name)) for name in names.split()]


def function(name):
    """Any real function of numbers and indices."""

    def call(*arguments):
        terms = [a.term if isinstance(a, Index) else term_of(a) for a in arguments]
        return Real(_applied(name, *terms))

    return call


@memoised
def _applied(name, *terms):
    return z3.Function(name, *(term.sort() for term in terms), z3.RealSort())(*terms)
