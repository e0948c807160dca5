"""Values as one would write them on a blackboard: 3/4, not Fraction(3, 4)."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from fractions import Fraction

from learnlaws.definitions.distribution import Distribution
from learnlaws.definitions.features import FeatureCosts
from learnlaws.definitions.game import Game, NormalForm
from learnlaws.definitions.naive_bayes import NaiveBayes
from learnlaws.exact.numbers import exact
from learnlaws.exact.reals import Exponential, RootLog
from learnlaws.laws.cases.bounds import DeviationCase
from learnlaws.laws.cases.games import Mixed
from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.cases.scores import AtOneInput
from learnlaws.laws.cases.strategies import Lookup, Problem

LABELS: dict[type, dict[str, str]] = {
    Problem: {"inputs": "P(x)", "target": "P(y|x)"},
    DeviationCase: {"pairs": "P(x,y)", "n": "N", "epsilon": "ε"},
    AtOneInput: {"p": "P(+1|x)"},
    Game: {"positive": "P(x,+)", "negative": "P(x,-)", "classifier": "u_C", "adversary": "u_A"},
    NaiveBayes: {"prior": "P(+)", "positive": "each P(x_i|+)", "negative": "each P(x_i|-)"},
    NormalForm: {"classifiers": "what C may flag", "adversaries": "what A may send"},
    Mixed: {"row": "C's strategy", "column": "A's strategy"},
}


def written(value: object) -> str:
    """The value on one line.

    >>> written([Distribution({"a": 1, "b": 3}), Lookup(a=Fraction(1, 2)), {2, 1}])
    '[{a: 1/4, b: 3/4}, {a → 1/2}, {1, 2}]'
    """
    match value:
        case Distribution():
            return written(value.masses)
        case FeatureCosts():
            return written(list(value.tables))
        case Exponential():
            return f"{value.factor}·exp(-{value.decay}) ≈ {value:.4g}"
        case RootLog():
            return f"≈ {value:.4g}"
        case Fraction() if value.denominator > 10**12:
            return f"≈ {float(value):.4g}"
        case Fraction() if value.denominator > 1000:
            return f"{value} ≈ {float(value):.4g}"
        case float():
            return written(exact(value))
        case Mapping():
            arrow = " → " if isinstance(value, Lookup) else ": "
            entries = sorted(written(k) + arrow + written(v) for k, v in value.items())
            return f"{{{', '.join(entries)}}}"
        case set() | frozenset():
            return f"{{{', '.join(sorted(map(written, value)))}}}"
        case list():
            return f"[{', '.join(map(written, value))}]"
        case tuple():
            return f"({', '.join(map(written, value))})"
    if is_dataclass(value):
        parts = ", ".join(f"{name}={written(part)}" for name, part in _fields(value))
        return f"{type(value).__name__}({parts})"
    return str(getattr(value, "__name__", value))


def givens(name: str, value: object) -> Iterator[tuple[str, str]]:
    """A named value as lines, one for each part of a record."""
    if isinstance(value, Game | NaiveBayes | Rows) or hasattr(value, "_fields"):
        for part_name, part in _fields(value):
            yield from givens(LABELS.get(type(value), {}).get(part_name, part_name), part)
    else:
        yield name, written(value)


def _fields(value: object) -> list[tuple[str, object]]:
    if isinstance(value, Rows):
        return [
            (n, value.class_weights if n == "class_weights" else v)
            for n, v in value.to_json().items()
        ]
    if isinstance(value, NormalForm):
        return [("classifiers", value.classifiers), ("adversaries", value.adversaries)]
    names = (
        [field.name for field in fields(value)]
        if is_dataclass(value)
        else vars(type(value))["_fields"]
    )
    # A game's total is derived, so it is left out, as are empty tables.
    return [(n, getattr(value, n)) for n in names if n != "total" and getattr(value, n) != {}]
