"""Find how to read the answer of a call that returns nothing, or a model."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.failures import Unanswered
from learnlaws.verify.adapters.call.layout import Caller, Layout
from learnlaws.verify.adapters.probing import NotWeights
from learnlaws.verify.recorded.values import ATTRIBUTE, MAIN, SELF, Key, Value
from learnlaws.verify.subject.names import TAKE_DATA

# Scores are read where there are any, since a label flips on the slightest difference in them.
ON_QUERIES = (("predict_proba", "decision_function"), ("predict",), ("transform",))
OF_TOTALS = ("compute", "result", "get")
MOST_QUERY_ARGUMENTS = 3


def with_readers(caller: Caller, layout: Layout, rows: Rows) -> Layout:
    """Choose how to read the answer: the first of these that gives numbers.

    A model's predictions; the calls that the program made next; a streaming metric's usual method;
    a model's fitted attributes.
    """
    call = layout.call
    alone = replace(layout, call=replace(call, parts={s: call[(s,)] for s in (SELF, MAIN)}))
    asked = "[answer is None, answer is model, subject.offers(model if answer is None else answer)]"
    is_none, is_same, offers = caller.reply_of(alone, rows, asked).result or (False, False, {})
    direct, takes_data = caller.answer_of(alone, rows), call[(MAIN,)].name in TAKE_DATA
    has_answer = not is_same and bool(direct.values or direct.failure)
    alone = replace(alone, chained=not is_none and not has_answer)
    observed = [call[(step,)] for step in layout.readers if is_none or is_same or has_answer]
    for steps in _candidates(call, observed, offers) if takes_data or not has_answer else ():
        found: dict[Key, Value] = {}
        for step in steps:
            if step.name not in found and caller.answer_of(_read(alone, step), rows).values:
                found[step.name] = step
        if found:
            read = _read(alone, *found.values())
            return replace(read, queries=[]) if caller.answer_of(read, rows).failure else read
    if direct.failure:
        raise Unanswered(f"{direct.failure} on the call that the program made")
    if takes_data and not has_answer:
        raise Unanswered("takes data, but was not seen to give any numbers for them")
    if not has_answer:
        raise NotWeights("gives no numbers to compare")
    return alone


def _candidates(
    call: Value, observed: Sequence[Value], offers: dict[str, list[str]]
) -> Iterator[list[Value]]:
    """Yield groups of reading calls. A model predicts on the program's queries, or its rows."""
    arguments = (part for step in (MAIN, SELF) for part in call[(step,)].parts.values())
    queries = [each for each in arguments if each.arrays()][:MOST_QUERY_ARGUMENTS]
    methods = offers.get("methods", [])
    for group in ON_QUERIES:
        offered = [name for name in group if name in methods]
        usual = (Value("method", None, name, {0: q}, 1) for name in offered for q in queries)
        yield [*(step for step in observed if step.name in group), *usual]
    yield list(observed)
    yield [Value("method", name=name) for name in OF_TOTALS if name in methods][:1]
    yield [Value("method", name=name, positional=ATTRIBUTE) for name in offers.get("fitted", [])]


def _read(layout: Layout, *steps: Value) -> Layout:
    """Add reading calls. Their arrays that are as long as the first are the queries."""
    named: dict[Key, Value] = {step.name: step for step in steps}
    arrays = Value("dict", parts=named).arrays()
    lengths = {path: len(array.cells) for path, array in arrays.items() if array.cells.ndim}
    queries = [path for path, length in lengths.items() if length == next(iter(lengths.values()))]
    return replace(layout, call=layout.call.with_parts(named), queries=queries)
