"""A run in the definition's terms: its examples (x, y), and its vectors with the bias first."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, pairwise

import numpy as np

from learnlaws.course.runs import Run
from learnlaws.course.watching.matching import Inputs
from learnlaws.course.watching.values import Matrix, Vector
from learnlaws.solvers.training import ROUNDING

MOST_INTERPRETATIONS = 24
SCORES_AT_ONCE = 10**6


@dataclass(frozen=True, eq=False)
class Interpretation:
    """Update n added `factors[n]` × y (1, x) for the example `rows[n]`, and gave `after[n]`.

    `bias` is the variable that holds the bias, if it is not part of w.
    """

    run: Run
    inputs: Inputs
    X: Matrix
    y: Matrix
    rows: Sequence[int]
    factors: Sequence[float]
    before: Matrix
    after: Matrix
    has_bias: bool = True
    bias: str = ""

    def margins(self, w: Matrix) -> Matrix:
        """y times the score of each example; 0 where rounding could decide its sign."""
        scores = self.y * (w[0] + self.X @ w[1:])
        return np.where(np.abs(scores) <= self._rounding * np.abs(w).max(), 0, scores)

    def error_bounds(self, weights: Matrix) -> tuple[Matrix, Matrix]:
        """The least and the greatest error rate of each vector, however its scores are rounded."""
        vectors, rows = np.r_[self.before[:1], self.after], np.c_[self.y, self.y[:, None] * self.X]
        low, high = [], []
        for block in np.array_split(vectors, 1 + len(vectors) * len(rows) // SCORES_AT_ONCE):
            scores, rounding = block @ rows.T, np.outer(np.abs(block).max(axis=1), self._rounding)
            low.append((scores < -rounding) @ weights)
            high.append((scores <= rounding) @ weights)
        return np.concatenate(low) / weights.sum(), np.concatenate(high) / weights.sum()

    @cached_property
    def _rounding(self) -> Matrix:
        """How far rounding may move each score, per unit of w."""
        return np.asarray(ROUNDING * (1 + np.abs(self.X).sum(axis=1)))

    @cached_property
    def examples(self) -> Counter[tuple[Vector, int]]:
        """Each distinct example, with its number of copies."""
        return Counter(zip(map(tuple, self.X.tolist()), map(int, self.y), strict=True))

    def example(self, n: int) -> tuple[Vector, int]:
        """The one that update n was made on."""
        return tuple(self.X[self.rows[n]].tolist()), int(self.y[self.rows[n]])


def interpretations(run: Run) -> list[Interpretation]:
    """Each choice of inputs and labels, among the program's variables, that explains the updates.

    A mistake counts only if every one of them shows it.
    """
    # After a fresh start the variables are searched again, which gives equal candidates.
    later = {inputs for update in run.updates for inputs in update.rows}
    equal = {a: [b for b in later if np.array_equal(a.rows, b.rows)] for a in run.updates[0].rows}
    matches = {
        inputs: [next((u.rows[b] for b in alike if b in u.rows), {}) for u in run.updates]
        for inputs, alike in equal.items()
    }
    found: dict[bytes, Interpretation] = {}
    for sign in 1, -1:  # The other sign is tried only to see an update that subtracts.
        every = (each for pair in matches.items() for each in _labelled(run, *pair, sign))
        for each in islice(every, 10 * MOST_INTERPRETATIONS):
            found.setdefault(
                np.sort(np.c_[each.X, each.y], axis=0).tobytes() + each.after.tobytes(), each
            )
        if found:
            break
    return list(found.values()) if len(found) <= MOST_INTERPRETATIONS else []


def subsets(whole: Interpretation) -> Iterator[Interpretation]:
    """On the rows that a list of indices, a mask or a number picks, if every update is on those."""
    size, run = len(whole.y), whole.run
    numbers = {
        v.value[0] for v in run.trace.values if v.time < run.loop.start and len(v.value) == 1
    }
    cuts = [int(n) for n in numbers | run.loop.bounds if n % 1 == 0 and 0 < n < size]
    columns = (column for table in whole.inputs.tables for column in table.T)
    picks = [
        np.flatnonzero(each) if len(each) == size else each.astype(int)
        for each in columns
        if set(each) <= set(range(2 if len(each) == size else size))
    ]
    picks += [rows for n in cuts for rows in np.split(np.arange(size), [n])]
    for rows in dict.fromkeys(tuple(sorted(set(each.tolist()))) for each in picks):
        at = {(tuple(whole.X[n].tolist()), whole.y[n]): k for k, n in enumerate(rows)}
        used = [at.get(whole.example(n), -1) for n in range(len(whole.rows))]
        if size / 4 <= len(rows) < size - 1 and -1 not in used:
            yield replace(whole, X=whole.X[list(rows)], y=whole.y[list(rows)], rows=used)


def _labelled(
    run: Run, inputs: Inputs, matches: list[dict[int, float]], sign: int
) -> Iterator[Interpretation]:
    Z = inputs.rows
    constant = [n for n in range(Z.shape[1]) if Z[0, n] and (Z[:, n] == Z[0, n]).all()]
    signed = [n for n in (0, -1) if not constant and set(Z[:, n]) == {-1, 1}]
    if signed:  # Each row was multiplied by its label.
        y = Z[:, signed[0]]
        Z, constant = Z * y[:, None], signed
        matches = [{n: factor * y[n] for n, factor in each.items()} for each in matches]
    before, after = (np.array([update[n] for update in run.updates]) for n in (2, 3))
    for y in _labels(inputs.table, sign):
        rows = [next((n for n, a in each.items() if a * y[n] * sign > 0), -1) for each in matches]
        if -1 in rows:
            continue
        factors = [each[n] * y[n] for each, n in zip(matches, rows, strict=True)]
        if constant:  # A constant x0 = c is a 1, once the inputs are divided by c.
            at = min(constant, key=lambda n: abs(Z[0, n]) != 1) % Z.shape[1]
            size, order = abs(Z[0, at]), [at, *(n for n in range(Z.shape[1]) if n != at)]
            scale = np.r_[Z[0, at], [size] * (Z.shape[1] - 1)]
            vectors = before[:, order] * scale, after[:, order] * scale
            yield Interpretation(
                run,
                inputs,
                Z[:, order[1:]] / size,
                y,
                rows,
                [a * size**2 for a in factors],
                *vectors,
            )
        else:
            name, bias = _separate_bias(run, np.array(factors) * y[rows])
            vectors = np.c_[bias[:-1], before], np.c_[bias[1:], after]
            yield Interpretation(run, inputs, Z, y, rows, factors, *vectors, bool(name), name)


def _labels(table: Matrix, sign: int) -> Iterator[Matrix]:
    """The columns with two values at most, as ±1. Only with other values may either be +1."""
    low, high = table.min(axis=0), table.max(axis=0)
    for column in table.T[((table == low) | (table == high)).all(axis=0)]:
        values, y = set(column.tolist()), np.where(column == column.max(), 1.0, -1.0)
        if values == {-1, 1} or (sign > 0 and values <= {-1, 1}):
            yield column
        elif sign > 0:
            yield from (y, -y)


def _separate_bias(run: Run, steps: Matrix) -> tuple[str, Matrix]:
    """A number that changes with each update, in proportion to it: its name, and its values."""
    histories: dict[str, list[float]] = defaultdict(list)
    for each in run.trace.values:
        if len(each.value) == 1 and each.time <= run.loop.end:
            history = histories[each.name]
            if each.time < run.loop.start:
                history.clear()
            history += each.value * (history[-1:] != [*each.value])
    for name, history in histories.items():
        if len(history) == len(steps) + 1:
            ratios = np.array([b - a for a, b in pairwise(history)]) / steps
            if np.allclose(ratios, ratios[0], rtol=1e-4):
                return name, np.array(history) * np.sign(ratios[0])  # A threshold is -bias.
    return "", np.zeros(len(steps) + 1)
