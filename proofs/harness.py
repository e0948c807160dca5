"""A proof runs a shipped definition on unknowns, and fails on each of its wrong variants."""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import isgeneratorfunction
from typing import Any

from sympy import Function, expand, flatten, numer, symbols, together

from learnlaws.definitions.distribution import Distribution
from proofs.engine.branches import every_branch
from proofs.engine.facts import Unproved

# Undefined functions: what holds of them holds of any pointwise error and any hypothesis.
e, h = Function("e"), Function("h")


@dataclass(frozen=True)
class Proof:
    """`argument(about)` goes through, and `argument(control)` does not, for any of `controls`.

    An argument takes the steps of `engine.rules`, which z3 checks. Or it yields `Sides` that are
    rational functions, which sympy shows to be identical.
    """

    law: str
    argument: Callable[[Any], Any]
    about: Any
    controls: tuple[Any, ...]

    def check(self, subject):
        if not isgeneratorfunction(self.argument):
            if not every_branch(lambda: self.argument(subject)):
                raise Unproved("no branch of the proof reaches its end")
            return
        for sides in self.argument(subject):
            assert sides.relation == "==", "sympy decides identities only"
            for left, right in zip(flatten([sides.left]), flatten([sides.right]), strict=True):
                if (residue := expand(numer(together(left - right)))) != 0:
                    raise Unproved(f"the sides differ by a multiple of {residue}")


def proof(law, about, *controls):
    """Declare a proof of the law with this id. The law's `proved` states the scope."""
    return lambda argument: Proof(law, argument, about, controls)


def with_any_masses(outcomes, name="p"):
    """These outcomes, each with a sympy symbol for its mass."""
    masses = symbols(f"{name}:{len(outcomes)}", positive=True)
    return Distribution(dict(zip(outcomes, masses, strict=True)))


def any_examples(n):
    return list(zip(symbols(f"x:{n}"), symbols(f"y:{n}"), strict=True))
