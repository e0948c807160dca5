"""A proof runs a shipped definition on unknowns, and fails on each of its wrong variants."""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import isgenerator
from typing import Any

from learnlaws.definitions.distribution import Distribution
from learnlaws.laws.law import Sides
from proofs.engine.algebra import prove_equal
from proofs.engine.branches import Real, every_branch
from proofs.engine.facts import Unproved, is_contradictory, ledger
from proofs.engine.rules import assume


@dataclass(frozen=True)
class Proof:
    """`argument(about)` goes through, and `argument(control)` does not, for any of `controls`.

    An argument takes the steps of `engine.rules`, which z3 checks. It may also yield `Sides` that
    are rational functions, which sympy shows to be identical. Either holds on every branch.
    """

    law: str
    argument: Callable[[Any], Any]
    about: Any
    controls: tuple[Any, ...]

    def check(self, subject, is_watched=True):
        """Watching for `is`, `type` and `id` doubles the time."""

        def branch():
            if isgenerator(yielded := self.argument(subject)):
                prove_equal([pair for sides in yielded for pair in _equations(sides)])
            if not ledger.established and not is_contradictory():
                raise Unproved("a branch of the proof establishes nothing")

        every_branch(branch, is_watched=is_watched)


def _equations(sides):
    if sides.relation != "==":
        raise Unproved("sympy decides identities only")
    left, right = sides.left, sides.right
    if type(left) is type(right) and isinstance(left, tuple | list) and len(left) == len(right):
        return [pair for parts in map(Sides, left, right) for pair in _equations(parts)]
    return [(left, right)]


def proof(law, about, *controls):
    """Declare a proof of the law with this id. The law's `proved` states the scope."""
    return lambda argument: Proof(law, argument, about, controls)


def any_positive(name, n):
    """Any n numbers above 0."""
    numbers = [Real.named(f"{name}{k}") for k in range(n)]
    assume(lambda: all(number > 0 for number in numbers))
    return numbers


def any_chances(choices, name):
    """Any positive chance for each choice. No unknown can be a choice, as it is a key."""
    chances = any_positive(name, len(choices) - 1)
    assume(lambda: sum(chances) < 1)
    return dict(zip(choices, [*chances, 1 - sum(chances)], strict=True))


def with_any_masses(outcomes, name="p"):
    return Distribution(any_chances(outcomes, name))
