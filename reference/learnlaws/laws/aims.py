"""Tiny tables, aimed at the places where weighted code goes wrong.

Each generator takes a `random.Random`. The verifier passes a seeded one, so that a run depends
on its seed alone; Hypothesis passes its own, and so can shrink what is drawn.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from random import Random

from learnlaws.definitions.costs import Costs
from learnlaws.laws.rows import Cell, Rows


@dataclass(frozen=True)
class Pool:
    """The values of a column, simplest first.

    An outlier may carry weight. An extreme value would defeat an honest solver, so it only
    ever appears in a row of weight zero.
    """

    values: tuple[Cell, ...]
    outliers: tuple[Cell, ...] = ()
    extremes: tuple[Cell, ...] = ()

    @property
    def holds_labels(self) -> bool:
        return isinstance(self.values[0], int | str)

    def __contains__(self, cell: Cell) -> bool:
        return cell in self.values or cell in self.outliers or cell in self.extremes

    def draw(self, random: Random, size: int) -> list[Cell]:
        # A narrow choice makes ties and repeated values common.
        choices = random.sample(self.values, min(len(self.values), random.choice((2, 3, 7, 50))))
        cells = [random.choice(choices) for _ in range(size)]
        if random.random() < 0.85:
            cells[: len(choices)] = choices[:size]
        if self.outliers and random.random() < 0.1:
            cells[0] = random.choice(self.outliers)
        return random.sample(cells, size)


Layout = Mapping[str, Pool]
Weights = Callable[[Random, int], list[int]]


def light(random: Random, size: int) -> list[int]:
    return [random.randint(1, 4) for _ in range(size)]


def heavy(random: Random, size: int) -> list[int]:
    """Enough to pass a least leaf size, where light weights leave a tree a stump."""
    return [random.randint(20, 30) for _ in range(size)]


def one_heavy(random: Random, size: int) -> list[int]:
    return random.sample([random.choice((9, 25)), *light(random, size - 1)], size)


def equal(random: Random, size: int) -> list[int]:
    return [random.choice((2, 3, 5))] * size


def tied(random: Random, size: int) -> list[int]:
    """Some of the rows hold exactly half of the weight."""
    some, others = light(random, size // 2), light(random, size - size // 2)
    excess = sum(some) - sum(others)
    (others if excess > 0 else some)[0] += abs(excess)
    return random.sample(some + others, size)


WEIGHTS: tuple[Weights, ...] = (light, heavy, tied, one_heavy, equal)

# Exact in binary, so that scaled weights keep their ratios, yet no power of two, which would
# pass through a float unnoticed.
FACTORS = (3, 0.75, 7, 0.1875, 1001)


def draw_rows(random: Random, layout: Layout, size: int, weights: Weights) -> Rows:
    """A table of at least two rows, with whole positive weights held as floats."""
    columns = {name: tuple(pool.draw(random, size)) for name, pool in layout.items()}
    queries: tuple[Cell, ...] = ()
    if "X" in layout:
        if size > 2 and random.random() < 0.5:
            # One input with two targets: even a model that interpolates has to weigh them.
            columns["X"] = (columns["X"][1], *columns["X"][1:])
            other = next(y for y in layout["y"].values if y != columns["y"][1])
            columns["y"] = (other, *columns["y"][1:])
        queries = tuple(dict.fromkeys([*columns["X"][:4], *layout["X"].draw(random, 2)]))
    return Rows(columns, tuple(map(float, weights(random, size))), queries=queries)


def with_weightless_rows(random: Random, layout: Layout, rows: Rows) -> Rows:
    """Rows of weight zero: a whole class; or new ones, among the others or far from them."""
    if isinstance(rows.truth[0], int | str) and len(set(rows.truth)) > 1 and random.random() < 0.35:
        lost = random.choice(sorted(set(rows.truth)))
        return rows.weighted(
            w * (y != lost) for w, y in zip(rows.row_weights, rows.truth, strict=True)
        )
    for _ in range(random.choice((1, 1, 1, 2)) if len(rows) < 20 else len(rows) // 2):
        far = random.random() < 0.35
        columns = {}
        for name, pool in layout.items():
            unseen = [y for y in pool.values if pool.holds_labels and y not in rows.columns[name]]
            aimed = pool.extremes if far and pool.extremes else unseen
            cell = random.choice(aimed if aimed and random.random() < 0.8 else pool.values)
            columns[name] = (*rows.columns[name], cell)
        order = list(range(len(rows)))
        order.insert(random.randint(0, len(rows)), len(rows))
        rows = replace(rows, columns=columns, weights=(*rows.row_weights, 0.0)).take(order)
    return rows


def with_class_weights(random: Random, layout: Layout, rows: Rows) -> Rows:
    """Weigh the labels, half of the time on top of the rows' own weights."""
    labels = sorted(set(rows.truth))
    costs = map(float, random.sample((1, 2, 3, 5, 25), len(labels)))
    rows = rows if random.random() < 0.5 else rows.unweighted()
    return replace(rows, class_weights=dict(zip(labels, costs, strict=True)))


def with_factor(random: Random, layout: Layout, rows: Rows) -> Rows:
    return replace(rows, factor=random.choice(FACTORS))


def near_threshold(random: Random, costs: Costs, rows: Rows) -> Rows:
    """Weigh the rows so that accepting is just right, or just wrong, whatever the costs."""
    accept = sum(w for w, y in zip(rows.row_weights, rows.truth, strict=True) if y == 1)
    reject = sum(rows.row_weights) - accept
    if not (accept and reject and costs.false_accept and costs.false_reject):
        return rows
    odds = float(costs.false_accept / costs.false_reject) * random.choice((0.5, 0.8, 1.25, 2))
    more = odds * reject / accept
    lift = {True: max(more, 1), False: max(1 / more, 1)}
    pairs = zip(rows.row_weights, rows.truth, strict=True)
    return rows.weighted(float(round(w * lift[y == 1])) for w, y in pairs)
