"""What the bounds bound: the exact chance that E_in deviates from E_out, on a finite problem."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations_with_replacement
from math import comb, factorial, prod

from learnlaws.definitions.distribution import Distribution, checked
from learnlaws.definitions.errors import PointwiseError, Y, Yhat
from learnlaws.definitions.growth import hypothesis_list
from learnlaws.definitions.risk import Example, Hypothesis, X, e_out
from learnlaws.exact.numbers import (
    ZERO,
    Number,
    NumberLike,
    count,
    exact,
    non_negative,
    number,
    probability,
)

MAX_DRAWS = 2000
MAX_SAMPLES = 100_000


def binomial(n: int, p: NumberLike) -> Distribution[int]:
    """P(k) = C(N, k) p^k (1 - p)^(N - k).

    >>> binomial(2, 0.5)
    Distribution({0: '1/4', 1: '1/2', 2: '1/4'})
    """
    n, q = count(n, "N", 0), exact(probability(p, "p"))
    return Distribution({k: comb(n, k) * q**k * (1 - q) ** (n - k) for k in range(n + 1)})


def in_sample_errors(
    error: PointwiseError[Yhat, Y],
    hypotheses: Iterable[Hypothesis[X, Yhat]],
    pairs: Distribution[Example[X, Y]],
    n: int,
) -> Distribution[tuple[Number, ...]]:
    """The distribution of (E_in(h) for each h) over samples of N independent pairs.

    E_in depends only on how often each kind of example is drawn, which is multinomial.

    >>> from learnlaws.definitions.errors import zero_one
    >>> noisy = Distribution({("x", +1): 0.7, ("x", -1): 0.3})
    >>> in_sample_errors(zero_one, [lambda x: +1], noisy, 2)((0,))
    Fraction(49, 100)
    """
    n, hypotheses = count(n, "N", 1), hypothesis_list(hypotheses)
    kinds = checked(pairs).map(
        lambda pair: tuple(number(error(h(pair[0]), pair[1])) for h in hypotheses)
    )
    errors, chances = list(kinds.masses), [exact(p) for p in kinds.masses.values()]
    if n > MAX_DRAWS or comb(n + len(errors) - 1, n) > MAX_SAMPLES:
        raise ValueError(f"the limits are N = {MAX_DRAWS:,} and {MAX_SAMPLES:,} distinct samples")
    masses: dict[tuple[Number, ...], Number] = {}
    for sample in combinations_with_replacement(range(len(errors)), n):
        drawn = Counter(sample).items()
        orders = factorial(n) // prod(factorial(k) for _, k in drawn)
        e_ins = tuple(
            sum((errors[i][h] * k for i, k in drawn), ZERO) / n for h in range(len(hypotheses))
        )
        masses[e_ins] = masses.get(e_ins, ZERO) + orders * prod(chances[i] ** k for i, k in drawn)
    return Distribution(masses)


def deviation_probability(
    error: PointwiseError[Yhat, Y],
    hypotheses: Iterable[Hypothesis[X, Yhat]],
    pairs: Distribution[Example[X, Y]],
    n: int,
    epsilon: NumberLike,
) -> Number:
    """P(|E_in(h) - E_out(h)| > ε for some h), over samples of N independent pairs.

    >>> from learnlaws.definitions.errors import zero_one
    >>> coin = Distribution({("x", +1): 1, ("x", -1): 1})
    >>> deviation_probability(zero_one, [lambda x: +1], coin, n=6, epsilon="1/3")
    Fraction(1, 32)
    """
    tolerance, hypotheses = non_negative(epsilon, "ε"), hypothesis_list(hypotheses)
    over_samples = in_sample_errors(error, hypotheses, pairs, n)
    e_outs = [e_out(error, h, pairs) for h in hypotheses]
    return over_samples.expect(
        lambda e_ins: any(abs(a - b) > tolerance for a, b in zip(e_ins, e_outs, strict=True))
    )
