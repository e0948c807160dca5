"""Compare a random subject in distribution. Equal seeds do not couple the two sides."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from random import Random
from statistics import fmean

from learnlaws.verify.judge.answers import Answer, Gap, features

# A run samples at most ten of our laws, so at most one run in 1,000 has a false alarm.
FALSE_ALARMS_PER_LAW = Fraction(1, 10_000)
# A sequential test: the number of seeds at each interim look, and its share of the error rate.
LOOKS = {
    9: Fraction(1, 2),
    14: Fraction(1, 4),
    24: Fraction(1, 8),
    48: Fraction(1, 16),
    96: Fraction(1, 16),
}


def significance_level(test: int) -> Fraction:
    """Return the significance level of a law's n-th test. The levels sum to the law's rate.

    >>> sum(map(significance_level, range(1, 1000))) < FALSE_ALARMS_PER_LAW
    True
    """
    return FALSE_ALARMS_PER_LAW / (test * (test + 1))


def t_statistic(a: Sequence[float], b: Sequence[float]) -> float:
    """Return the two-sample t statistic for a above b, with a pooled variance.

    >>> round(t_statistic([3, 5], [0, 2]), 2)
    2.12
    """
    means = fmean(a), fmean(b)
    squares = sum(
        (x - mean) * (x - mean) for side, mean in zip((a, b), means, strict=True) for x in side
    )
    error = math.sqrt(squares / (len(a) + len(b) - 2) * (1 / len(a) + 1 / len(b)))
    apart = means[0] - means[1]
    return apart / error if error else math.copysign(math.inf, apart) if apart else 0


def has_mean(values: Sequence[float]) -> bool:
    """True if the values are finite, and their sum does not overflow."""
    return math.isfinite(sum(map(abs, values)))


def mean_gaps(lefts: Sequence[Answer], rights: Sequence[Answer]) -> list[tuple[float, Gap]]:
    """Return each gap between the means beyond rounding, with its t statistic, largest first."""
    found = []
    precision = max(answer.precision for answer in (*lefts, *rights))
    for feature, scale in features([*lefts, *rights]):
        a, b = ([answer.at(feature) or 0.0 for answer in side] for side in (lefts, rights))
        if has_mean(a + b) and abs(fmean(a) - fmean(b)) > precision * scale:
            found.append((t_statistic(a, b), Gap(feature, abs(fmean(a) - fmean(b)), scale)))
    return sorted(found, key=lambda pair: (-abs(pair[0]), -pair[1].relative))


@cache
def _null_counts(n: int) -> list[int]:
    """Return the null distribution of the Mann-Whitney U for two samples of n, as counts."""
    counts = [1] + [0] * (n * n)
    for k in range(1, n + 1):  # The Gaussian binomial: a product of (1 - q^(n+k)) / (1 - q^k).
        for u in range(n * n, n + k - 1, -1):
            counts[u] -= counts[u - n - k]
        for u in range(k, n * n + 1):
            counts[u] += counts[u - k]
    return counts


def rank_sum_p(a: Sequence[float], b: Sequence[float], random: Random) -> Fraction:
    """The exact one-sided Mann-Whitney p-value for a above b. Ties are broken at random.

    >>> rank_sum_p([4, 5, 6], [1, 2, 3], Random(0))
    Fraction(1, 20)
    """
    higher, lower = ([(x, random.random()) for x in side] for side in (a, b))
    inversions = sum(x < y for x in higher for y in lower)
    counts = _null_counts(len(a))
    return Fraction(sum(counts[: inversions + 1]), sum(counts))


def confirming_draws(
    draw: Callable[[int], tuple[float | None, float | None]], shift: float, chance: Fraction
) -> int:
    """Return how many fresh pairs confirmed that left - right is about `shift`; 0 if none did.

    If both sides have the same distribution, the rank test errs with probability at most `chance`.
    The t test must agree with it, so that sides that differ only in variance are not told apart.
    """
    lefts: list[float] = []
    rights: list[float] = []
    for pairs, share in LOOKS.items():
        while len(lefts) < pairs:
            a, b = draw(len(lefts))
            if a is None or b is None:
                return 0
            # In hundredths of the shift, so that rounding errors do not order equal answers.
            a, b = (100 * value / shift for value in (a, b))
            if not has_mean([*lefts, *rights, a, b]):
                return 0
            lefts.append(round(a))
            rights.append(round(b))
            if len(lefts) == 4 and t_statistic(lefts, rights) < 0.5:
                return 0
        t, allowed = t_statistic(lefts, rights), chance * share
        if t < math.sqrt(pairs) / 2.5:  # Too weak to reach significance by the last look.
            return 0
        t_tail = (1 + t * t / (pairs - 1)) ** (-(pairs - 1) / 2) / 2  # A bound on P(T > t).
        if t_tail <= allowed and rank_sum_p(lefts, rights, Random(pairs)) <= allowed:
            return pairs
    return 0
