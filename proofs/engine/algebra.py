"""Identities, which sympy decides. Its symbols never enter a definition: one would take a single
side of every `==` and truth test."""

import operator
from functools import reduce

import sympy
import z3

from learnlaws.symbolic.paths import current_run
from proofs.engine.branches import term_of
from proofs.engine.facts import Unproved, establish, ledger
from proofs.engine.terms import memoised

_OPERATIONS = {
    z3.Z3_OP_ADD: sympy.Add,
    z3.Z3_OP_MUL: sympy.Mul,
    z3.Z3_OP_SUB: lambda *terms: reduce(operator.sub, terms),
    z3.Z3_OP_DIV: operator.truediv,
    z3.Z3_OP_UMINUS: operator.neg,
}


def as_sympy(number):
    """A number that a definition has returned. Each part that is no arithmetic becomes a symbol."""
    return _expression(term_of(number))


@memoised
def _expression(term):
    if z3.is_rational_value(term):
        return sympy.Rational(term.numerator_as_long(), term.denominator_as_long())
    if operation := _OPERATIONS.get(term.decl().kind()):
        return operation(*map(_expression, term.children()))
    return sympy.Dummy()


def _are_identical(left, right):
    return sympy.expand(sympy.numer(sympy.together(left - right))) == 0


def prove_equal(pairs):
    """Two numbers that are not identical may be equal on a branch such as that of λ = 0.
    z3 decides those."""
    others = [(a, b) for a, b in pairs if not _are_identical(as_sympy(a), as_sympy(b))]
    ledger.established += len(pairs) - len(others)
    if others and not any(map(z3.is_eq, current_run().conditions)):
        raise Unproved("sympy does not prove that the sides are identical")
    if others:
        establish(z3.And([term_of(a) == term_of(b) for a, b in others]), "that the sides are equal")


def identity(left, right):
    """Prove that two sympy expressions are equal, wherever both have a value."""
    if not _are_identical(left, right):
        raise Unproved(f"sympy does not prove that {left} = {right}")
    ledger.established += 1
