"""Rewrite a program so that it reports its assignments, comparisons and loops to a `Watcher`.

The program computes what it did before, and keeps its line numbers. A variable is named by its
function, as in `hw.py:pocket:w`. An attribute is named without its object, as in `.w`.
"""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from types import CodeType
from typing import Literal

WATCHER = "__watcher__"
_Loop = ast.For | ast.While
_ORDERINGS = ast.Lt | ast.LtE | ast.Gt | ast.GtE
_CHOICES = {"min", "max", "argmin", "argmax", "argsort", "sorted", "where"}


@dataclass(eq=False)
class Site:
    """A place in the source that reports to the watcher.

    A site that assigns the variable `name` may make an update only if it `adds` or subtracts.
    `guard` is the comparison that decides whether it assigns, and `tests` are all the `if`s around
    it. It fills a vector entry by entry during its `entry_loops`. A loop has the `operands` of its
    conditions, and the `bounds` that they and its range mention, to evaluate in its frame.
    """

    kind: Literal["assign", "entry", "parameter", "return", "test", "use", "for", "while"]
    place: str
    function: str
    reads: frozenset[str] = frozenset()
    name: str = ""
    adds: bool = False
    guard: "Site | None" = None
    tests: tuple["Site", ...] = ()
    entry_loops: frozenset["Site"] = frozenset()
    loops: tuple["Site", ...] = ()
    operands: list[CodeType] = field(default_factory=list)
    lines: frozenset[str] = frozenset()
    bounds: list[CodeType] = field(default_factory=list)


