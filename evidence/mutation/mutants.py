"""Every mutant that mutmut's operators make of a package.

mutmut's own runner skips properties, cached functions, decorators and all that is outside a
function, so its operators are applied here, to those too.
"""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import takewhile
from operator import eq
from pathlib import Path

import libcst as cst
from libcst.metadata import MetadataWrapper, WhitespaceInclusivePositionProvider
from mutmut.mutation.mutators import mutation_operators

# The argument at this index is only what an error message calls another. It is optional in these,
OPTIONALLY_NAMED = {
    **dict.fromkeys(["exact", "number", "sign_label", "pairs_in", "masses_in"], 1),
    "check_size": 2,
}
# and required in these.
NAMED = OPTIONALLY_NAMED | dict.fromkeys(
    [
        *("non_negative", "probability", "count", "listed", "members", "in_order", "vector"),
        *("positive", "mapped", "mixture", "payoff_matrix", "numbers_in", "numbers_by_key"),
        *("non_negatives", "set_of", "_corrected", "_items", "_or_empty"),
    ],
    1,
)
LAYOUT = cst.BaseParenthesizableWhitespace, cst.TrailingWhitespace, cst.EmptyLine, cst.Comma


@dataclass(frozen=True)
class Part:
    """A function or a method or, with the `name` "", the rest of a module."""

    path: Path
    module: str
    name: str
    text: str
    line: int

    @cached_property
    def digest(self) -> str:
        return _digest(self.text, bodies=bool(self.name))

    @property
    def where(self) -> str:
        """This changes with the code, but not with comments or messages."""
        module = self.module.removeprefix("learnlaws.").removeprefix("verify.")
        return f"{module}:{self.name}@{self.digest}"

    @cached_property
    def version(self) -> str:
        return f"{self.module}:{sha256(self.text.encode()).hexdigest()[:8]}"

    def place(self, line: int) -> str:
        """A name for a line that lasts as long as the part's text does."""
        return f"{self.version}+{line - self.line}"


@dataclass(frozen=True)
class Mutant:
    part: Part
    change: str
    text: str
    line: int

    @property
    def key(self) -> str:
        return f"{self.part.where} {self.change}"

    @cached_property
    def only_rewords(self) -> bool:
        return _digest(self.text, bodies=bool(self.part.name)) == self.part.digest


def parts_of(path: Path, module: str) -> list[Part]:
    """The module itself, and then each of its functions."""
    text = path.read_text(encoding="utf-8")
    lines = text.splitlines(keepends=True)
    return [
        Part(path, module, "", text, 1),
        *(
            Part(path, module, name, "".join(lines[node.lineno - 1 : node.end_lineno]), node.lineno)
            for name, node in _functions(ast.parse(text))
        ),
    ]


def mutants_of(parts: list[Part]) -> Iterator[Mutant]:
    """Those of one module, given its `parts_of`."""
    text = parts[0].text
    starts = [0, 0, *(found.end() for found in re.finditer("\n", text))]
    part_at = {part.line + n: part for part in parts for n in range(part.text.count("\n"))}
    tree = MetadataWrapper(cst.parse_module(text), unsafe_skip_copy=True)
    spans, seen = tree.resolve(WhitespaceInclusivePositionProvider), Counter[object]()
    for node in _executed(tree.module):
        span = spans[node]
        part = part_at[span.start.line]
        start, end = (
            starts[at.line] + at.column - starts[part.line] for at in (span.start, span.end)
        )
        for kind, _, operator in mutation_operators:
            for new in operator(node) if isinstance(node, kind) else ():
                mutated = part.text[:start] + tree.module.code_for_node(new) + part.text[end:]
                if _compiles(mutated):
                    change = _change(part.text, mutated)
                    seen[part.name, change] += 1
                    if (n := seen[part.name, change]) > 1:
                        change += f" #{n}"
                    yield Mutant(part, change, mutated, span.start.line)


def parse(text: str) -> list[ast.stmt]:
    """The statements of a part. A method's are indented, and come one line later."""
    return ast.parse(f"if 1:\n{text}").body[0].body if text[0] == " " else ast.parse(text).body


def _functions(tree: ast.Module | ast.ClassDef) -> Iterator[tuple[str, ast.FunctionDef]]:
    for node in tree.body:
        if isinstance(node, ast.FunctionDef):
            if "overload" not in map(ast.unparse, node.decorator_list):
                yield node.name, node
        elif isinstance(node, ast.ClassDef):
            yield from ((f"{node.name}.{name}", method) for name, method in _functions(node))


def _executed(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    for child in node.children:
        if not isinstance(child, LAYOUT) and not _is_for_type_checkers(child):
            yield child
            yield from _executed(child)


def _is_for_type_checkers(node: cst.CSTNode) -> bool:
    match node:
        case (
            cst.Annotation()
            | cst.FunctionDef(decorators=[cst.Decorator(decorator=cst.Name(value="overload"))])
            | cst.AnnAssign(annotation=cst.Annotation(annotation=cst.Name(value="TypeAlias")))
            | cst.Assign(value=cst.Call(func=cst.Name(value="TypeVar" | "ParamSpec")))
            | cst.Assign(targets=[cst.AssignTarget(target=cst.Name(value="__all__"))])
        ):
            return True
    return False


def _compiles(text: str) -> bool:
    try:
        parse(text)
    except SyntaxError:
        return False
    return True


def _change(before: str, after: str) -> str:
    """What differs, with a few tokens on each side: `if x «<→<=» 0:`."""
    old, new = (re.findall(r"\w+|[<>=!]=|.", " ".join(text.split())) for text in (before, after))
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    gone, come = ("".join(tokens[head : len(tokens) - tail]) for tokens in (old, new))
    left, right = old[:head][-10:], old[len(old) - tail :][:5]
    return f"{''.join(left)}«{gone}→{come}»{''.join(right)}".strip()


def _shared(old: list[str], new: list[str]) -> int:
    """The length of what both start with."""
    return len(list(takewhile(bool, map(eq, old, new))))


def _digest(text: str, bodies: bool) -> str:
    """Of the code without its docstrings and the wording of its error messages."""
    tree = ast.Module(parse(text), [])
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef() if not bodies:
                node.body, node.args.defaults = [], []
            case ast.Expr(ast.Constant(str()) as docstring):
                docstring.value = ""
            case ast.Raise(ast.Call() as error):
                error.args = []
            case ast.Call(ast.Name(name), given) if len(given) > NAMED.get(name, len(given)):
                at = NAMED[name]
                given[at : at + 1] = [] if name in OPTIONALLY_NAMED else [ast.Constant("")]
            case ast.FunctionDef(name) if name in OPTIONALLY_NAMED:
                node.args.defaults = []
    return sha256(ast.unparse(tree).encode()).hexdigest()[:6]
