"""The steps of a proof. A claim is a function of no arguments, written as plain Python."""

from contextlib import contextmanager
from itertools import combinations, permutations

import z3

from learnlaws.exact.finite import each, total
from proofs.engine.branches import (
    Index,
    Real,
    every_branch,
    formula,
    function,
    is_in_a_term,
    merged,
    term_of,
)
from proofs.engine.facts import (
    Unproved,
    establish,
    facts,
    follows,
    fresh,
    note_assumption,
    scope,
    universals,
)
from proofs.engine.terms import binder, is_a, outermost

_lemmas = []


def assume(claim, *families):
    """Take the claim as given, at every index of these families."""
    if _lemmas:
        raise Unproved("a lemma or a step assumes something that its conclusion would not state")
    note_assumption()
    return _give(lambda *indices: formula(lambda: claim(*indices)), families)


def define(name, value, *families):
    """A new name for a number, or for a function of indices. An induction leaves it as it is."""
    named = function(str(fresh(z3.RealSort(), name)))
    named.definition = _give(  # for `citing`
        lambda *indices: named(*indices).term == merged(lambda: value(*indices)), families
    )
    return named if families else named()


def _give(fact, families):
    if is_in_a_term():
        raise Unproved("a step of the proof is taken inside a claim or a term")
    indices = [family.any_index() for family in families]
    if indices:
        with scope():
            members = [f.has(i) for f, i in zip(families, indices, strict=True) if not f.is_whole]
            facts.extend(members)
            stated = fact(*indices)
        stated = z3.Implies(z3.And(members), stated) if members else stated
        universals.append(([index.term for index in indices], stated))
        return universals[-1]
    facts.append(fact())
    return None


@contextmanager
def _without_assumptions():
    _lemmas.append(True)
    try:
        yield
    finally:
        _lemmas.pop()


def prove(claim):
    establish(formula(claim), "the claim")


def for_every(claim, *families, using=None):
    """Prove the claim at any indices of these families, and remember it at all of them.

    `using(*indices)` takes the steps that lead to it.
    """

    def at(*indices):
        stated = formula(lambda: claim(*indices))

        def steps():
            if using:
                using(*indices)
            establish(stated, "the claim")

        with _without_assumptions():
            every_branch(steps)
        return stated

    return _give(at, families)


@contextmanager
def citing(*cited):
    """Of what `assume` and `for_every` have given at all indices, the steps inside use only these.

    z3 is quicker with fewer premises.
    """
    known = list(universals)
    if not {id(fact) for fact in cited} <= {id(fact) for fact in known}:
        raise Unproved("the proof cites something that is not known here")
    universals[:] = cited
    try:
        yield
    finally:
        universals[: len(cited)] = known


@contextmanager
def lemma():
    """Of the steps inside, only the last claim is remembered."""
    with scope(), _without_assumptions():
        yield
        conclusion = facts[-1]
    facts.append(conclusion)


def induction(claim, *, using=None, depth=1, keeping=()):
    """Prove a claim about sums over one family, by induction on the number of their terms.

    Base: it holds when each sum is empty. Step: it still holds when each gains its next term.
    `using(index, terms)` proves what the step needs to know about those terms. With `depth=2`,
    that is the same claim about the terms, by induction on the sums inside them. A sum of the
    same formula as one in `keeping` counts as a constant.
    """
    kept = {term.decl().get_id() for value in keeping for term in _sums(value.term)}
    _induction(formula(claim), using, depth, kept)


def _induction(claim, using, depth, kept):
    sums = [term for term in _sums(claim) if term.decl().get_id() not in kept]
    if len({binder(term).index.sort().name() for term in sums}) != 1:
        raise Unproved("the claim is not about sums over one family")

    def about(values):
        others = {key: (term, term) for key, term in outermost(claim).items()}
        others |= {term.get_id(): (term, v) for term, v in zip(sums, values, strict=True)}
        return z3.substitute(claim, *others.values())

    def step():
        index = fresh(binder(sums[0]).index.sort())
        terms = [binder(term).at(term, index)[0] for term in sums]
        if using:
            using(Index(index), [Real(term) for term in terms])
        if depth > 1:
            _induction(about(terms), None, depth - 1, kept)
        so_far = [fresh(z3.RealSort()) for _ in sums]
        longer = [a + b for a, b in zip(so_far, terms, strict=True)]
        establish(z3.Implies(about(so_far), about(longer)), "the step")

    with scope():
        establish(about([z3.RealVal(0)] * len(sums)), "the base")
    with _without_assumptions():
        every_branch(step)
    facts.append(claim)


def equate(*values, factor=None):
    """Among the sums in these numbers, find each that is `factor` times another, term by term."""
    sums = {term.get_id(): term for value in values for term in _sums(term_of(value))}
    times = term_of(1 if factor is None else factor)
    for a, b in (combinations if factor is None else permutations)(sums.values(), 2):
        if binder(a).index.sort() == binder(b).index.sort():
            index = fresh(binder(a).index.sort())
            (a_term,), (b_term,) = binder(a).at(a, index), binder(b).at(b, index)
            if follows(a_term == times * b_term, rounds=0):
                facts.append(a == times * b)


def at_least_its_term(value, index):
    """On trust: a sum of terms, none negative, is at least any one of them."""
    (whole,) = _sums(value.term)
    (any_term,) = binder(whole).at(whole, fresh(index.term.sort()))
    with scope():
        establish(any_term >= 0, "that no term is negative")
    facts.append(whole >= binder(whole).at(whole, index.term)[0])


def only_term(value, index):
    """On trust: a sum whose other terms are all 0 is its term at this index."""
    (whole,) = _sums(value.term)
    other = fresh(index.term.sort())
    with scope():
        is_zero = binder(whole).at(whole, other)[0] == 0
        establish(z3.Or(other == index.term, is_zero), "that the other terms are 0")
    facts.append(whole == binder(whole).at(whole, index.term)[0])


def exchange(term, first, second):
    """On trust: Σ_i Σ_j term(i, j) = Σ_j Σ_i term(i, j). Both are returned."""
    by_first = total(each(lambda i: total(each(lambda j: term(i, j), second)), first))
    by_second = total(each(lambda j: total(each(lambda i: term(i, j), first)), second))
    facts.append(by_first.term == by_second.term)
    return by_first, by_second


def _sums(term):
    return [found for found in outermost(term).values() if is_a("sum", found)]
