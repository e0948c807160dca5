"""Running a function that writes a `Distribution` as a dict, for any number of outcomes.

Python's dict comprehension iterates and hashes, which unknowns refuse. So the function's own source
is compiled again, with each such dict as the collection of its entries.
"""

import ast
from functools import partial
from inspect import getsource
from textwrap import dedent

import z3

from learnlaws.exact.finite import each, total
from proofs.engine.branches import Index, reals
from proofs.engine.distributions import of_entries
from proofs.engine.families import Joined
from proofs.engine.rules import prove


def with_any_size(function, evaluate=lambda mass: mass):
    """The same function, where `Distribution({...})` takes collections of unknown size.

    `evaluate` is given the sum of the masses, and returns a simpler number that it proves equal.
    """
    tree = _DictsAsEntries().visit(ast.parse(dedent(getsource(function))))
    names = function.__globals__ | {
        "_distribution": partial(_distribution, evaluate),
        "_for_each": _for_each,
    }
    exec(compile(ast.unparse(tree), function.__code__.co_filename, "exec"), names)
    return names[function.__name__]


class _DictsAsEntries(ast.NodeTransformer):
    def visit_Call(self, node):
        match self.generic_visit(node):
            case ast.Call(ast.Name("Distribution"), [ast.Dict([ast.expr() as key], [value])], []):
                loops = []
            case ast.Call(ast.Name("Distribution"), [ast.DictComp(key, value, loops)], []):
                pass
            case _:
                return node
        source = f"[({ast.unparse(key)}, {ast.unparse(value)})]"
        for loop in reversed(loops):
            tests = "".join(f" if ({ast.unparse(test)})" for test in loop.ifs)
            body = f"[{source} for {ast.unparse(loop.target)} in [_item]{tests}]"
            source = f"_for_each(lambda _item: {body}, {ast.unparse(loop.iter)})"
        return ast.parse(f"_distribution({source})", mode="eval").body


def _for_each(body, items):
    return Joined(each(lambda item: Joined(body(item)), items))


def _distribution(evaluate, written):
    entries = Joined([written])
    mass = given = total(each(lambda entry: entry[1], entries))
    if isinstance(written, Joined):
        mass = evaluate(given)
        prove(lambda: mass == given)
        prove(lambda: _keys_differ(entries))  # A dict would keep only the last of equal keys.
    if mass == 0:
        raise ValueError("a distribution needs an outcome of positive mass")
    return of_entries(entries, lambda _, m: m != 0, mass)


def _keys_differ(entries):
    one, other = _any_item(entries, "one_entry"), _any_item(entries, "other_entry")
    return not (one and other) or one[0] == other[0] or one[1][0] != other[1][0]


def _any_item(items, name, position=()):
    """(its position, any one item), or None at a position that holds none."""
    if isinstance(items, Joined):
        part = _any_item(items.parts, name, position)
        return part and _any_item(part[1], name, part[0])
    if type(items) is list:
        (chosen,) = reals(f"{name}{len(position)}")
        ks = (k for k in range(len(items)) if k == len(items) - 1 or chosen == k)
        return next((((*position, k), items[k]) for k in ks), None)
    index = Index(z3.Const(f"{name}{len(position)}", items.index_sort))
    if (copies := items.copies(index)) != 0 and copies != 1:
        raise ValueError("a key is repeated")
    return ((*position, index), items.item(index)) if copies != 0 else None
