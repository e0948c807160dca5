"""Tables with a weight on each class."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.cases.schemas import Schema
from learnlaws.laws.cases.tables import Tables
from learnlaws.laws.weights.subject import WeightedSubject

BALANCED = 'class_weight="balanced"'


def with_class_weights(
    subject: WeightedSubject, random: Random, schema: Schema, rows: Rows
) -> Rows:
    """Add class weights in a random key order, half of the time on top of the row weights."""
    labels = rows.classes
    random.shuffle(labels)
    if subject.takes_weights:
        choices = [1, 2, 3, 5, 25, *[0.75] * subject.takes_fractions]
    else:  # Each unit of weight becomes a copy.
        choices = [1, 2, 3, 5, *[25] * (len(rows) < 100)]
    rounds = -(-len(labels) // len(choices))
    costs = [float(cost) for _ in range(rounds) for cost in random.sample(choices, len(choices))]
    rows = rows if random.random() < 0.5 and subject.takes_weights else rows.unweighted()
    return replace(rows, class_weights=dict(zip(labels, costs, strict=False)))


def as_vector(rows: Rows) -> list[float]:
    """Return the class weights indexed by the labels 0, 1, 2, ...; empty for other labels.

    The length is that of a row's prediction vector. If predictions are scalars, every label must be
    present.
    """
    labels, first = {*rows.truth, *rows.class_weights}, rows.records[0][-1]
    width = len(first) if isinstance(first, tuple) else len(labels)
    is_numbered = all(isinstance(y, int) and 0 <= y < width for y in (*labels, *rows.labels))
    return (
        [rows.class_weights.get(y, 1.0) for y in range(width)] if is_numbered and width > 1 else []
    )


class Balanced(Rows):
    """Rows that are passed with class_weight="balanced". Derived tables keep this type."""

    def to_json(self) -> dict[str, object]:
        """Serialise the rows, with the flag."""
        return {**super().to_json(), "balanced": True}


class BalancedTables(Tables):
    """The usual tables, followed by a few with class_weight="balanced"."""

    def large(self, subject: WeightedSubject, seed: int) -> Iterable[Rows]:
        """Yield the large tables, then the balanced ones."""
        yield from super().large(subject, seed)
        for n in range(count := subject.balanced_cases):
            yield Balanced.of(self.draw(subject, Random(f"{seed} balanced {n}"), n, count))

    def smaller(self, subject: WeightedSubject, case: Rows) -> Iterator[Rows]:
        """Try without balancing first."""
        if isinstance(case, Balanced):
            yield Rows.of(case)
        yield from super().smaller(subject, case)

    def ordinary(self, subject: WeightedSubject, case: Rows) -> Rows:
        """Return the ordinary table, balanced if the case is."""
        rows = super().ordinary(subject, case)
        return Balanced.of(rows) if isinstance(case, Balanced) else rows

    def from_json(self, data: Mapping[str, Any]) -> Rows:
        """Read a table, balanced if it was saved so."""
        return (Balanced if data.get("balanced") else Rows).from_json(data)

    def table(self, case: Rows) -> Mapping[str, Sequence[object]]:
        """Add a column that shows the balancing."""
        balanced = {"class weight": ["balanced"] * len(case)} if isinstance(case, Balanced) else {}
        return {**super().table(case), **balanced}

    def tags(self, case: Rows) -> frozenset[str]:
        """Add a tag for the balancing."""
        return super().tags(case) | ({BALANCED} if isinstance(case, Balanced) else set())
