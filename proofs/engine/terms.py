"""Σ and argmin as z3 terms. Each is an uninterpreted function that remembers what it stands for."""

from dataclasses import dataclass
from functools import wraps
from hashlib import sha256

import z3

z3.z3.Z3_DEBUG = False  # Its checks of Python types take most of the time.


def memoised(build):
    """`functools.cache` for z3's terms, which `==` does not compare. Building them is slow."""
    results = {}

    @wraps(build)
    def lookup(*arguments):
        key = tuple(a.ast.value if isinstance(a, z3.AstRef) else a for a in arguments)
        if key not in results:
            results[key] = build(*arguments), arguments  # Keeping a term keeps its address its own.
        return results[key][0]

    return lookup


@dataclass(frozen=True)
class Binder:
    """Over `index`, a Σ of `bodies` = (term,) or an argmin of (is an item, key, order)."""

    kind: str
    index: z3.ExprRef
    parameters: tuple
    bodies: tuple

    def at(self, application, index):
        """The bodies of one application of this function, at this index."""
        pairs = [(self.index, index), *zip(self.parameters, application.children(), strict=True)]
        return [z3.substitute(body, *pairs) for body in self.bodies]


_functions, _binders = {}, {}


@memoised
def bind(kind, index, *bodies):
    """The Σ or argmin over `index`. What does not mention the index becomes an argument, so the
    same formula is the same function wherever it is met."""
    arguments = {}

    def collect(term):
        if index.get_id() in subterms(term):
            for child in term.children():
                collect(child)
        elif not (z3.is_rational_value(term) or z3.is_true(term) or z3.is_false(term)):
            arguments[term.get_id()] = term

    for body in bodies:
        collect(body)
    given = list(arguments.values())
    bound = z3.Const("!bound", index.sort())
    parameters = tuple(z3.Const(f"!parameter{k}", term.sort()) for k, term in enumerate(given))
    pairs = [(index, bound), *zip(given, parameters, strict=True)]
    bodies = tuple(z3.substitute(body, *pairs) for body in bodies)
    key = kind, bound.get_id(), *(body.get_id() for body in bodies)
    if key not in _functions:
        result = z3.RealSort() if kind == "sum" else index.sort()
        # z3's search depends on names, so this one must not depend on earlier proofs.
        name = sha256(str([part.sexpr() for part in (bound.sort(), *bodies)]).encode()).hexdigest()
        function = z3.Function(f"!{kind}{name[:24]}", *(t.sort() for t in given), result)
        _functions[key] = function
        _binders[function.get_id()] = Binder(kind, bound, parameters, bodies)
    return _functions[key](*given)


def binder(term):
    return _binders.get(term.decl().get_id())


def is_a(kind, term):
    return (found := binder(term)) is not None and found.kind == kind


@memoised
def subterms(term):
    """The term and all its parts, by id."""
    found = {term.get_id(): term}
    for child in term.children():
        found |= subterms(child)
    return found


@memoised
def indices_in(term):
    """The parts of the term that are indices, by id."""
    found = {term.get_id(): term} if term.sort_kind() == z3.Z3_UNINTERPRETED_SORT else {}
    for child in term.children():
        found |= indices_in(child)
    return found


@memoised
def outermost(term):
    """Each Σ or argmin in the term that is no argument of another."""
    if binder(term):
        return {term.get_id(): term}
    return {key: found for child in term.children() for key, found in outermost(child).items()}
