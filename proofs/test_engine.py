"""The engine refuses what is false, and what it cannot follow."""

import math
import operator
import pickle
from collections.abc import Hashable
from contextlib import suppress
from fractions import Fraction
from numbers import Rational
from operator import length_hint
from typing import SupportsFloat

import pytest

from learnlaws.exact.collections import listed, mapped, set_of
from learnlaws.exact.finite import (
    as_set,
    dot,
    each,
    each_pair,
    first,
    greatest,
    indices,
    least,
    repeated,
    size,
    some,
    table,
    those,
    total,
)
from proofs.engine.branches import every_branch, function, reals
from proofs.engine.distributions import Joint, any_distribution
from proofs.engine.facts import Unproved, scope
from proofs.engine.families import any_indices
from proofs.engine.rules import assume, at_least_its_term, define, equate, induction, lemma, prove

(a,), NS = reals("a"), any_indices("n")
XS = each(function("x"), NS)
SQUARES = each(lambda x: x * x, XS)
POSITIVE = those(lambda x: x > 0, XS)


def raises_at_one_value():
    if a == 7:
        raise ValueError("seven")


def equates_unlike_sums():
    equate(total(XS), total(SQUARES))
    prove(lambda: total(XS) == total(SQUARES))


def counts_on_a_fixed_total():
    whole = define("whole", lambda: total(XS))
    induction(lambda: total(XS) == whole + 0 * size(XS) and size(XS) <= 50)


def changes_what_a_term_reads():
    k = 2
    doubled = each(lambda x: k * x, XS)
    k = 1
    induction(lambda: total(doubled) == total(XS))


def assumes_in_a_lemma():
    with lemma():
        assume(lambda: a > 0)
        prove(lambda: a >= 0)


REFUSED = {
    "false at one value": lambda: prove(lambda: a * a > 0),
    "false on one branch": lambda: prove(lambda: abs(a) == a) if a < 1 else None,
    "an error at one value": raises_at_one_value,
    "a false base": lambda: induction(lambda: total(SQUARES) >= 1),
    "a false step": lambda: induction(lambda: total(XS) >= 0),
    "true up to 50 only": lambda: induction(lambda: size(XS) <= 50),
    "a fixed total as a partial one": counts_on_a_fixed_total,
    "two families at once": lambda: induction(lambda: size(XS) == size(any_indices("m"))),
    "unlike sums": equates_unlike_sums,
    "a negative term": lambda: at_least_its_term(total(XS), NS.any_index()),
    "the least as the greatest": lambda: prove(lambda: least(XS) == greatest(XS)),
    "the least of none": lambda: prove(lambda: least(POSITIVE) > 0),
    "some as all": lambda: prove(lambda: some(lambda x: x > 0, XS) == (least(XS) > 0)),
    "iterating": lambda: sum(XS),
    "slicing": lambda: XS[:50],
    "summing a set": lambda: total(as_set(XS)),
    "unequal lengths": lambda: each_pair(min, XS, POSITIVE),
    "another's positions": lambda: total(each(lambda n: POSITIVE[n], indices(XS))),
    "a float": lambda: a + 0.5,
    "equality with a float": lambda: prove(lambda: a != 0.5),
    "naming a float": lambda: define("half", lambda: 0.5),
    "a negative power": lambda: a**-1,
    "one position": lambda: size(those(lambda n: n != 0, indices(XS))),
    "the first position": lambda: size(those(bool, indices(XS))),
    "a hint of the length": lambda: length_hint(XS),
    "repeated keys": lambda: size(table(abs, repeated(NS, each(lambda _: 2, NS)))),
    "a changed variable": changes_what_a_term_reads,
    "an assumption in a lemma": assumes_in_a_lemma,
    "an assumption in a step": lambda: induction(
        lambda: total(XS) >= 0, using=lambda n, _: assume(lambda: XS[n] >= 0)
    ),
}


@pytest.mark.parametrize("steps", REFUSED.values(), ids=REFUSED)
def test_it_refuses(steps):
    with pytest.raises(Unproved):
        every_branch(steps)


def swallowing(operation):
    def steps():
        try:
            operation()
        except:  # noqa: E722
            return

    return steps


def by_pattern(items):
    match items:
        case [*_]:
            return True
    return False


ZERO = Fraction(0)
ON_A_NUMBER = """a in {0, 1}; {a: 1}; {0: 1}.get(a); hash(a); float(a); int(a); round(a)
    a // 1; a % 2
    2**a; 1 % a; divmod(a, 1); math.floor(a); math.sqrt(a); range(a); [0] * a; a.denominator
    hasattr(a, "numerator"); Fraction(a); pickle.dumps(a); a == 1j; a == object(); 1 / a; 0 / a
    a / a; str(a) == "0"; f"{a:.2f}"; f"k{a}"; "%s" % a; repr([a]); isinstance(a, Fraction)
    isinstance(a, Rational); a.__class__; type(a); list(map(type, [a])); id(a); a is a + 0
    a is ZERO; a is not (None if a else a); operator.is_(a, ZERO)"""
