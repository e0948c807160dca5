"""A proof fails if it shows nothing, or if a fault is planted where a symbol would not see it."""

import pytest
import sympy

from learnlaws.definitions import weights
from learnlaws.definitions.surrogates import flip_likelihood
from learnlaws.definitions.targets import flip_noise
from learnlaws.definitions.weights import error_per_example, error_per_weight
from learnlaws.exact.finite import each, least, total
from learnlaws.laws.law import Sides
from proofs import surrogates, targets, test_proofs
from proofs.engine.branches import function, reals
from proofs.engine.facts import Unproved, scope
from proofs.engine.families import any_indices
from proofs.engine.rules import assume, induction, prove
from proofs.engine.trusted import may_tell_unknowns_from_numbers
from proofs.harness import Proof

(a,), NS = reals("a"), any_indices("n")
XS = each(function("x"), NS)


def check(argument):
    Proof("any.law", lambda _: argument(), None, ()).check(None)


def of_a_number():
    assume(lambda: a > 0)
    assume(lambda: a < 0)
    prove(lambda: a == 7)


def of_every_row():
    assume(lambda n: XS[n] > 0, NS)
    assume(lambda n: XS[n] < 0, NS)
    with scope():
        prove(lambda: least(XS) == 7)


def of_a_sum():
    assume(lambda n: XS[n] > 0, NS)
    assume(lambda: total(XS) < 0)
    induction(lambda: total(XS) >= 0)


def in_one_case_of_two():
    assume(lambda: a > 0)
    for limit in 1, 0:
        with scope():
            assume(lambda limit=limit: a < limit)
            prove(lambda: a < 1)


def on_each_branch():
    is_positive = a > 0
    assume(lambda: (a > 0) != is_positive)
    prove(lambda: a == 7)


@pytest.mark.parametrize(
    "argument", [of_a_number, of_every_row, of_a_sum, in_one_case_of_two, on_each_branch]
)
def test_contradictory_assumptions_prove_nothing(argument):
    with pytest.raises(Unproved, match="contradict"):
        check(argument)


def test_an_assumption_may_rule_out_a_branch():
    def argument():
        size = abs(a)
        assume(lambda: a > 1)
        prove(lambda: size > 1)

    check(argument)


EMPTY = {
    "no step": lambda: None,
    "an assumption": lambda: assume(lambda: a > 0),
    "a claim that is only returned": lambda: Sides(a, a + 1),
    "a claim on one branch": lambda: prove(lambda: a > 0) if a > 1 else None,
    "no sides": lambda: (Sides(a, a) for _ in ()),
    "empty sides": lambda: (Sides((), ()) for _ in "1"),
}


@pytest.mark.parametrize("argument", EMPTY.values(), ids=EMPTY)
def test_a_proof_must_establish_something(argument):
    with pytest.raises(Unproved, match="establishes nothing"):
        check(argument)


def yielding(sides):
    return lambda: (sides() for _ in "1")


symbol = sympy.Symbol("symbol")
FALSE = {
    "a truth test": lambda: Sides(a or 1, a),
    "an equality": lambda: Sides(0 if a == 3 else a, a),
    "a division by zero": lambda: Sides(a / a, 1),
    "a sympy symbol": lambda: Sides(symbol or 1, symbol),
    "a longer side": lambda: Sides((a, a), (a,)),
    "an inequality": lambda: Sides(a, a, "<="),
}


@pytest.mark.parametrize("sides", FALSE.values(), ids=FALSE)
def test_an_identity_must_hold_on_every_branch(sides):
    with pytest.raises(Unproved):
        check(yielding(sides))


def test_a_shortcut_that_is_right_is_proved():
    check(yielding(lambda: Sides(0 if a == 1 else (a - 1) * (a + 1), a**2 - 1)))


def never_keeping_none(f, keep):
    return flip_noise(f, keep=keep or 1)


@pytest.mark.parametrize(
    ("proof", "planted"),
    [
        (targets.flip, never_keeping_none),
        (targets.flip_half, never_keeping_none),
        (
            surrogates.the_likelihood_counts_mistakes,
            lambda h, sample, keep: flip_likelihood(h, sample, keep=keep or 1),
        ),
    ],
)
def test_a_fault_at_one_value_stops_a_proof_for_every_value(proof, planted):
    with pytest.raises(Unproved, match="does not prove"):
        proof.check(planted, is_watched=False)


def with_a_shortcut(error, h, sample, weights):
    if total(each(lambda w: w not in {0, 1}, weights)) == 0:
        return error_per_example(error, h, sample, weights)
    return error_per_weight(error, h, sample, weights)


def test_a_shortcut_behind_a_set_stops_every_proof_about_the_weighted_error():
    proofs = [proof for proof in test_proofs.PROOFS if proof.about is error_per_weight]
    proofs = [proof for proof in proofs if proof.law != "weights.unit"]  # Its weights are known.
    assert proofs
    for proof in proofs:
        with pytest.raises(Unproved, match="hashes"):
            proof.check(with_a_shortcut)


def test_the_proofs_are_watched_once_a_definition_tests_identity(monkeypatch):
    monkeypatch.setattr(weights, "planted", lambda w, v: w is v, raising=False)
    assert may_tell_unknowns_from_numbers("learnlaws.definitions.weights")
    monkeypatch.undo()
    assert not may_tell_unknowns_from_numbers("learnlaws.definitions.weights")
