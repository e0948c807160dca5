"""Pair a subject with an oracle: find inputs that suit both, and the definition it computes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import permutations

from learnlaws.definitions import confusion
from learnlaws.definitions.errors import NumericError, Pinball, absolute, squared, zero_one
from learnlaws.exact.numbers import Number
from learnlaws.files.costs import MEASURES, read_costs
from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.cases.schemas import CONSTANT_FEATURE, PLUS_MINUS, ZERO_ONE, Pool, Schema
from learnlaws.laws.failures import Inapplicable, NoAnswer
from learnlaws.laws.law import Sides
from learnlaws.laws.oracle import OF_SCORES, LeastCost, Oracle, Ratio, Variance
from learnlaws.laws.weights.subject import WeightedSubject
from learnlaws.verify.adapters.probing import Prober, easy_table
from learnlaws.verify.judge.answers import PRECISION, gaps
from learnlaws.verify.judge.sides import as_answers
from learnlaws.verify.subject.target import CannotVerify

Formula = Callable[[Rows], object]


def _far(matrix: confusion.Confusion) -> Number | None:
    return None if (right := confusion.specificity(matrix)) is None else 1 - right


def _frr(matrix: confusion.Confusion) -> Number | None:
    return None if (right := confusion.recall(matrix)) is None else 1 - right


FORMULA_SIZES = (15, 15, 8, 9, 10, 11, 12, 13, 14, 23)
MINIMISERS: Mapping[str, NumericError] = {"mode": zero_one, "mean": squared, "median": absolute}
RATIOS: Mapping[str, Callable[[confusion.Confusion], Number | None]] = {
    "accuracy": confusion.accuracy,
    "precision": confusion.precision,
    "recall": confusion.recall,
    "specificity": confusion.specificity,
    "f1": confusion.f1,
    "balanced-accuracy": confusion.balanced_accuracy,
    "far": _far,
    "frr": _frr,
}


def named_oracles(fields: Sequence[str]) -> dict[str, Oracle]:
    """Return the oracles that take no argument and suit a subject with these fields."""
    errors = MEASURES if "y_pred" in fields else {**MINIMISERS, **MEASURES}
    known = {name: Oracle(name, error) for name, error in errors.items()}
    if "y_pred" in fields:
        known |= {name: Ratio(name, zero_one, ratio) for name, ratio in RATIOS.items()}
    elif "values" in fields:
        known["variance"] = Variance("variance", squared)
    return known


def read_oracle(name: str, kind: str, fields: Sequence[str]) -> Oracle:
    """Parse the argument of --matches. Raises CannotVerify."""
    known, is_metric = named_oracles(fields), "y_pred" in fields
    known |= OF_SCORES if is_metric else {}
    levels = ["pinball"] if is_metric else ["pinball", "quantile"]
    priced = ["costs", "best-threshold"] if is_metric else ["costs"]
    family, colon, argument = name.partition(":")
    try:
        if family in levels and colon:
            return Oracle(name, Pinball(argument.strip()))
        if family in priced and colon:
            return (Oracle if family == "costs" else LeastCost.under)(name, read_costs(argument))
    except ValueError as error:
        raise CannotVerify(f"--matches {name}: {error}") from None
    if name not in known:
        families = [*(f"{x}:Q" for x in levels), *(f"{x}:ACCEPT,REJECT" for x in priced)]
        choices = ", ".join([*known, *families])
        raise CannotVerify(f"a subject of the kind {kind} can match {choices}; not {name!r}")
    return known[name]


def schemas_for(subject: WeightedSubject, oracle: Oracle, prober: Prober) -> list[Schema]:
    """Return the subject's schemas on which the oracle is defined."""
    schemas = [{**each, "X": CONSTANT_FEATURE} if "X" in each else each for each in subject.schemas]
    if oracle.is_binary:
        codings = prober.accepted(
            {name: pool if name == "X" else labels for name, pool in schemas[0].items()}
            for labels in (PLUS_MINUS, ZERO_ONE)
        )
        usual = codings[:1] if oracle.costs else codings[-1:]
        return supported_schemas(subject, oracle, codings) or usual
    if oracle.domain == "reals":
        return [each for each in schemas if isinstance(easy_table(each).truth[0], int | float)]
    return supported_schemas(subject, oracle, schemas) or schemas


def recognise(subject: WeightedSubject) -> Oracle | None:
    """Return the definition that a function computes without weights, if there is one."""
    tables = [
        easy_table(schema, variant, size).unweighted()
        for schema in subject.schemas
        for variant, size in enumerate((15, 2, 3, 4, 5, 8))
    ]
    cells = [column[0] for rows in tables for column in rows.columns.values()]
    for name, error in (MEASURES if "y_pred" in subject.schemas[0] else MINIMISERS).items():
        oracle = Oracle(name, error, per_example=subject.meaning == "cost")
        allowed = float | int if oracle.domain == "reals" else float | int | str
        is_defined = all(isinstance(cell, allowed) for cell in cells)
        if is_defined and all(_is_right(subject, oracle, rows) for rows in tables):
            return oracle
    return None