ON_A_COLLECTION = """XS == XS; as_set(XS) != as_set(XS); XS == []; [XS] == [SQUARES]
    XS < XS; bool(XS)
    hash(XS); XS + XS; [0] + XS; XS[0]; XS.count(0); reversed(XS); str(XS); type(XS); XS is SQUARES
    isinstance(XS, Hashable); isinstance(XS, SupportsFloat); by_pattern(XS); table(abs, XS) == {}
    operator.setitem(XS, 0, 1); first(NS) in {0, 1}; first(NS) + 1; first(NS) < first(NS)
    str(first(NS)); total(each(lambda x: 1 / x, XS))"""
UNMODELLED = [
    source.strip() for source in f"{ON_A_NUMBER};{ON_A_COLLECTION}".replace("\n", ";").split(";")
]
NAMES = {
    "math": math,
    "operator": operator,
    "pickle": pickle,
    "Hashable": Hashable,
    "Rational": Rational,
    "SupportsFloat": SupportsFloat,
}


@pytest.mark.parametrize("source", UNMODELLED)
def test_what_is_not_modelled_is_refused_even_if_the_code_swallows_that(source):
    operation = eval(f"lambda: {source}", globals() | NAMES)
    for steps in operation, swallowing(operation):
        with pytest.raises(Unproved) as refusal:
            every_branch(steps)
        assert refusal.value.__cause__ is None  # It is no error in the source above.


def catches_the_least_of_none():
    try:
        least(POSITIVE)
    except ValueError:
        return False
    return True


def suppresses_a_missing_key():
    with suppress(KeyError):
        return table(abs, XS)[a] == abs(a)
    return False


def keeps_a_branch_of_a_forgotten_assumption():
    with scope():
        assume(lambda: a > 0)
        abs(a)
    if not a >= 0:
        prove(lambda: False)


def assumes_of_all_what_holds_of_some():
    assume(lambda n: XS[n] > 0, POSITIVE)
    prove(lambda: least(XS) > 0)


def names_a_term_as_a_constant():
    named = total(each(lambda x: define("term", lambda: x), XS))
    induction(lambda: named >= 0 or named * named > 0)


def merges_without_adding():
    labels = any_distribution("label", function("y"))
    prove(lambda: size(labels.map(lambda _: 0).masses) == size(labels.masses))


def equal(left, right):
    def steps():
        sides = left(), right()
        equate(*sides)
        prove(lambda: sides[0] == sides[1])

    return steps


def copies_of_the_first():
    positions = indices(repeated(XS, each(lambda _: 2, XS)))
    return size(those(lambda n: n == first(positions), positions))


ONES, OTHERS = each(lambda _: 1, XS), each(function("x"), any_indices("m"))
FALSE_ON_NUMBERS = {
    "a set as the second of a pair": equal(lambda: dot(ONES, as_set(XS)), lambda: total(XS)),
    "a set that is read as one": equal(lambda: size(set_of(XS, "them")), lambda: size(XS)),
    "copies of a set": equal(lambda: size(repeated(as_set(XS), ONES)), lambda: size(XS)),
    "positions in a set": lambda: each(XS.__getitem__, indices(as_set(XS))),
    "the order of a set": equal(lambda: first(as_set(XS)), lambda: first(XS)),
    "filtered counts": lambda: repeated(XS, those(lambda k: k > 1, each(abs, XS))),
    "negative counts": lambda: repeated(XS, each(lambda _: -1, XS)),
    "a pair of two families": lambda: each_pair(min, XS, OTHERS),
    "a position before a filter": lambda: total(each(lambda n: POSITIVE[n], NS)),
    "positions on both sides of a filter": lambda: first(indices(POSITIVE)) == first(NS),
    "copies at one position": copies_of_the_first,
    "a mapping as a list": lambda: listed(table(abs, XS), "it"),
    "a list as a mapping": lambda: mapped(XS, "it"),
    "a caught error": lambda: prove(catches_the_least_of_none),
    "a suppressed error": lambda: prove(suppresses_a_missing_key),
    "a forgotten assumption": keeps_a_branch_of_a_forgotten_assumption,
    "an assumption on a filter": assumes_of_all_what_holds_of_some,
    "a name inside a sum": names_a_term_as_a_constant,
    "merged outcomes": merges_without_adding,
    "unequal distributions": lambda: Joint(function("y")) != any_distribution("d", function("y")),
    "a condition on the label": lambda: Joint(function("y")).given(lambda t: t[t[1] == 3]),
}


@pytest.mark.parametrize("steps", FALSE_ON_NUMBERS.values(), ids=FALSE_ON_NUMBERS)
def test_it_refuses_where_numbers_would_differ(steps):
    with pytest.raises(Unproved) as refusal:
        every_branch(steps)
    assert not isinstance(refusal.value.__cause__, TypeError | NameError | AttributeError)


@pytest.mark.parametrize(
    "claim",
    [
        lambda: a == 0 or a / a == 1,
        lambda: (a in (0, 1)) == (a * a == a),
        lambda: a is not None and a != "a" and not hasattr(a, "shape"),
        lambda: isinstance(XS, list) and isinstance(set_of(XS, "them"), frozenset),
        lambda: least(as_set(XS)) == least(XS),
        lambda: first(as_set(XS)) == first(as_set(XS)),
    ],
)
def test_it_proves_what_is_exact(claim):
    assert every_branch(lambda: prove(claim))


def test_an_assumption_ends_with_its_proof():
    every_branch(lambda: assume(lambda n: XS[n] > 0, NS) or prove(lambda: least(XS) > 0))
    with pytest.raises(Unproved):
        every_branch(lambda: prove(lambda: least(XS) > 0))
