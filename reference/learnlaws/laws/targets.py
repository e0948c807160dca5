"""Laws of joint, marginal and conditional distributions."""

from collections.abc import Callable
from typing import TypeAlias

from hypothesis import strategies as st

from learnlaws.definitions.distribution import Distribution
from learnlaws.definitions.risk import Example, Hypothesis
from learnlaws.definitions.targets import Target, conditional, deterministic, joint, marginal
from learnlaws.exact.numbers import Rational
from learnlaws.laws.cases import strategies as some
from learnlaws.laws.cases.bounds import classifiers
from learnlaws.laws.cases.strategies import NumericProblem
from learnlaws.laws.law import Sides, law

Pairs: TypeAlias = Distribution[Example[str, Rational]]
Joint: TypeAlias = Callable[[Distribution[str], Target[str, Rational]], Pairs]
Conditional: TypeAlias = Callable[[Pairs], Target[str, Rational]]
Deterministic: TypeAlias = Callable[[Hypothesis[str, int]], Target[str, int]]

_ANY_SIZE = "any number of inputs and labels, with any masses"


@law("targets.factors", some.any_problem, about=joint, assumes="P(x) > 0", proved=_ANY_SIZE)
def factors(joint: Joint, case: NumericProblem) -> Sides:
    """The marginal and the conditional of P(x) P(y|x) are P(x) and P(y|x)."""
    pairs = joint(case.inputs, case.target)
    return Sides(
        (marginal(pairs), {x: conditional(pairs)(x) for x in marginal(pairs).masses}),
        (case.inputs, {x: case.target(x) for x in case.inputs.masses}),
    )


@law(
    "targets.product",
    some.distributions(st.tuples(some.xs, some.signs)),
    about=conditional,
    proved=_ANY_SIZE,
)
def product(conditional: Conditional, pairs: Pairs) -> Sides:
    """A joint distribution is the product of its marginal and its conditional."""
    return Sides(joint(marginal(pairs), conditional(pairs)), pairs)


@law(
    "targets.deterministic",
    st.tuples(some.distributions(some.xs), classifiers),
    about=deterministic,
    proved="any number of inputs, with any masses, and any f",
)
def no_noise(
    deterministic: Deterministic, case: tuple[Distribution[str], Hypothesis[str, int]]
) -> Sides:
    """Under a deterministic target, an example is an input x with the label f(x)."""
    inputs, f = case
    return Sides(joint(inputs, deterministic(f)), inputs.map(lambda x: (x, f(x))))
