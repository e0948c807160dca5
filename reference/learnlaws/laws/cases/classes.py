"""Tables with a weight on each class."""

from dataclasses import replace
from random import Random

from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.cases.schemas import Schema
from learnlaws.laws.weights.subject import WeightedSubject


def with_class_weights(
    subject: WeightedSubject, random: Random, schema: Schema, rows: Rows
) -> Rows:
    """Weigh the labels, listed in any order; half of the time on top of the rows' own weights."""
    labels = sorted(set(rows.truth))
    random.shuffle(labels)
    if subject.takes_weights:
        choices = [1, 2, 3, 5, 25, *[0.75] * subject.takes_fractions]
    else:  # Each unit of weight becomes a copy.
        choices = [1, 2, 3, 5, *[25] * (len(rows) < 100)]
    rounds = -(-len(labels) // len(choices))
    costs = [float(cost) for _ in range(rounds) for cost in random.sample(choices, len(choices))]
    rows = rows if random.random() < 0.5 and subject.takes_weights else rows.unweighted()
    return replace(rows, class_weights=dict(zip(labels, costs, strict=False)))
