"""Suggest a wrapper for a function that wants its columns in another form, if one works."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress

from learnlaws.laws.cases.schemas import METRIC_DOMAINS, STATISTIC_DOMAINS
from learnlaws.verify.adapters import source
from learnlaws.verify.adapters.probing import easy_table
from learnlaws.verify.subject.remote import Remote
from learnlaws.verify.subject.signature import Signature
from learnlaws.verify.subject.target import CannotVerify, Target

HEADING = """# Save this as adapter.py, and run:
#     learnlaws verify adapter.py:adapted"""
# Each with the import that it needs. Every column is passed by keyword, unlike in the failed call.
CONVERSIONS = {
    "{}": "",
    "np.asarray({}).tolist()": "",
    "np.reshape({}, (-1, 1))": "",
    "pd.Series({})": "import pandas as pd",
}


def working_adapter(target: Target, signature: Signature, timeout: float) -> str:
    """Return the source of the first wrapper that answers in a fresh worker, or ""."""
    if signature.form != "function" or len(signature.data) not in (1, 2):
        return ""
    domains = METRIC_DOMAINS if len(signature.data) == 2 else STATISTIC_DOMAINS
    tables = [easy_table(schemas[0]) for schemas in domains.values()]
    with suppress(CannotVerify), closing(Remote(target, timeout)) as remote:
        for adapter in _adapters(target, signature, list(tables[0].columns)):
            for rows in tables:
                arguments = {**rows.columns, "w": rows.row_weights}
                given = [*rows.columns, *["w"] * bool(signature.named_weights)]
                code = f"{adapter}\nresult = {source.call('adapted', *given)}"
                reply = remote.ask({"source": code, "arguments": arguments, "seed": 0})
                if remote.restarts:
                    return ""
                if not reply.failure and _has_number(reply.result):
                    return adapter
    return ""


def _adapters(target: Target, signature: Signature, columns: Sequence[str]) -> Iterator[str]:
    preamble, name = source.preamble(target)
    own, keyword = list(columns), signature.named_weights
    passed = dict(
        zip(signature.data, own[:: -1 if signature.takes_prediction_first else 1], strict=True)
    )
    if keyword:  # As it is required, the laws pass ones where they would pass no weights.
        own.append("sample_weight" if len(columns) == 2 else "weights")
        passed[keyword] = own[-1]
    params = {key: repr(value) for key, value in target.params.items()}
    for conversion, needs in CONVERSIONS.items():
        converted = {key: conversion.format(column) for key, column in passed.items()}
        body = (
            f"def adapted({', '.join(own)}):\n    return {source.call(name, **converted, **params)}"
        )
        yield "\n".join([HEADING, *filter(None, [needs]), preamble, "", "", body])


def _has_number(result: object) -> bool:
    if isinstance(result, list | dict):
        return any(map(_has_number, result.values() if isinstance(result, dict) else result))
    return isinstance(result, int | float) and result == result
