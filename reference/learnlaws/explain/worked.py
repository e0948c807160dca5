"""A law worked on one of its own test cases. The names and formulas shown are those of its code."""

import ast
import re
import sys
from contextlib import suppress
from fractions import Fraction
from inspect import getdoc, getsource, isroutine
from textwrap import dedent
from types import FrameType

from hypothesis import HealthCheck, Phase, given, settings

from learnlaws.explain.notation import givens, written
from learnlaws.laws.cases.seeding import without_local_constants
from learnlaws.laws.failures import Inapplicable
from learnlaws.laws.law import Law, Sides

DRAWN = 100
LONGEST_STEP = 160  # characters of an intermediate value that is shown


def clearest_case(law: Law[object, object]) -> object:
    """Of a fixed draw from the law's strategy, the case with the best `_clarity`."""
    texts: dict[str, object] = {}

    @settings(
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        max_examples=DRAWN,
        suppress_health_check=list(HealthCheck),
    )
    @given(law.strategy)
    def draw(case: object) -> None:
        texts[" ".join(text for _, text in givens("", case))] = case

    with without_local_constants():
        draw()
    scores = {}
    for text in sorted(texts, key=len)[: DRAWN * 3 // 4]:
        with suppress(Inapplicable):
            sides = law.sides(law.about, texts[text])
            scores[text] = _clarity(text, sides)
    return texts[max(scores, key=scores.__getitem__)]


def _clarity(case: str, sides: Sides) -> float:
    """Higher for short text, varied and small numbers, few trivial parts, and a bound below 1."""
    left = written(sides.left)
    text = f"{case} {left} {written(sides.right)}"
    numbers = set(re.findall(r"-?[\d./]+", left)) - {"0", "1"}
    trivial = re.findall(r"\{\}|\[\]|None|: 0\b|\{[^{}:]+: 1\}|\d{4}|≈", text)
    score = 4 * bool(numbers) + len(set(text.split())) ** 0.5 * 2 - len(trivial) - len(text) / 50
    if sides.relation == "<=" and isinstance(sides.left, Fraction):
        score += 5 * (sides.left > 0 and Sides(sides.right, 1, "<=").hold)
    return float(score)


def lines(law: Law[object, object], case: object) -> list[tuple[str, str]]:
    """The case, the law's intermediate values, and then each side as its code and its value."""
    sides, frames = _traced(law, case)
    names = _case_names(frames[0])
    parts = case if len(names) > 1 and isinstance(case, tuple) else [case]
    inputs = [line for pair in zip(names, parts, strict=True) for line in givens(*pair)]
    left, right = _side_sources(frames[-1])
    known = {text for _, text in inputs}
    steps = {
        name: text
        for frame in frames
        for name, value in list(frame.f_locals.items())
        if value is not law.about and value is not case and name not in names
        if not isroutine(value) and name not in ("_", left, right)
        if len(text := written(value)) <= LONGEST_STEP and "<" not in text and text not in known
    }
    at_most = "⊆" if isinstance(sides.left, set) else "≤"
    relation = {"==": "=", "<=": at_most, "in": "∈"}[sides.relation]
    wrapper = [] if law.about is law.definition else [("subject", str(getdoc(law.about)))]
    return [
        *wrapper,
        *(line for line in inputs if line[0] != "_"),
        ("", ""),
        *steps.items(),
        ("left", _equation(left, written(sides.left))),
        ("right", _equation(right, written(sides.right))),
        (f"left {relation} right", "holds" if sides.hold else "FAILS"),
    ]


def _equation(source: str, value: str) -> str:
    return value if source == value else f"{source}\n= {value}".replace("= ≈", "≈")


def _traced(law: Law[object, object], case: object) -> tuple[Sides, list[FrameType]]:
    """The sides, with the finished frames of the law and of the function that built them."""
    frames: list[FrameType] = []

    def watch(frame: FrameType, event: str, result: object) -> None:
        if event == "return" and isinstance(result, Sides):
            frames.append(frame)

    previous = sys.getprofile()
    sys.setprofile(watch)
    try:
        sides = law.sides(law.about, case)
    finally:
        sys.setprofile(previous)
    delegates = not _side_sources(frames[-1])
    return sides, [frames[-1], frames[-2]] if delegates else frames[-1:]


def _syntax(frame: FrameType) -> list[ast.AST]:
    tree = ast.parse(dedent(getsource(frame.f_code)))
    return list(ast.walk(ast.increment_lineno(tree, frame.f_code.co_firstlineno - 1)))


def _case_names(frame: FrameType) -> list[str]:
    """The names that a plain tuple is unpacked into, or else that of the law's parameter."""
    name = frame.f_code.co_varnames[1]
    for node in _syntax(frame) if type(frame.f_locals[name]) is tuple else ():
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Name(source)) if source == name:
                return list(map(ast.unparse, targets))
    return [name]


def _side_sources(frame: FrameType) -> list[str]:
    """The first two arguments of the `return Sides(...)` at which the frame ended, if it did."""
    for node in _syntax(frame):
        match node:
            case ast.Return(ast.Call(ast.Name("Sides"), arguments)):
                if node.lineno <= frame.f_lineno <= (node.end_lineno or 0):
                    return list(map(ast.unparse, arguments[:2]))
    return []
