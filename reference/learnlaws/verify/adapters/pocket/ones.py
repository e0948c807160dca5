"""Whether source code joins a 1 to its data. Ones that serve as labels or as a start do not."""

import ast
import re
from collections.abc import Mapping, Sequence
from enum import IntEnum


class Fill(IntEnum):
    """What an array or a list holds. A column of −1 serves as well as one of 1."""

    DATA = 0
    CONSTANT = 1
    ARRAY_OF_ONES = 2
    LIST_OF_ONES = 3


_ADDS_ONES = re.compile(r"(?i)ones|constant|dummy|polynomial")
_JOINS = re.compile(r"insert|append|extend|full|pad|assign|stack|concat|^(cat|[cr]_)$")
_FILLS = {"ones": Fill.ARRAY_OF_ONES, "ones_like": Fill.ARRAY_OF_ONES, "zeros": Fill.CONSTANT}


def name_of(node: ast.AST) -> str:
    return getattr(node, "id", "") or getattr(node, "attr", "")


def joins_ones(nodes: Sequence[ast.AST]) -> bool:
    """The nodes are all those of some statements, nested ones included."""
    named: dict[str, Fill] = {}
    relabelled = _relabelled(nodes)
    for node in nodes:
        match node:
            case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
                name, fill = name_of(target), _fill(value, named)
                # Zeros that have a name are there to be filled with data.
                if name and name not in relabelled and fill > Fill.CONSTANT:
                    named[name] = fill
    labels = {name for name, value in map(_appended, nodes) if value in ("-1", "-1.0")}
    steps = (node for node in nodes if _appended(node)[0] not in labels)
    return any(_joins_a_one(step) or _joins_a_column(step, named) for step in steps)


def _appended(node: ast.AST) -> tuple[str, str]:
    """The list and the value, as source, or two blanks."""
    match node:
        case ast.Call(ast.Attribute(to, "append"), [value]):
            return ast.unparse(to), ast.unparse(value)
    return "", ""


def _relabelled(nodes: Sequence[ast.AST]) -> set[str]:
    """The arrays in which some entries are set to a number, as in y[mask] = -1."""
    return {
        name_of(target.value)
        for node in nodes
        if isinstance(node, ast.Assign) and _is_number(node.value)
        for target in node.targets
        if isinstance(target, ast.Subscript)
    }


def _fill(node: ast.AST, named: Mapping[str, Fill]) -> Fill:
    match node:
        case ast.Call(func) if name_of(func) in _FILLS or _JOINS.search(name_of(func)):
            return _FILLS.get(name_of(func), Fill.DATA)
        case ast.Call(func, args):  # As in ones.reshape(-1, 1) and np.mat(ones).
            return _fill(func, named) or (_fill(args[0], named) if args else Fill.DATA)
        case ast.Name() | ast.Attribute() if name_of(node) in named:
            return named[name_of(node)]
        case ast.List([only]) if _is_number(only):
            return Fill.LIST_OF_ONES if _is_one(only) else Fill.CONSTANT
        case ast.BinOp(left, ast.Mult(), right):
            return _fill(left, named) or _fill(right, named)
        case ast.Attribute(inner) | ast.Subscript(inner) | ast.UnaryOp(_, inner):
            return _fill(inner, named)
        case ast.List([inner]) | ast.ListComp(inner):
            fill = _fill(inner, named)
            return Fill.LIST_OF_ONES if fill > Fill.CONSTANT else fill
    return Fill.DATA


def _joins_a_column(node: ast.AST, named: Mapping[str, Fill]) -> bool:
    match node:
        case ast.BinOp(left, ast.Add(), right) | ast.AugAssign(left, ast.Add(), right):
            return {_fill(left, named), _fill(right, named)} == {Fill.LIST_OF_ONES, Fill.DATA}
        case ast.Assign([ast.Subscript(array)], value):
            return max(_fill(array, named), _fill(value, named)) > Fill.CONSTANT
    fills = {_fill(part, named) for part in _parts(node)}
    return Fill.DATA in fills and max(fills) > Fill.CONSTANT


def _parts(node: ast.AST) -> Sequence[ast.AST]:
    """What this step puts together."""
    match node:
        case ast.Call(func, args, keywords) if _JOINS.search(name_of(func)):
            if args and isinstance(args[0], ast.Tuple | ast.List) and args[0].elts[1:]:
                return args[0].elts
            given = [*args, *(each.value for each in keywords if each.arg != "axis")]
            return given if given[1:] else [getattr(func, "value", func), *given]
        case ast.Subscript(value, ast.Tuple(parts)) if _JOINS.search(name_of(value)):
            return parts
        case ast.List(parts) | ast.Dict(_, parts):
            return parts
    return ()


def _joins_a_one(node: ast.AST) -> bool:
    """As the number itself, or by a function that is named for it."""
    match node:
        case ast.Call(func) if name_of(func) not in _FILLS:
            return any(map(_has_one, _parts(node))) or bool(_ADDS_ONES.search(name_of(func)))
        case ast.Subscript():  # As in np.r_[1, x].
            return any(map(_is_one, _parts(node)))
        case ast.Assign([ast.Subscript(_, index)], value):  # Under a mask it sets labels.
            parts = getattr(index, "elts", [index])
            return _is_one(value) and any(isinstance(part, ast.Constant) for part in parts)
        case ast.BinOp(ast.Constant(str()) as text, ast.Add()):  # A line of the file.
            return _is_one(text)
        case ast.List([_, _, *more] as parts):  # Two numbers are more often labels, or an interval.
            return _has_one(node) and bool(more or not all(map(_is_number, parts)))
        case ast.Tuple([first, *rest]):  # A pair is more often a shape.
            return _is_one(first) and (len(rest) != 1 or isinstance(rest[0], ast.Starred))
    return False


def _has_one(node: ast.AST) -> bool:
    return any(map(_is_one, getattr(node, "elts", [node])))


def _is_one(node: ast.AST) -> bool:
    return ast.unparse(node) in ("1", "1.0", "'1'", "'1 '")


def _is_number(node: ast.AST) -> bool:
    return isinstance(getattr(node, "operand", node), ast.Constant)
