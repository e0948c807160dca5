"""Proofs about weighted errors, for samples of every size.

Each in-sample error is one loop, `tally`, and then a ratio. Starting that loop from symbols
instead of zeros runs the shipped code as if any number of rows had come before. That gives the
step of an induction on the rows; `EMPTY` gives its base. Taken on trust: that the errors hand
each row to the loop once, however many rows there are.
"""

from itertools import product
from unittest.mock import patch

from sympy import Function, Integer, symbols

from learnlaws.definitions.risk import e_in
from learnlaws.definitions.tally import EMPTY, Tally, tally
from learnlaws.definitions.weights import duplicate, error_per_example, error_per_weight
from learnlaws.laws.law import Sides
from proofs.harness import any_examples, e, h, proof

S, T, W, N, M, c, k, v, w = symbols("S T W N M c k v w")
ANY = Tally(error=S, weight=W, rows=N)
row, other = any_examples(2)
loss, other_loss = (e(h(x), y) for x, y in (row, other))


def after(earlier, function, *arguments):
    """What `function` returns if its rows follow earlier ones with this tally."""
    with patch("learnlaws.definitions.tally.EMPTY", earlier):
        return function(*arguments)


def sums(total, factor=1):
    return factor * total.error, factor * total.weight


def sums_decide(weighted_error, factor=1):
    """Two runs whose sums are in proportion stay so, and end alike, whatever their row counts."""
    twin = Tally(*sums(ANY, factor), rows=M)
    step, twin_step = after(ANY, tally, [(loss, w)]), after(twin, tally, [(loss, factor * w)])
    yield Sides(sums(step, factor), sums(twin_step))
    yield Sides(
        after(ANY, weighted_error, e, h, [row], [w]),
        after(twin, weighted_error, e, h, [row], [factor * w]),
    )


def like_copies(weighted_error, factor):
    """weighted_error = factor(Σw, N) × E_in of the copies.

    The invariant is that where the rows tally to (S, W, N), their copies tally to (S, W, W).
    """

    def copies(k):
        return Tally(S + k * loss, W + k, W + k)

    yield Sides(EMPTY, (0, 0, 0))  # base: no rows
    yield Sides(copies(0), (S, W, W))  # base: no copies of the next row
    yield Sides(after(copies(k), tally, [(loss, 1)]), copies(k + 1))  # step: one more copy
    yield Sides(after(ANY, tally, [(loss, k)]), copies(k)._replace(rows=N + 1))  # one more row
    yield Sides(
        after(ANY, weighted_error, e, h, [row], [k + 1]),
        after(copies(k), e_in, e, h, [row]) * factor(W + k + 1, N + 1),
    )
    # A list cannot have a symbolic length, so `duplicate` itself is run at a fixed size.
    sample = any_examples(3)
    for weights in filter(any, product(range(4), repeat=3)):
        on_copies = e_in(e, h, duplicate(sample, weights))
        yield Sides(
            weighted_error(e, h, sample, weights), on_copies * factor(sum(weights), Integer(3))
        )


@proof("weights.duplication", about=error_per_weight, control=error_per_example)
def duplication(weighted_error):
    """Scope: every N and all whole weights; `duplicate` itself on 3 rows of weights 0 to 3."""
    yield from like_copies(weighted_error, lambda weight, rows: 1)


@proof("weights.per-example", about=error_per_example, control=error_per_weight)
def per_example(weighted_error):
    """Scope: every N and all whole weights; `duplicate` itself on 3 rows of weights 0 to 3."""
    yield from like_copies(weighted_error, lambda weight, rows: weight / rows)


def squaring_weights(error, h, sample, weights):
    return error_per_example(error, h, sample, [weight**2 for weight in weights])


@proof("weights.minimisers", about=error_per_example, control=squaring_weights)
def minimisers(per_example):
    """Scope: every N and all weights, for any two hypotheses.

    The gap between the two is Σw/N times as wide per example, so it has the same sign.
    """

    def gap(weighted_error):
        rival = after(ANY._replace(error=T), weighted_error, e, Function("g"), [row], [w])
        return after(ANY, weighted_error, e, h, [row], [w]) - rival

    yield Sides(gap(per_example), gap(error_per_weight) * (W + w) / (N + 1))


@proof("weights.zero", about=error_per_weight, control=error_per_example)
def zero(weighted_error):
    """Scope: every N, any row and all weights. A row of weight 0 leaves both sums as they were."""
    yield Sides(sums(after(ANY, tally, [(loss, 0)])), sums(ANY))
    yield from sums_decide(weighted_error)


def halving_weights(error, h, sample, weights):
    return error_per_example(error, h, sample, [weight / 2 for weight in weights])


@proof("weights.unit", about=error_per_weight, control=halving_weights)
def unit(weighted_error):
    """Scope: every N. Under unit weights, Σw stays equal to N."""
    so_far = ANY._replace(weight=N)
    step = after(so_far, tally, [(loss, 1)])
    yield Sides(EMPTY.weight, EMPTY.rows)
    yield Sides(step.weight, step.rows)
    yield Sides(after(so_far, weighted_error, e, h, [row], [1]), after(so_far, e_in, e, h, [row]))


@proof("weights.scale", about=error_per_weight, control=error_per_example)
def scale(weighted_error):
    """Scope: every N, all weights and every factor c > 0. Both sums stay c times as large."""
    yield Sides(sums(EMPTY, c), sums(EMPTY))
    yield from sums_decide(weighted_error, c)


def first_weight_for_all(error, h, sample, weights):
    return error_per_weight(error, h, sample, [weights[0]] * len(sample))


@proof("weights.order", about=error_per_weight, control=first_weight_for_all)
def order(weighted_error):
    """Scope: every N, all weights and every order, since swaps of neighbours reach them all."""
    rows = [(loss, w), (other_loss, v)]
    yield Sides(after(ANY, tally, rows), after(ANY, tally, rows[::-1]))
    yield Sides(
        after(ANY, weighted_error, e, h, [row, other], [w, v]),
        after(ANY, weighted_error, e, h, [other, row], [v, w]),
    )
    yield from sums_decide(weighted_error)


@proof("weights.split", about=error_per_weight, control=error_per_example)
def split(weighted_error):
    """Scope: every N, any row and all weights. The two parts add to the sums what the row did."""
    parts, whole = [(loss, w), (loss, v)], [(loss, w + v)]
    yield Sides(sums(after(ANY, tally, parts)), sums(after(ANY, tally, whole)))
    yield from sums_decide(weighted_error)
