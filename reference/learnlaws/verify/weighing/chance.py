"""Compare a random subject in distribution. Equal seeds do not couple the two sides."""

import math
from collections.abc import Sequence
from fractions import Fraction
from statistics import fmean, variance

from learnlaws.verify.weighing.answers import NO_GAP, Answer, Gap, features
from learnlaws.verify.weighing.noise import Side

# So a run raises a false alarm by chance at most once in 1,000.
CHANCE_PER_TEST = Fraction(1, 100_000)
TESTS_PER_RUN = 100

STANDARD_ERRORS = 4
FIRST_FRESH_DRAW = 100
MOST_PAIRS = 200


def suspect_gap(lefts: Sequence[Answer], rights: Sequence[Answer]) -> Gap:
    """The widest gap between the means that stands out from the spread. A hint, not a proof."""
    gaps = []
    for feature, scale in features([*lefts, *rights]):
        a, b = ([answer.at(feature) or 0.0 for answer in side] for side in (lefts, rights))
        if all(map(math.isfinite, a + b)):
            apart = abs(fmean(a) - fmean(b))
            if apart > STANDARD_ERRORS * math.sqrt((variance(a) + variance(b)) / len(a)):
                gaps.append(Gap(feature, apart, apart / scale))
    return max(gaps, key=lambda gap: gap.relative, default=NO_GAP)


def evidence(wins: int, losses: int) -> Fraction:
    """The wealth of a gambler who bets on every bias of a coin at once, starting from 1.

    If the coin is fair, it ever reaches 1/p with chance at most p (Ville's inequality), so the
    test may stop whenever it likes.

    >>> evidence(3, 3) < 1 < 100_000 < evidence(22, 0)
    True
    """
    tosses = wins + losses
    return Fraction(2**tosses, (tosses + 1) * math.comb(tosses, wins))


def is_confirmed(left: Side, right: Side, gap: Gap) -> bool:
    """Whether fresh seeds bear the gap out. Each of two tests has half of the allowed chance.

    If the sides are alike, all n draws of one lie beyond all n of the other with chance
    2 / C(2n, n), which settles a plain case early; and in each pair either side is as likely
    to be the larger, which a sign test goes on to use.
    """
    lefts: list[float] = []
    rights: list[float] = []
    above = below = 0
    for pairs in range(1, MOST_PAIRS + 1):
        draw = FIRST_FRESH_DRAW + 2 * pairs
        a, b = left.answer(draw).at(gap.feature), right.answer(draw + 1).at(gap.feature)
        if a is None or b is None:
            return False
        lefts.append(a)
        rights.append(b)
        above += a - b > gap.absolute / 4
        below += b - a > gap.absolute / 4
        apart = max(min(lefts) - max(rights), min(rights) - max(lefts)) > gap.absolute / 10
        if apart and Fraction(2, math.comb(2 * pairs, pairs)) <= CHANCE_PER_TEST / 2:
            return True
        if evidence(above, below) >= 2 / CHANCE_PER_TEST:
            return True
        if pairs > 3 and 3 * abs(above - below) < pairs - 1:  # Too even to be worth the wait.
            return False
    return False
