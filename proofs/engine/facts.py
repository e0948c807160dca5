"""What is known at a point of a proof, and what z3 can conclude from it."""

from contextlib import contextmanager
from itertools import product

import z3

from proofs.engine.terms import binder, indices_in, is_a, memoised

EFFORT = 2_000_000  # z3's own count of its work: unlike a time, it is the same on every machine.
MAX_MILLISECONDS = 20_000  # for the few of its methods that do not keep that count

facts = []
universals = []  # (indices, formula): the formula holds at all values of those indices


class Unproved(AssertionError):
    """z3 found a counterexample, or gave up."""


@contextmanager
def scope():
    """What is assumed or proved inside is forgotten outside."""
    sizes = len(facts), len(universals)
    try:
        yield
    finally:
        del facts[sizes[0] :], universals[sizes[1] :]


def follows(claim, rounds=2):
    """Whether z3 refutes the opposite. Giving up counts as no.

    Fewer premises are quicker, so they are added in turn: the facts, then rounds of instances.
    """
    formulas = [z3.Not(claim), *facts]
    if is_impossible(formulas[:1], EFFORT // 100):
        return True
    for _ in range(rounds):
        if is_impossible(formulas, EFFORT // 10):
            return True
        formulas = with_instances(formulas)
    return is_impossible(formulas, EFFORT)


def is_impossible(formulas, effort):
    """z3's general method is quick on linear facts. Its method for polynomials has the rest."""
    general = z3.SimpleSolver()
    general.set("arith.solver", 2, "arith.nl", False)  # the simplex method, and nothing more
    if (answer := _check(general, formulas, effort)) != z3.unknown:
        return answer == z3.unsat
    context = z3.Context()  # a fresh one, so that earlier proofs do not change its choices
    polynomial = z3.Then("simplify", "ackermannize_bv", "qfnra-nlsat", ctx=context).solver()
    return _check(polynomial, [z3.And(formulas).translate(context)], effort) == z3.unsat


def _check(solver, formulas, effort):
    solver.set(rlimit=effort, timeout=MAX_MILLISECONDS)
    for formula in formulas:
        z3.Z3_solver_assert(solver.ctx.ref(), solver.solver, formula.as_ast())  # `add` is slow.
    return solver.check()


def with_instances(formulas):
    """Add each universal fact, and what each argmin means, at every index that is named."""
    named = {key: i for formula in formulas for key, i in indices_in(formula).items()}.values()
    by_sort = {}
    for index in named:
        by_sort.setdefault(index.sort().name(), []).append(index)
    found = list(formulas)
    for indices, formula in universals:
        for values in product(*(by_sort.get(index.sort().name(), ()) for index in indices)):
            found.append(_instance(formula, *indices, *values))
    for best in (index for index in named if is_a("argmin", index)):
        found += [_no_worse(best, other) for other in by_sort[best.sort().name()]]
    return found


@memoised
def _instance(formula, *indices_then_values):
    half = len(indices_then_values) // 2
    indices, values = indices_then_values[:half], indices_then_values[half:]
    return z3.substitute(formula, *zip(indices, values, strict=True))


@memoised
def _no_worse(best, other):
    """If `other` is an item then so is the argmin `best`, and its key is no greater."""
    (is_item, least), (other_is_item, value) = (binder(best).at(best, i) for i in (best, other))
    return z3.Implies(other_is_item, z3.And(is_item, least <= value))