class Instrumenter(ast.NodeTransformer):
    """It adds to `sites`, whose indices the rewritten code passes to the watcher."""

    def __init__(self, sites: list[Site], file: str, place: str) -> None:
        self._sites, self._place = sites, place
        self._scopes: list[tuple[str, set[str]]] = [(f"{file}:", set())]
        self._loops: list[tuple[Site, _Loop]] = []
        self._tests: list[tuple[Site, bool]] = []

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        """It reports each parameter that something is added to."""
        parameters = [each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)]
        shared = (n.names for n in ast.walk(node) if isinstance(n, ast.Global | ast.Nonlocal))
        own = {*parameters, *_stored(node)}.difference(*shared)
        self._scopes.append((f"{self._scopes[-1][0]}{self._place}{node.name}@{node.lineno}:", own))
        outer, self._loops, self._tests = (self._loops, self._tests), [], []
        first = len(self._sites)
        self.generic_visit(node)
        added = {name for site in self._sites[first:] if site.adds for name in site.reads}
        for name in (name for name in parameters if self._variable(name) in added):
            site = self._site("parameter", node, name=self._variable(name))
            node.body.insert(0, _statement(node, f"{WATCHER}.see({site}, {name})"))
        self._loops, self._tests = outer
        self._scopes.pop()
        return node

    def visit_If(self, node: ast.If) -> list[ast.AST]:
        """It reports that it was reached."""
        site = self._site("test", node, node.test)
        self._tests.append((self._sites[site], _compares(node.test)))
        self.generic_visit(node)
        self._tests.pop()
        return [_statement(node, f"{WATCHER}.visit({site})"), node]

    def visit_For(self, node: _Loop) -> ast.AST:
        """Each iteration asks the watcher, which may end the loop."""
        head = node.iter if isinstance(node, ast.For) else node.test
        site = self._loop("for" if isinstance(node, ast.For) else "while", node, head)
        self._loops.append((self._sites[site], node))
        self.generic_visit(node)
        self._loops.pop()
        if isinstance(node, ast.For):
            node.iter = _call(node, f"{WATCHER}.each({site})", node.iter)
            return node
        turns = f"__turns{site}__"
        node.test = ast.BoolOp(ast.And(), [_call(node, f"{WATCHER}.turn({turns})"), node.test])
        wrapper = _statement(node, f"with {WATCHER}.turns({site}) as {turns}: pass")
        assert isinstance(wrapper, ast.With)
        wrapper.body = [node]
        return wrapper

    visit_While = visit_For

    def visit_ListComp(self, node: ast.ListComp) -> ast.AST:
        """One that repeats an experiment can be cut short, like a loop."""
        self.generic_visit(node)
        first = node.generators[0]
        if _is_range(first.iter) and not set(_stored(first.target)) & set(_loaded(node.elt)):
            site = self._loop("for", node, first.iter)
            first.iter = _call(node, f"{WATCHER}.each({site})", first.iter)
        return node

    def visit_Return(self, node: ast.Return) -> ast.AST:
        """Its value is reported as that of the variable `return`."""
        self.generic_visit(node)
        if node.value:
            site = self._site("return", node, node.value, f"{self._scopes[-1][0]}return")
            node.value = _call(node, f"{WATCHER}.see({site})", node.value)
        return node

    def visit_Assign(self, node: ast.Assign | ast.AugAssign | ast.AnnAssign | ast.Expr) -> ast.AST:
        """A statement that needs a missing package is passed over."""
        if not node.value or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
            return node
        reports = [*self._reports(node)] or [f"visit({self._site('use', node, node.value)})"]
        names = (
            []
            if isinstance(node, ast.Expr)
            else [n.id for n in _targets(node) if isinstance(n, ast.Name)]
        )
        stubs = "".join(f"{name} = " for name in names)
        handler = f"except {WATCHER}.Missing as __missing__: {stubs}__missing__.stub"
        wrapper = _statement(node, f"try: pass\n{handler}")
        assert isinstance(wrapper, ast.Try)
        wrapper.body = [node, *(_statement(node, f"{WATCHER}.{each}") for each in reports)]
        self.generic_visit(node)
        return wrapper

    visit_AugAssign = visit_AnnAssign = visit_Expr = visit_Assign

    def _reports(
        self, node: ast.Assign | ast.AugAssign | ast.AnnAssign | ast.Expr
    ) -> Iterator[str]:
        for target in filter(_is_pure, _targets(node)):
            whole, indices = target, list[ast.expr]()
            while isinstance(whole, ast.Subscript) and not _is_key(whole.slice):
                indices.append(whole.slice)
                whole = whole.value
            if not (name := self._name(whole)):
                continue
            site = self._site("entry" if indices else "assign", node, node, name)
            if not indices:
                yield f"see({site}, {ast.unparse(whole)})"
                continue
            used = {name for index in indices for name in _loaded(index)}
            loops = [loop for loop, its in self._loops if used & _counters(its)]
            innermost = [loop for loop, _ in self._loops[-1:]]
            self._sites[site].entry_loops = frozenset(
                innermost if isinstance(node, ast.Expr) else loops
            )
            yield f"see_entry({site}, {ast.unparse(whole)}, lambda: {ast.unparse(target)})"

    def _site(
        self, kind: str, node: ast.stmt | ast.expr, code: ast.AST | None = None, name: str = ""
    ) -> int:
        place, function = f"{self._place}line {node.lineno}", self._scopes[-1][0]
        site = Site(kind, place, function, name=name)  # type: ignore[arg-type]
        site.tests = tuple(test for test, _ in self._tests)
        site.loops = tuple(loop for loop, _ in self._loops)
        if code:
            nodes = [n for n in ast.walk(code) if isinstance(getattr(n, "ctx", None), ast.Load)]
            augmented = ast.walk(code.target) if isinstance(code, ast.AugAssign) else ()
            site.reads = frozenset(filter(None, map(self._name, [*augmented, *nodes])))
            owners = (n for n in nodes if isinstance(n, ast.Attribute))
            site.reads |= {f"{self._name(n.value)}.{n.attr}" for n in owners}
            site.adds = _adds(code)
            guards = [test for test, compares in self._tests if compares]
            site.guard = site if _chooses(code) else guards[-1] if guards else None
        self._sites.append(site)
        return len(self._sites) - 1

    def _loop(self, kind: str, node: _Loop | ast.ListComp, head: ast.expr) -> int:
        site = self._sites[index := self._site(kind, node, head)]
        conditions = [n.test for n in ast.walk(node) if isinstance(n, ast.If | ast.While)]
        conditions += head.args if isinstance(head, ast.Call) and _is_range(head) else []
        last = node.end_lineno or node.lineno
        site.lines = frozenset(f"{self._place}line {n}" for n in range(node.lineno, last + 1))
        site.operands = _compiled(part for each in conditions for part in _operands(each))
        parts = (n for each in conditions for n in ast.walk(each))
        site.bounds = _compiled(n for n in parts if isinstance(n, ast.Constant) or self._name(n))
        return index

    def _variable(self, name: str) -> str:
        scopes = (scope for scope, own in reversed(self._scopes) if name in own)
        return next(scopes, self._scopes[0][0]) + name

    def _name(self, node: ast.AST) -> str:
        if isinstance(node, ast.Subscript) and _is_key(node.slice):
            return f"{self._name(node.value)}[{ast.unparse(node.slice)}]"
        if isinstance(node, ast.Attribute):
            return f".{node.attr}"
        return self._variable(node.id) if isinstance(node, ast.Name) else ""


