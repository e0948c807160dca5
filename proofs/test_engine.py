"""The engine refuses what is false, and what it cannot follow."""

from operator import length_hint

import pytest

from learnlaws.exact.finite import (
    as_set,
    each,
    each_pair,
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
from proofs.engine.facts import Unproved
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


def test_it_follows_every_order_of_three_numbers():
    xs = reals("x y z")
    orders = every_branch(lambda: tuple(sorted(range(3), key=xs.__getitem__)))
    assert len({order for _, order in orders}) == 6


def test_an_assumption_ends_with_its_proof():
    every_branch(lambda: assume(lambda n: XS[n] > 0, NS) or prove(lambda: least(XS) > 0))
    with pytest.raises(Unproved):
        every_branch(lambda: prove(lambda: least(XS) > 0))
