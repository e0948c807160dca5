"""What is claimed of a solver. Each kind puts its own prefix before these names."""

from collections.abc import Mapping

# In the order in which they are asked: each takes the ones before it for granted.
STATEMENTS = {
    "exists": "Every game has an equilibrium, so at least one is returned.",
    "shape": "A strategy has one probability for each choice that the player has.",
    "probabilities": "Probabilities are finite, not negative, and add up to 1.",
    "regret": "Neither player gains by deviating from what is returned, beyond rounding.",
    "rescaling": "A game that is solved is also solved with its payoffs in other units.",
}
ASSUMES = {
    "exists": "a finite game, in mixed strategies, that the solver does not refuse",
    "shape": "an answer was returned",
    "probabilities": "the answer has the right shape",
    "regret": "the answer is a pair of mixed strategies; any equilibrium passes",
    "rescaling": "the factors are positive; the answer need not be the same equilibrium",
}


def prefixed(prefix: str, texts: Mapping[str, str]) -> dict[str, str]:
    return {f"{prefix}.{name}": text for name, text in texts.items()}
