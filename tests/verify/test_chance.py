from fractions import Fraction

from learnlaws.verify.weighing.chance import evidence


def test_the_evidence_is_a_fair_bet():
    """A martingale that starts at 1, which is what Ville's inequality asks for."""
    assert evidence(0, 0) == 1
    for wins in range(20):
        for losses in range(20):
            after = evidence(wins + 1, losses) + evidence(wins, losses + 1)
            assert after * Fraction(1, 2) == evidence(wins, losses)
