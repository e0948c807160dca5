"""Compare with the exact value on a million rows, where sums overflow or lose their low bits."""

import inspect
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from learnlaws.definitions.costs import Costs
from learnlaws.definitions.ideal import Interval, ideal
from learnlaws.laws.aims import Layout
from learnlaws.solvers import arrays
from learnlaws.verify import snippets
from learnlaws.verify.engine import Check, Outcome, Seen, Violation, unanswered
from learnlaws.verify.kind import Skip
from learnlaws.verify.results import Counterexample, rounded
from learnlaws.verify.weighing.asker import Asker
from learnlaws.verify.weighing.exact import Definition
from learnlaws.verify.weighing.probing import probe

ROWS, FEW_ROWS = 1_000_000, 100
# Summing float32 in pairs or blocks errs by under 1e-4; one running total errs by about 1e-2.
TOLERANCE = {32: 1e-3, 64: 1e-6}


@dataclass(frozen=True)
class Recipe:
    """`labels` are the two to draw from; without them, the values are quantities."""

    rows: int
    dtype: str
    weighted: bool
    labels: list[int] | None
    seed: int


def columns(rows: int, dtype: str, weighted: bool, labels: Any, seed: int) -> Any:
    random = np.random.RandomState(seed)
    whole = dtype == "int32"  # Then each product fits in 32 bits, and their sum does not.
    values = labels or ([3000, 3200, 3100, 3400] if whole else [1000.1, 1002.2, 1001.3, 1004.4])
    odds = [0.7, 0.3] if labels else [0.15, 0.4, 0.25, 0.2]
    truth, guess = random.choice(values, (2, rows), p=odds).astype("int32" if labels else dtype)
    weights = random.choice([3000, 5000, 9000] if whole else [0.1, 0.3, 0.7], rows).astype(dtype)
    return truth, guess, weights if weighted else None


@dataclass(frozen=True)
class Large:
    asker: Asker
    definition: Definition

    def check(self, layout: Layout) -> Check | Skip:
        rows = probe(layout)
        labelled = isinstance(rows.truth[0], int) or (
            self.definition.domain == "labels" and "y_pred" in layout
        )
        if labelled and isinstance(rows.truth[0], str):
            return Skip("the subject takes only strings as labels, and these rows are numbers")
        labels = [min(rows.truth), 1] if labelled else None
        # Code that makes the copies would run out of memory on heavy rows. Asked for far more
        # copies than could ever fit, it fails at once.
        copies = self.asker.ask(rows.weighted([1e15] * len(rows))).failure is not None
        recipes = [
            Recipe(ROWS, dtype, weighted, labels, self.asker.seed)
            for weighted in (True, False)
            for dtype in ("float32", "int32")
            if not weighted or (self.asker.weight_keyword and not copies)
        ]
        remark = f"of {ROWS:,} rows each"
        return Check(recipes[:3], self.judge, _fewer, enough=1, remark=lambda: remark)

    def replay(self, saved: Mapping[str, Any]) -> Check:
        recipe = Recipe(**saved)
        if not 0 < recipe.rows <= ROWS or recipe.dtype not in ("float32", "int32"):
            raise ValueError(f"no such input: {recipe}")
        return Check([recipe], self.judge)

    def judge(self, recipe: Recipe, thorough: bool) -> Outcome:
        # Unless it takes a few such rows, the trouble is not their number.
        few = self._compare(replace(recipe, rows=min(FEW_ROWS, recipe.rows)), lenient=True)
        return self._compare(recipe, lenient=False) if few == Seen("agreed") else few

    def _compare(self, recipe: Recipe, *, lenient: bool) -> Outcome:
        truth, guess, weights = columns(**asdict(recipe))
        is_metric = self.asker.kind == "metric"
        request = {"y_true": truth, "y_pred": guess} if is_metric else {"values": truth}
        request[self.asker.weight_field] = self._ones(recipe) if weights is None else weights
        [reply] = self.asker.subject.ask_afresh(self.asker.kind, request, [self.asker.seed])
        failure, got = reply.failure, reply.result
        if failure and (lenient or failure.hung or failure.sort == "refused"):
            return unanswered(failure)
        if failure and "MemoryError" in failure.what:
            return unanswered(failure)
        right = self._right_answers(truth, guess if is_metric else None, weights)
        tolerance = TOLERANCE[32 if recipe.dtype == "float32" or reply.bits < 64 else 64]
        if isinstance(got, int | float) and any(
            low - tolerance * abs(low) <= got <= high + tolerance * abs(high) for low, high in right
        ):
            return Seen("agreed")
        example = Counterexample(
            rows=recipe.rows,
            input=asdict(recipe),
            got=failure.what if failure else rounded(got),
            expected=" or ".join(" to ".join(dict.fromkeys(map(rounded, pair))) for pair in right),
            names=("got", self.definition.name),
            question=f"on {recipe.rows:,} rows of {recipe.dtype}",
            reproduce=self._snippet(recipe, list(request)),
        )
        return Violation(lambda: example)

    def _ones(self, recipe: Recipe) -> Any:
        dtype = "int64" if self.asker.whole_weights else recipe.dtype
        return np.ones(recipe.rows, dtype) if self.asker.requires_weights else None

    def _right_answers(self, truth: Any, guess: Any, weights: Any) -> list[tuple[float, float]]:
        error, reject = self.definition.error, float(truth.min())
        if isinstance(error, Costs):
            truth = np.where(truth == 1, 1, -1)
            guess = None if guess is None else np.where(guess == 1, 1, -1)
        if guess is not None:
            value = float(arrays.error_per_weight(error, guess, truth, weights))
            return [(value, value)]
        best = ideal(error, arrays.distribution(truth, weights))
        if isinstance(best, Interval):
            return [(float(best.low), float(best.high))]
        labels = [reject if isinstance(error, Costs) and y == -1 else float(y) for y in best]
        return [(y, y) for y in sorted(labels)]

    def _snippet(self, recipe: Recipe, fields: list[str]) -> str:
        source = inspect.getsource(columns).partition("\n")[2]
        made = ", ".join(map(repr, asdict(recipe).values()))
        *data, weights = fields
        sources = dict(zip(data, ("truth", "guess"), strict=False))
        if recipe.weighted:
            sources[weights] = "weights"
        elif (ones := self._ones(recipe)) is not None:
            sources[weights] = f"np.ones({recipe.rows}, {ones.dtype.name!r})"
        call = snippets.request(self.asker.subject, self.asker.kind, sources, str(self.asker.seed))
        return "\n".join([
            snippets.preamble(self.asker.subject.target)[0],
            f"def columns({', '.join(asdict(recipe))}):\n{source.rstrip()}",
            f"truth, guess, weights = columns({made})",
            f"print({call})",
        ])  # fmt: skip


def _fewer(recipe: Recipe) -> Iterator[Recipe]:
    if recipe.rows >= 10:
        yield replace(recipe, rows=recipe.rows // 10)
