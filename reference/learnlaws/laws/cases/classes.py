"""Tables with a weight on each class."""

from dataclasses import replace
from random import Random

from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.cases.schemas import Schema
from learnlaws.laws.weights.subject import WeightedSubject


def with_class_weights(
    subject: WeightedSubject, random: Random, schema: Schema, rows: Rows
) -> Rows:
    """Weigh the labels, half of the time on top of the rows' own weights."""
    labels = sorted(set(rows.truth))
    choices = (1, 2, 3, 5, 25, *((0.75,) if subject.takes_fractions else ()))
    costs = map(float, random.sample(choices, len(labels)))
    rows = rows if random.random() < 0.5 else rows.unweighted()
    return replace(rows, class_weights=dict(zip(labels, costs, strict=True)))
