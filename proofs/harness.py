"""A proof yields identities between rational functions, which sympy then decides."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from inspect import getdoc
from typing import Any

from sympy import Function, expand, flatten, numer, symbols, together

from learnlaws.definitions.distribution import Distribution
from learnlaws.laws.law import Sides

# Undefined functions: what holds of them holds of any pointwise error and any hypothesis.
e, h = Function("e"), Function("h")


@dataclass(frozen=True)
class Proof:
    """`identities(about)` all hold, and some of `identities(control)`, a wrong variant, do not."""

    law: str
    scope: str
    identities: Callable[[Any], Iterator[Sides]]
    about: Any
    control: Any

    def residues(self, subject):
        """left - right of each identity, cleared of denominators: 0 exactly where it holds."""
        for sides in self.identities(subject):
            assert sides.relation == "==", "only identities are decided"
            for left, right in zip(flatten([sides.left]), flatten([sides.right]), strict=True):
                yield expand(numer(together(left - right)))


def proof(law, *, about, control):
    """Declare a proof of the law with this id. The docstring gives its scope and its argument."""
    return lambda identities: Proof(law, getdoc(identities), identities, about, control)


def any_distribution(outcomes, name="p"):
    """These outcomes, each with a symbol for its mass."""
    masses = symbols(f"{name}:{len(outcomes)}", positive=True)
    return Distribution(dict(zip(outcomes, masses, strict=True)))


def any_examples(n):
    return list(zip(symbols(f"x:{n}"), symbols(f"y:{n}"), strict=True))
