"""The cases of a run, which depend on its seed alone."""

from collections.abc import Sequence
from random import Random

from learnlaws.definitions.costs import Costs
from learnlaws.laws import aims
from learnlaws.laws.aims import Layout
from learnlaws.laws.rewrites import ZERO, Rewrite
from learnlaws.laws.rows import Rows
from learnlaws.verify.weighing.exact import Definition

Tables = Sequence[tuple[Layout, Rows]]


def base_tables(layouts: Sequence[Layout], count: int, seed: int, fewest: int) -> Tables:
    """Small ones first, so that a fault shows up small. The laws share them, and their answers."""
    random = Random(f"tables {seed}")
    more = 0 if fewest <= 3 else fewest - 2
    tables = []
    for n in range(count):
        layout, weights = random.choice(layouts), aims.WEIGHTS[n % len(aims.WEIGHTS)]
        if n < 0.7 * count:
            size = more + random.choice((2, 3, 3, 4))
        elif n < 0.9 * count:
            size = more + random.randint(5, 12)
        else:  # Some models do nothing until they have a crowd.
            size, weights = random.randint(42, 48), aims.light
        tables.append((layout, aims.draw_rows(random, layout, size, weights)))
    return tables


def aimed(law: Rewrite, tables: Tables, seed: int) -> list[Rows]:
    random = Random(f"{law.id} {seed}")
    return [law.aim(random, layout, rows) for layout, rows in tables]


def for_definition(definition: Definition, tables: Tables, seed: int) -> list[Rows]:
    """In turn: with weights, with some of them zero, and without."""
    random = Random(f"{definition.name} {seed}")
    cases = []
    for n, (layout, rows) in enumerate(tables):
        if isinstance(definition.error, Costs) and n % 2:
            rows = aims.near_threshold(random, definition.error, rows)
        if n % 4 == 3 and definition.domain == "reals":  # Not whole, and still exact.
            rows = rows.stretched(0.75)
        cases.append((rows, ZERO.aim(random, layout, rows), rows.unweighted())[n % 3])
    return cases
