"""Small generated programs, and the value of the engine's terms at given numbers."""

import operator
import re
from fractions import Fraction
from functools import reduce
from math import prod

import z3
from hypothesis import strategies as st

from learnlaws.exact import collections, finite
from proofs.engine.terms import binder, memoised

# The forms of each kind of expression. <num> is a hole; <num t> may use the variable t, and so on.
ON_NUMBERS = {
    "num": """a; b; a; b; 0; 1; 2; HALF; (<num> + <num>); (<num> - <num>); (<num> * <num>); -<num>
        (<num> / (ONE * <num>)); (<num>)**2; abs(<num>); min(<num>, <num>); max(<num>, <num>)
        sorted([<num>, <num>, <num>])[1]; (<num> if <bool> else <num>); (<num> or <num>)
        (<num> and <num>); (<bool> + <bool>); [<num>, <num>].count(<num>)
        attempt(lambda: <num>, <num>); attempt(lambda: <odd>, <num>)""",
    "odd": """{0: <num>, 1: <num>}.get(<num>, 2); len({<num>, 1, 2}); {<num>: 1}[1]; int(<num>)
        round(<num>); (<num> // 1); (<num> % 2); len(str(<num>)); (ONE * <num>).denominator
        (ONE / <num>); (<num> in {1, 2}); isinstance(a, Fraction); (type(b) == Fraction)
        (a is b); (f"{a}" == f"{b}")""",
    "bool": """(a < b); (a == 1); (<num> < <num>); (<num> <= <num>); (<num> == <num>); (not <num>)
        (<num> != <num>); (<num> >= <num> > <num>); (<bool> and <bool>); (<bool> or <bool>)
        (<num> in (<num>, <num>)); ((<num>, <num>) < (<num>, <num>)); bool(<odd>)""",
}
ON_COLLECTIONS = {
    "num": """a; 0; 1; 2; total(<list>); size(<list>); total(<list>); size(<list>); first(<list>)
        least(<list>); greatest(<list>); dot(<list>, <list>); argmin(lambda t: <term t>, <list>)
        size(<positions>); <list>[first(<positions>)]; <table>.get(<num>, 2); <table>[<num>]
        (<num> + <num>); (<num> / (ONE * <num>)); (<num> if <bool> else <num>)
        attempt(lambda: <num>, 7)""",
    "term": "a; 1; -1; 2; <bool>; <num>; (<term> * <term>); (<term> - <term>); abs(<term>)",
    "bool": """(a > 0); (<term> > <term>); (<term> == <term>); some(lambda t: <test t>, <list>)
        (<num> in <list>); (<list> == <list>); (<list> != <list>); isinstance(<list>, list)
        (first(<positions>) in <positions>); (first(<positions>) == first(<positions>))""",
    "test": "(a > 0); (<term> > 0); (<term> == 1); <bool>",
    "list": """xs; ys; xs; ys; zs; as_set(<list>); as_set(xs); as_tuple(<list>); <table>
        each(lambda t: <term t>, <list>); those(lambda t: <test t>, <list>); <table>.values()
        each_pair(lambda t, u: <term t> - u, <list>, <list>); prepended(<num>, <list>)
        repeated(<list>, <counts>); each(lambda n: <list>[n], <positions>); listed(<list>, '')
        set_of(<list>, ''); in_order(<list>, ''); numbers_in(<list>, ''); members(<list>, '')""",
    "counts": """each(lambda _: 2, xs); each(lambda t: (t > 0) + 1, <list>); each(lambda _: -1, ys)
        each(lambda t: 2, those(lambda t: t > 0, xs))""",
    "positions": """ns; indices(<list>); indices(those(lambda t: t > 0, xs)); as_set(<positions>)
        those(lambda n: <list>[n] > 0, <positions>); repeated(<positions>, <counts>)
        those(lambda n: n == first(<positions>), <positions>); table(lambda n: 1, <positions>)""",
    "table": """table(abs, xs); table(lambda t: <term t>, <list>); mapped(<table>, '')
        numbers_by_key(<table>, '')""",
}
_HOLE = re.compile(r"<([a-z]+)( t)?>")


@st.composite
def expressions(draw, grammar, kind, depth=3, has_t=False):
    forms = [form.strip() for form in re.split("[;\n]", grammar[kind])]
    if has_t and kind in ("term", "test"):
        forms = (["t"] * 6 if kind == "term" else ["(t > 0)"] * 3) + forms
    if depth <= 0:
        forms = [form for form in forms if not _HOLE.search(form)] or forms

    def filled(hole):
        return draw(expressions(grammar, hole[1], depth - 1, has_t or bool(hole[2])))

    return _HOLE.sub(filled, draw(st.sampled_from(forms)))


def attempt(code, otherwise):
    try:
        return code()
    except Exception:
        return otherwise


_NAMES = vars(collections) | vars(finite) | {"ONE": Fraction(1), "HALF": Fraction(1, 2)}


def compiled(source, values):
    """The expression as a function of no arguments, in a module that the engine does not trust."""
    return eval(f"lambda: {source}", _NAMES | values | {"attempt": attempt, "__name__": "program"})


class UnspecifiedOrder(Exception):
    """The term's value depends on the order of a set."""


def value_of(term, values):
    """`values` has a number for each constant, and a list for each function and for each sort."""
    return _evaluator(term)(values)


_OPERATIONS = {
    z3.Z3_OP_ADD: lambda *terms: sum(terms),
    z3.Z3_OP_MUL: lambda *terms: prod(terms),
    z3.Z3_OP_SUB: lambda *terms: reduce(operator.sub, terms),
    z3.Z3_OP_DIV: lambda top, bottom: top / bottom if bottom else Fraction(12345),  # any value
    z3.Z3_OP_UMINUS: operator.neg,
    z3.Z3_OP_LT: operator.lt,
    z3.Z3_OP_LE: operator.le,
    z3.Z3_OP_GT: operator.gt,
    z3.Z3_OP_GE: operator.ge,
    z3.Z3_OP_EQ: operator.eq,
    z3.Z3_OP_NOT: operator.not_,
    z3.Z3_OP_AND: lambda *terms: all(terms),
    z3.Z3_OP_OR: lambda *terms: any(terms),
    z3.Z3_OP_ITE: lambda test, then, otherwise: then if test else otherwise,
    z3.Z3_OP_TRUE: lambda: True,
    z3.Z3_OP_FALSE: lambda: False,
}


@memoised
def _evaluator(term):
    if z3.is_rational_value(term):
        constant = term.as_fraction()
        return lambda values: constant
    parts, name = list(map(_evaluator, term.children())), term.decl().name()
    if found := binder(term):
        return lambda values: _bound(found, [part(values) for part in parts], values)
    if operation := _OPERATIONS.get(term.decl().kind()):
        return lambda values: operation(*(part(values) for part in parts))
    if not parts:
        return lambda values: values[name]
    return lambda values: 0 if name.startswith("!") else values[name][parts[0](values)]


def _bound(found, arguments, values):
    values = values | {p.decl().name(): a for p, a in zip(found.parameters, arguments, strict=True)}
    rows = {
        n: [value_of(body, values | {"!bound": n}) for body in found.bodies[:2]]
        for n in values[found.index.sort().name()]
    }
    if found.kind == "sum":
        return sum(term for (term,) in rows.values())
    keys = {n: key for n, (is_item, key) in rows.items() if is_item}
    best = [n for n, key in keys.items() if key == min(keys.values())]
    if len(best) > 1 and not z3.is_rational_value(found.bodies[2]):
        raise UnspecifiedOrder
    return best[0] if best else 0
