"""Pair a metric of scores with a definition: its part, convention, labels and range."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from learnlaws.definitions.ideal import Interval
from learnlaws.laws.cases import wide
from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.cases.schemas import PLUS_MINUS, PROBABILITIES, REALS, ZERO_ONE, Pool, Schema
from learnlaws.laws.oracle import OF_SCORES, LeastCost, OfScores, Oracle
from learnlaws.verify.adapters.calling import TableCaller
from learnlaws.verify.adapters.matching import FORMULA_SIZES, agrees, computes
from learnlaws.verify.adapters.probing import easy_table
from learnlaws.verify.adapters.source import Script
from learnlaws.verify.judge.answers import is_number
from learnlaws.verify.subject.target import CannotVerify

WITH_ENDS = Pool((*PROBABILITIES.values, 0.0, 1.0))
CLOSE = Pool(tuple(0.5 + n / 2**16 for n in range(40)), is_wide=True)
"""Scores that rounding, or a grid of thresholds, takes for equal. Each is exact in float32."""
DISTINCT = Pool(tuple(n / 64 for n in range(4, 61)))
SIGNED = Pool(tuple(n / 8 for n in range(-28, 29)))
ROOT_FINDING = 1e-10
"""The precision of an equal error rate: root finders usually stop within 2e-12 of the crossing."""
NARROW = "scores outside 0 to 1, on which it fails easy tables (to try them, give --domain scores)"


def settle(subject: TableCaller, domain: str | None) -> tuple[str, list[Schema]]:
    """Set its part and its oracle's convention, and return the domain and schemas to try.

    Labels, and scores outside 0 to 1, are left out if it gets even easy tables of them wrong.
    """
    assert subject.oracle
    if domain not in (None, "probabilities", subject.oracle.domain):
        raise CannotVerify(f"{subject.oracle.name} takes {subject.oracle.domain}; not {domain!r}")
    codings = [ZERO_ONE] if subject.signature.classes else [ZERO_ONE, PLUS_MINUS]
    main = choose_reading(subject, codings, (DISTINCT, PROBABILITIES))
    oracle = subject.oracle

    def is_right(labels: Pool, scores: Pool) -> bool:
        return all(agrees(subject, oracle.right_answers, t) for t in _tables(labels, scores))

    kept = [main, *(each for each in codings if each != main and is_right(each, DISTINCT))]
    unit = PROBABILITIES if oracle.name == "log-loss" else WITH_ENDS
    pools, is_ranking = [unit], oracle.domain == "scores"
    if is_ranking and (domain == "scores" or (not domain and is_right(main, SIGNED))):
        pools.insert(0, REALS)
    ranges = [REALS, PROBABILITIES] if REALS in pools else [PROBABILITIES]
    wider = [wide.continuous(pool, subject.signature.constants) for pool in ranges]
    pairs = [*product(kept, pools), *product([main], wider + [CLOSE] * is_ranking)]
    schemas: list[Schema] = [{"y_true": labels, "y_pred": scores} for labels, scores in pairs]
    return "scores" if REALS in pools else "probabilities", schemas


def choose_reading(subject: TableCaller, codings: Sequence[Pool], pools: Sequence[Pool]) -> Pool:
    """Set the part and convention that are right most often, or nearest. Return those labels."""
    assert subject.oracle
    name, parts = subject.oracle.name, _parts(subject, codings)
    named = [part for part in parts if part.strip(".[']").lower() == name]

    def error(choice: tuple[Pool, bool, str, Oracle]) -> tuple[int, float]:
        labels, subject.is_swapped, subject.part, subject.oracle = choice
        tables = [rows for pool in pools for rows in _tables(labels, pool)]
        tables += map(_separated, tables[:])
        distances = [_distance(subject, choice[-1], rows) for rows in tables]
        return sum(each > 1e-5 for each in distances), round(sum(distances), 3)

    choices = product(codings, orders(subject), named or parts, subject.oracle.conventions)
    labels, subject.is_swapped, subject.part, subject.oracle = min(choices, key=error)
    return labels


def orders(subject: TableCaller) -> Sequence[bool]:
    """Return the values of `is_swapped` to try."""
    is_open = isinstance(subject.oracle, OfScores) and not subject.signature.names_its_columns
    return (False, True) if is_open and not subject.is_program else (False,)


def formula_found(subject: TableCaller) -> str:
    """Return a sentence naming the metric of scores that it computes on easy tables, or ""."""
    tables, found = list(_tables(ZERO_ONE, DISTINCT)), ""
    oracles = [each for oracle in OF_SCORES.values() for each in oracle.conventions]
    for part, oracle in product(_parts(subject, [ZERO_ONE]), oracles):
        subject.part = part
        if all(agrees(subject, oracle.right_answers, rows) for rows in tables):
            who = f"Its result{subject.part}" if subject.part else "It"
            found = computes(oracle, " without tied scores", who)
            break
    subject.part = ""
    return found


def with_cost(script: Script, oracle: LeastCost, weights: str) -> Script:
    """Continue a call that returns a threshold, up to its cost. None accepts nobody."""
    assert oracle.costs
    accept, reject = (
        float(cost) for cost in (oracle.costs.false_accept, oracle.costs.false_reject)
    )
    steps = [
        "positive, score = y_true == 1, y_pred.copy()",
        *script.steps,
        f"threshold = {script.result}",
        "threshold = np.inf if threshold is None else float(threshold)",
        "score[score.astype('float32').astype(float) == threshold] = threshold  # If rounded.",
        f"accepted = score {oracle.accepts} threshold",
    ]
    paid = f"np.where(positive, {reject!r} * ~accepted, {accept!r} * accepted)"
    return replace(script, steps=steps, result=f"np.average({paid}, weights={weights})")


def _tables(labels: Pool, scores: Pool) -> Iterator[Rows]:
    for variant, size in enumerate(FORMULA_SIZES):
        yield easy_table({"y_true": labels, "y_pred": scores}, variant, size).unweighted()


def _separated(rows: Rows) -> Rows:
    """Give the positives the highest scores, so that the best threshold lies between two rows."""
    return replace(rows, columns={name: tuple(sorted(c)) for name, c in rows.columns.items()})


def _parts(subject: TableCaller, codings: Sequence[Pool]) -> list[str]:
    """Return source that may select each single number of a tuple, a record or a dictionary."""

    def keys(part: str) -> list[str]:
        subject.part = part
        replies = (subject.reply(next(_tables(labels, DISTINCT))) for labels in codings)
        result = next((reply.result for reply in replies if not reply.failure), None)
        items = result.items() if isinstance(result, dict) and not subject.is_program else ()
        return [key for key, value in items if value is None or is_number(value)]

    places = [f"[{key}]" if key.isdigit() else f"[{key!r}]" for key in keys("")]
    return ([f".{name}" for name in keys("._asdict()")] or places) if places else [""]


def _distance(subject: TableCaller, oracle: Oracle, rows: Rows) -> float:
    right, got = oracle.right_answers(rows), subject.plain(subject.ask(rows))
    if not is_number(got) or not math.isfinite(got):
        return 1e6
    numbers = [right.low] if isinstance(right, Interval) else right
    return min(abs(got - float(number)) for number in numbers if is_number(number))
