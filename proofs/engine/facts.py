"""What is known at a point of a proof, and what z3 can conclude from it."""

import sys
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import product
from traceback import walk_stack

import z3

from learnlaws.symbolic.paths import Unproved, current_run, running
from learnlaws.symbolic.solver import EFFORT, solve
from proofs.engine.terms import binder, indices_in, is_a, memoised

facts = []
universals = []  # (indices, formula): the formula holds at all values of those indices


@dataclass
class Ledger:
    """What a proof has assumed and established. An assumption is known by where it is made."""

    names: int = 0  # fresh names that are in use
    established: int = 0  # claims, on this path
    made: list = field(default_factory=list)  # assumptions, on this path
    in_force: list = field(default_factory=list)
    is_consistent: dict = field(default_factory=dict)  # for each assumption, on some path


ledger = Ledger()


def fresh(sort, prefix=""):
    """A new constant. Unlike z3's own, it is the same when the code is run again."""
    if not running():
        return z3.FreshConst(sort)
    ledger.names += 1
    return z3.Const(f"{prefix}!{ledger.names}", sort)


def note_assumption():
    place = tuple((id(frame.f_code), line) for frame, line in walk_stack(sys._getframe(1)))
    ledger.in_force.append((place, ledger.made.count(place)))
    ledger.is_consistent.setdefault(ledger.in_force[-1], False)
    ledger.made.append(place)


@contextmanager
def scope():
    """What is assumed or proved inside is forgotten outside, and so is each branch that it took."""
    run = current_run()
    sizes, known = (len(facts), len(universals), len(ledger.in_force)), dict(run.known)
    try:
        yield
        assumed = ledger.in_force[sizes[2] :]
        if not all(map(ledger.is_consistent.get, assumed)) and not _are_inconsistent():
            ledger.is_consistent |= dict.fromkeys(assumed, True)
    finally:
        del facts[sizes[0] :], universals[sizes[1] :], ledger.in_force[sizes[2] :]
        run.known = known


def _are_inconsistent():
    """Whether z3 soon finds a contradiction, at the indices that are named and at one more."""
    sorts = {index.sort().name(): index.sort() for indices, _ in universals for index in indices}
    named = [(index := z3.Const("!any", sort)) == index for sort in sorts.values()]
    return is_impossible(with_instances(with_instances([*named, *facts])), EFFORT // 10)


def is_contradictory():
    return follows(z3.BoolVal(False))


def establish(claim, what):
    if not follows(claim):
        raise Unproved(f"z3 does not prove {what}")
    facts.append(claim)
    ledger.established += 1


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
    return is_impossible(formulas, 3 * EFFORT)  # What a step takes varies with the order of terms.


def is_impossible(formulas, effort):
    return solve(formulas, effort).is_impossible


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
    is_item, least, _ = binder(best).at(best, best)
    other_is_item, value, _ = binder(best).at(best, other)
    return z3.Implies(other_is_item, z3.And(is_item, least <= value))
