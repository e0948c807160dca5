"""Cases of a million rows, where sums overflow or lose their low bits."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from random import Random
from typing import Any

from learnlaws.laws.cases.recipe import Recipe
from learnlaws.laws.law import Cases
from learnlaws.laws.weights.subject import WeightedSubject

ROWS = 1_000_000


class Recipes(Cases[WeightedSubject, Recipe]):
    """One large table for each dtype, with and without weights."""

    enough = 1
    is_endless = False

    def count(self, subject: WeightedSubject, asked: int) -> int:
        """Return the number of combinations of dtype and weighting."""
        return len(self._forms(subject))

    def draw(self, subject: WeightedSubject, random: Random, n: int, count: int) -> Recipe:
        """Return the recipe for combination n."""
        assert subject.oracle
        schema = subject.oracle_schemas[0]
        truth = next(iter(schema.values())).reals
        is_metric_of_labels = subject.oracle.domain == "labels" and "y_pred" in schema
        labels = [min(truth), 1] if isinstance(truth[0], int) or is_metric_of_labels else None
        return Recipe(ROWS, *self._forms(subject)[n], labels, random.randrange(2**30))

    def _forms(self, subject: WeightedSubject) -> list[tuple[str, bool]]:
        if subject.takes_weights and not subject.repeats_rows:
            return [("float32", True), ("int32", True), ("float32", False)]
        return [("float32", False), ("int32", False)]

    def smaller(self, subject: WeightedSubject, case: Recipe) -> Iterator[Recipe]:
        """Yield the recipe with a tenth of the rows."""
        if case.rows >= 10:
            yield replace(case, rows=case.rows // 10)

    def to_json(self, case: Recipe) -> Mapping[str, object]:
        """Serialise the recipe, not its arrays."""
        return asdict(case)

    def from_json(self, data: Mapping[str, Any]) -> Recipe:
        """Read a recipe, refusing one that is too large."""
        recipe = Recipe(**data)
        if not 0 < recipe.rows <= ROWS or recipe.dtype not in ("float32", "int32"):
            raise ValueError(f"no such input: {recipe}")
        return recipe

    def rows(self, case: Recipe) -> int:
        """Return the recipe's number of rows."""
        return case.rows
