"""Laws of generalisation under noise."""

from fractions import Fraction
from typing import Any

from hypothesis import strategies as st

from learnlaws.definitions.arithmetic import exact
from learnlaws.definitions.bounds import hoeffding, sample_complexity, union_bound, vc_bound
from learnlaws.definitions.deviation import binomial, deviation_probability
from learnlaws.definitions.errors import zero_one
from learnlaws.definitions.growth import growth, polynomial, sauer, vc_dimension
from learnlaws.definitions.risk import e_in, e_out
from learnlaws.definitions.sampling import iid
from learnlaws.definitions.targets import marginal
from learnlaws.laws import bound_cases as cases
from learnlaws.laws.bound_cases import Experiment
from learnlaws.laws.law import Sides, law
from learnlaws.laws.strategies import INPUTS

INDEPENDENT = "the pairs are drawn independently from P(x, y); the target may be noisy"


@law("bounds.hoeffding", cases.one_hypothesis, about=hoeffding, assumes=INDEPENDENT)
def hoeffding_holds(hoeffding: Any, case: Experiment) -> Sides:
    """For a fixed h, the exact chance of a deviation above ε is within Hoeffding's bound."""
    bound = hoeffding(case.n, case.epsilon, case.largest_error)
    return Sides(deviation_probability(*case), bound, "<=")


@law("bounds.union", cases.few_hypotheses, about=union_bound, assumes=INDEPENDENT)
def union_holds(union_bound: Any, case: Experiment) -> Sides:
    """The exact chance that any of M hypotheses deviates is within the union bound."""
    bound = union_bound(case.n, case.epsilon, len(case.hypotheses), case.largest_error)
    return Sides(deviation_probability(*case), bound, "<=")


@law("bounds.vc", cases.zero_one_experiments, about=vc_bound, assumes=f"0/1 error; {INDEPENDENT}")
def vc_holds(vc_bound: Any, case: Experiment) -> Sides:
    """The exact chance that any hypothesis deviates is within the VC bound."""
    d = vc_dimension(case.hypotheses, list(marginal(case.pairs).masses))
    return Sides(deviation_probability(*case), vc_bound(case.n, case.epsilon, d), "<=")


@law("bounds.sauer", st.tuples(cases.hypothesis_sets, st.integers(0, 3)), about=sauer)
def sauer_holds(sauer: Any, case: tuple[Any, int]) -> Sides:
    """The growth function is at most Sauer's sum at the VC dimension."""
    hypotheses, n = case
    return Sides(growth(hypotheses, INPUTS, n), sauer(n, vc_dimension(hypotheses, INPUTS)), "<=")


@law("bounds.polynomial", st.tuples(st.integers(0, 50), st.integers(0, 10)), about=polynomial)
def polynomial_holds(polynomial: Any, case: tuple[int, int]) -> Sides:
    """Sauer's sum is at most N^d + 1."""
    return Sides(sauer(*case), polynomial(*case), "<=")


@law(
    "bounds.sample-complexity",
    st.tuples(cases.epsilons.filter(bool), cases.epsilons.filter(bool), st.integers(0, 3)),
    about=sample_complexity,
)
def least_n(sample_complexity: Any, case: tuple[Fraction, Fraction, int]) -> Sides:
    """The sample complexity brings the bound down to δ, and one example fewer does not."""
    epsilon, delta, d = case
    n = sample_complexity(lambda n: vc_bound(n, epsilon, d), delta)
    return Sides([vc_bound(k, epsilon, d) <= delta for k in (n - 1, n)], [False, True])


@law(
    "deviation.binomial",
    st.tuples(cases.classifiers, cases.noisy_pairs, st.integers(1, 3)),
    about=binomial,
    assumes=INDEPENDENT,
)
def mistakes_are_binomial(binomial: Any, case: tuple[Any, Any, int]) -> Sides:
    """The number of mistakes of a fixed h is Binomial(N, E_out), with or without noise."""
    h, pairs, n = case
    mistakes = iid(pairs, n).map(lambda sample: int(exact(e_in(zero_one, h, sample) * n)))
    return Sides(mistakes, binomial(n, e_out(zero_one, h, pairs)))


@law(
    "deviation.every-sample",
    cases.few_hypotheses.map(lambda case: case._replace(n=min(case.n, 3))),
    about=deviation_probability,
)
def by_every_sample(deviation_probability: Any, case: Experiment) -> Sides:
    """The deviation probability is the total mass of the samples on which some h deviates."""
    error, hypotheses, pairs, n, epsilon = case
    e_outs = [(h, e_out(error, h, pairs)) for h in hypotheses]
    listed = iid(pairs, n).expect(
        lambda sample: any(abs(e_in(error, h, sample) - out) > epsilon for h, out in e_outs)
    )
    return Sides(deviation_probability(*case), listed)
