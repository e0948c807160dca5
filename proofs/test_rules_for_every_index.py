"""The rules that generalise over indices, cite such facts, and single out a term of a sum."""

import pytest

from learnlaws.exact.finite import each, least, total
from proofs.engine.branches import every_branch, function, run_once
from proofs.engine.facts import Unproved, scope
from proofs.engine.families import any_indices
from proofs.engine.rules import assume, citing, define, for_every, only_term, prove

NS, x = any_indices("n"), function("x")


def generalises_one_index():
    one = NS.any_index()
    assume(lambda: x(one) > 0)
    for_every(lambda n: x(n) > 0, NS)


def cites_what_is_forgotten():
    with scope():
        positive = assume(lambda n: x(n) > 0, NS)
    with citing(positive):
        prove(lambda: least(each(x, NS)) > 0)


def uses_what_it_does_not_cite():
    assume(lambda n: x(n) > 0, NS)
    with citing():
        prove(lambda: least(each(x, NS)) > 0)


REFUSED = {
    "true at one index": generalises_one_index,
    "true where two indices are equal": lambda: for_every(lambda n, m: x(n) == x(m), NS, NS),
    "true on one branch": lambda: for_every(lambda n: x(n) > 0, NS, using=lambda n: x(n) > 0),
    "an assumption in the steps": lambda: for_every(
        lambda n: x(n) > 0, NS, using=lambda n: assume(lambda: x(n) > 0)
    ),
    "a forgotten fact": cites_what_is_forgotten,
    "a fact that is not cited": uses_what_it_does_not_cite,
    "one branch of code that is run once": lambda: for_every(
        lambda n: run_once(lambda m: abs(x(m)), NS)(n) == x(n), NS
    ),
    "one term of many": lambda: only_term(total(each(x, NS)), NS.any_index()),
}


@pytest.mark.parametrize("steps", REFUSED.values(), ids=REFUSED)
def test_it_refuses(steps):
    with pytest.raises(Unproved):
        every_branch(steps)


def test_a_claim_for_every_index_outlasts_the_citation_that_proved_it():
    def steps():
        large, small = assume(lambda n: x(n) > 1, NS), assume(lambda n: x(n) < 3, NS)
        with citing(large):
            positive = for_every(lambda n: x(n) > 0, NS)
        with citing(positive, small):
            prove(lambda: 0 < least(each(x, NS)) < 3)

    assert every_branch(steps)


def test_code_that_is_run_once_has_its_value_at_any_indices():
    def gap(n, m):
        return least(each(lambda k: abs(x(k) - x(n)), NS)) + x(m)

    def steps():
        once = run_once(gap, NS, NS)
        for_every(lambda n, m: once(m, n) == gap(m, n), NS, NS)

    assert every_branch(steps)


def test_a_definition_can_be_cited():
    def steps():
        size = define("size", lambda n: abs(x(n)), NS)
        with citing(size.definition):
            for_every(lambda n: size(n) >= 0, NS)

    assert every_branch(steps)


def test_a_sum_of_one_term_is_that_term_and_no_other():
    def steps(times):
        one = NS.any_index()
        whole = total(each(lambda n: x(n) if n == one else 0, NS))
        only_term(whole, one)
        prove(lambda: whole == times * x(one))

    assert every_branch(lambda: steps(1))
    with pytest.raises(Unproved):
        every_branch(lambda: steps(2))
