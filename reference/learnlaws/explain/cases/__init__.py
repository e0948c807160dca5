"""The case that each law is worked on: small enough to check by hand. No answer is stored."""

from learnlaws.explain.cases import game, learning, pocket

CASES = learning.CASES | pocket.CASES | game.CASES
