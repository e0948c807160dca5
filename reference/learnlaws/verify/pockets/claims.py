"""What is claimed of a pocket: each law's statement, its assumptions and an example."""

LAWS = {
    "pocket.reachable": "The result is a pocket that some sequence of draws could give.",
    "pocket.separable": "On separable data, with enough updates, it halts with no mistakes.",
    "pocket.monotone": "Under one seed, a larger budget never gives a larger error.",
    "pocket.distribution": "Over many seeds, each pocket comes up with its exact probability.",
}
ASSUMES = {
    "pocket.reachable": "the start is w = 0; any order, rule for sign(0) or positive scale passes",
    "pocket.separable": "some vector separates the sample with a margin",
    "pocket.monotone": "a seed fixes the draws, whatever the budget",
    "pocket.distribution": "mistakes are drawn at random, in proportion to their weights",
}

_POCKET = """
from learnlaws.definitions.pocket import *
sample = [((-1,), -1), ((0,), +1), ((1,), -1), ((2,), +1), ((3,), +1)]
"""
_CHANCES = f"""{_POCKET}\
chances = outcome_distribution(sample, 1)
{{tuple(map(int, w)): str(p) for w, p in chances.masses.items()}}
"""
EXAMPLES = {
    "pocket.reachable": f"""{_CHANCES}\
chances(pocket(sample, 1, seed=0))  # what a right pocket returns is among them
chances((1, 1))  # no draw gives this one: a violation
""",
    "pocket.separable": """
from learnlaws.definitions.pocket import *
sample = [((-1,), -1), ((1,), -1), ((2,), +1)]
[str(step.error) for step in trace(sample, 100, order="cyclic")]  # it stops early, at 0
""",
    "pocket.monotone": f"""{_POCKET}\
[str(Training(sample).error(pocket(sample, budget, seed=1))) for budget in range(6)]
[str(step.error) for step in trace(sample, 5, seed=1)]  # the running vector's error may rise
""",
    "pocket.distribution": f"""{_CHANCES}\
from collections import Counter
Counter(tuple(map(int, pocket(sample, 1, seed=seed))) for seed in range(300))
""",
}