def _statement(at: ast.AST, source: str) -> ast.stmt:
    statement = ast.parse(source).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, at)
    return statement


def _call(at: ast.AST, source: str, *further: ast.expr) -> ast.expr:
    call = next(node for node in ast.walk(_statement(at, source)) if isinstance(node, ast.Call))
    call.args += further
    return call


def _targets(node: ast.AST) -> Iterator[ast.expr]:
    """What a statement assigns. `a.append(x)` assigns `a[-1]`."""
    match node:
        case ast.Assign(targets=parts) | ast.Tuple(elts=parts) | ast.List(elts=parts):
            for part in parts:
                yield from _targets(part)
        case ast.AugAssign(target=target) | ast.AnnAssign(target=target):
            yield target
        case ast.Expr(ast.Call(ast.Attribute(whole, "append"), [_])):
            yield ast.Subscript(whole, ast.Constant(-1), ast.Load())
        case ast.Name() | ast.Attribute() | ast.Subscript():
            yield node


def _stored(node: ast.AST) -> Iterator[str]:
    names = (n for n in ast.walk(node) if isinstance(n, ast.Name))
    return (n.id for n in names if isinstance(n.ctx, ast.Store))


def _loaded(node: ast.AST) -> Iterator[str]:
    return (n.id for n in ast.walk(node) if isinstance(n, ast.Name))


def _counters(loop: _Loop) -> set[str]:
    return set(_stored(loop.target) if isinstance(loop, ast.For) else _loaded(loop.test))


def _is_key(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _is_range(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and ast.unparse(node.func).endswith("range")


def _is_pure(node: ast.AST) -> bool:
    """Whether it can be evaluated once more without effect."""
    calls = (n for n in ast.walk(node) if isinstance(n, ast.Call | ast.NamedExpr))
    return all(isinstance(n, ast.Call) and ast.unparse(n.func) == "len" for n in calls)


def _adds(node: ast.AST) -> bool:
    if isinstance(node, ast.Subscript):  # Arithmetic on an index makes no new vector.
        return _adds(node.value)
    name = getattr(node, "attr", getattr(node, "id", ""))
    is_sum = isinstance(node, ast.Add | ast.Sub) or name in ("add", "subtract", "sum")
    return is_sum or any(map(_adds, ast.iter_child_nodes(node)))


def _compares(node: ast.AST) -> bool:
    return any(isinstance(n, _ORDERINGS) for n in ast.walk(node))


def _chooses(code: ast.AST) -> bool:
    """Whether an expression picks one of its values, as `a if e < least else b` or `min` does."""
    names = {getattr(n, "attr", getattr(n, "id", "")) for n in ast.walk(code)}
    choices = (n.test for n in ast.walk(code) if isinstance(n, ast.IfExp))
    return bool(names & _CHOICES) or any(map(_compares, choices))


def _operands(node: ast.expr) -> Iterator[ast.expr]:
    if isinstance(node, ast.Compare | ast.BoolOp | ast.UnaryOp):
        for part in ast.iter_child_nodes(node):
            yield from _operands(part) if isinstance(part, ast.expr) else ()
    else:
        yield node


def _compiled(nodes: Iterable[ast.AST]) -> list[CodeType]:
    sources = dict.fromkeys(map(ast.unparse, filter(_is_pure, nodes)))
    return [compile(f"({source},)[0]", "operand", "eval") for source in sources]
