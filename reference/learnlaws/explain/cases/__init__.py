"""The case that each law is worked on: small enough to check by hand. No answer is stored."""

from learnlaws.explain.cases import game, growth, learning, pocket, surrogates

CASES = learning.CASES | surrogates.CASES | growth.CASES | pocket.CASES | game.CASES
