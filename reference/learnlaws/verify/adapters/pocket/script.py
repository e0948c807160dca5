"""What the script around a pocket calls, and what it hands over. It is read, and never run."""

import ast
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from learnlaws.verify.adapters.pocket.ones import joins_ones, name_of
from learnlaws.verify.subject.statements import Source, Statement


def identifiers(node: ast.AST) -> Iterator[str]:
    for each in ast.walk(node):
        yield name_of(each) or getattr(each, "arg", "") or ""


def used_by_scripts(sources: Mapping[Path, Source]) -> set[str]:
    """The names that any statement outside a definition comes to."""
    every = [each for source in sources.values() for each in source.statements]
    script = [each for each in every if not each.is_definition]
    return _words(_with_needs(script, every))


def lacks_ones(sources: Mapping[Path, Source], name: str, rivals: Collection[str]) -> bool:
    """Whether a script calls `name`, and nothing that such a call rests on joins a 1 to the data.

    The `rivals` train too, and may add ones for themselves alone.
    """
    feeding: list[Statement] = []
    for source in sources.values():
        imported = {word for each in source.statements for word in _imports(each.node)}
        beside = (
            other for path, other in sources.items() if {*path.with_suffix("").parts} & imported
        )
        known = [each for one in (*beside, source) for each in one.statements]
        definitions = [each for each in known if each.is_definition]
        leading = [each for each in known if name in _words(_with_needs([each], definitions))]
        calls = [each for each in leading if not each.is_definition]
        others = {each for each in rivals if not any(each in s.binds for s in leading)} - {name}
        feeding += _with_needs(calls, [each for each in known if not each.binds & others])
    # The function itself was seen to add none. Another method of a class may.
    nodes = (s.node for s in feeding if not (name in s.binds and type(s.node) is ast.FunctionDef))
    return bool(feeding) and not joins_ones([n for node in nodes for n in ast.walk(node)])


def _with_needs(first: Sequence[Statement], among: Sequence[Statement]) -> list[Statement]:
    """These, and all that set or change a name which they come to."""
    found, words, left = [*first], _words(first), [*among]
    while more := [each for each in left if _may_set(each) & words]:
        found, words = found + more, words | _words(more)
        left = [each for each in left if not any(each is other for other in more)]
    return found


def _may_set(statement: Statement) -> set[str]:
    """A loop may change the rows that it goes through, and a bare call its arguments."""
    handed: list[ast.expr] = []
    match statement.node:
        case ast.For(_, rows) if statement.changes:
            handed = [rows]
        case ast.Expr(ast.Call(ast.Name(), args)):
            handed = args
    return statement.binds | statement.changes | ({*map(name_of, handed)} - {""})


def _words(statements: Iterable[Statement]) -> set[str]:
    """`import a as b` speaks of `a`."""
    nodes = [node for each in statements for node in ast.walk(each.node)]
    renamed = (node.name for node in nodes if isinstance(node, ast.alias) and node.asname)
    return {*map(name_of, nodes), *renamed}


def _imports(statement: ast.AST) -> Iterator[str]:
    for node in ast.walk(statement):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = [getattr(node, "module", "") or "", *(each.name for each in node.names)]
            yield from ".".join(names).split(".")