def formula_found(subject: WeightedSubject, fields: Sequence[str]) -> str:
    """Return a sentence naming the definition that it computes on easy tables, or ""."""
    for oracle in named_oracles(fields).values():
        oracle = replace(oracle, per_example=subject.meaning == "cost")
        # Code written for the labels 0 and 1 may run on others, with wrong results.
        schemas = subject.schemas[: 1 if oracle.domain == "labels" else None]
        pools = [pool for schema in schemas for pool in schema.values()]
        if not all(_suits(oracle, pool) for pool in pools):
            continue
        sizes = enumerate(FORMULA_SIZES)
        tables = [easy_table(schemas[n // 2 % len(schemas)], n, size) for n, size in sizes]
        tables = [
            rows if n % 2 and subject.takes_weights else rows.unweighted()
            for n, rows in enumerate(tables)
        ]
        if all(_is_right(subject, oracle, rows) for rows in tables):
            labels = "/".join(map(repr, pools[0].values))
            return computes(oracle, f" of the labels {labels}" * pools[0].holds_labels)
    return ""


def computes(oracle: Oracle, tables: str, who: str = "It") -> str:
    """Return the report's hint that a definition fits."""
    return (
        f"{who} computes {oracle.title} on {len(FORMULA_SIZES)} easy tables{tables}. "
        f"For a full check of that formula, give --matches {oracle.name}."
    )


def _suits(oracle: Oracle, pool: Pool) -> bool:
    if oracle.domain == "reals":
        return isinstance(pool.values[0], float | int)
    if isinstance(oracle, Ratio):  # Only for these pools is the ratio defined on every easy table.
        return pool.holds_labels and (1 in pool.values or not oracle.is_binary)
    return isinstance(pool.values[0], float | int | str)


def _is_right(subject: WeightedSubject, oracle: Oracle, rows: Rows) -> bool:
    return agrees(subject, oracle.right_answers, rows) is not False


def agrees(subject: WeightedSubject, formula: Formula, rows: Rows) -> bool | None:
    """True if the subject gives one of the formula's answers, to float32 precision.

    None if the formula is undefined on these rows.
    """
    try:
        right = formula(rows)
    except (ArithmeticError, Inapplicable, TypeError, ValueError):
        return None
    try:
        sides = Sides(subject.value(rows), right, "in")
    except NoAnswer:
        return False
    except Inapplicable:
        return None
    return not gaps(*as_answers(sides, 10 * PRECISION[32], 1e-3))


def supported_schemas(
    subject: WeightedSubject, oracle: Oracle, schemas: list[Schema]
) -> list[Schema]:
    """Keep the schemas that it gets right on easy tables: 0/1 code is not wrong on -1 or 2."""

    def easy_tables(schema: Schema) -> Iterator[Rows]:
        rows = easy_table(schema)
        if not subject.is_estimator:
            yield from (easy_table(schema, variant).unweighted() for variant in range(3))
        # Can it answer with each of the labels at all?
        for label in rows.labels if "y_pred" not in schema else ():
            if not subject.is_estimator:
                yield replace(rows.unweighted(), columns=dict.fromkeys(schema, (label,) * 3))
            else:
                heavy = 1e4 if subject.takes_weights else 10.0
                weighted = rows.weighted(heavy if y == label else 1.0 for y in rows.truth)
                yield weighted if subject.takes_weights else weighted.repeated()

    def close_votes(schema: Schema) -> Iterator[Rows]:
        """A model that thresholds the mean label at 1/2 gets only a narrow -1/+1 majority wrong."""
        rows = easy_table(schema).unweighted()
        for pair in permutations(rows.labels) if len(rows.labels) == 2 else ():
            yield replace(rows, columns={**rows.columns, "y": (pair * 8)[: len(rows)]})

    def right_on(tables: Callable[[Schema], Iterator[Rows]], among: list[Schema]) -> list[Schema]:
        return [s for s in among if all(_is_right(subject, oracle, rows) for rows in tables(s))]

    def classes(schema: Schema) -> int:
        return len(easy_table(schema).labels)

    kept = right_on(easy_tables, schemas)
    closer = right_on(close_votes, kept) if subject.is_estimator else kept
    kept = closer if 2 in map(classes, closer) else kept
    # Code that is right on three classes must be right on more.
    return [s for s in schemas if s in kept or (classes(s) > 3 and 3 in map(classes, kept))]
