"""Test vectors: small inputs with their exact answers, as JSON for any language."""

from collections.abc import Collection, Mapping
from importlib.resources import files

from learnlaws.exact.numbers import exact
from learnlaws.files.vectors import equilibria, errors, pockets, scores
from learnlaws.files.vectors.case import Case

VERSION = 1  # It rises only for a change that would break a consumer. New vectors do not.

TOPICS: dict[str, list[Case]] = {
    "errors": errors.ERRORS,
    "mini-targets": errors.MINI_TARGETS,
    "weights": errors.WEIGHTS,
    "replacement": pockets.REPLACEMENT,
    "traces": pockets.TRACES,
    "equilibria": equilibria.EQUILIBRIA,
    "scores": scores.SCORES,
    "intervals": scores.INTERVALS,
}

JUDGING = {
    "equals": "The answer is this value. Lists and objects are compared entry by entry.",
    "one_of": "The answer is any one of these values.",
    "between": "The answer is any number from the first to the second, both included.",
    "zero_regret": (
        "The answer is any pair of valid strategies for which both regrets, as the operation "
        "defines them, are 0. `example` is one. If `unique` is true there is no other; if it is "
        "false, comparing with `example` would fail right answers."
    ),
}


def document(topics: Collection[str] = ()) -> dict[str, object]:
    """The vectors of these topics, or of all. Each answer is computed now, by a definition.

    >>> document(["errors"])["vectors"][0]["expected"]
    {'equals': '1/3'}
    """
    for topic in topics:
        if topic not in TOPICS:
            raise ValueError(f"there is no topic {topic!r}: choose from {', '.join(TOPICS)}")
    chosen = [(t, case) for t in TOPICS if not topics or t in topics for case in TOPICS[t]]
    return {
        "format": "learnlaws-vectors",
        "version": VERSION,
        "numbers": (
            'An exact number is a string, "3" or "-3/4". An index or a count is a JSON integer. '
            "Code in doubles may be off by 1e-9 times the larger of 1 and the exact number's size."
        ),
        "judging": dict(JUDGING),
        "operations": {case.operation: case.meaning for _, case in chosen},
        "vectors": [
            {
                "id": f"{topic}.{case.name}",
                "operation": case.operation,
                "input": _written(case.input),
                "expected": _written(case.answer()),
                "catches": {"id": case.mistake.id, "description": case.mistake.description},
            }
            for topic, case in chosen
        ],
    }


def schema() -> str:
    """The JSON Schema of a document, as text."""
    return files(__name__).joinpath("schema.json").read_text(encoding="utf-8")


def _written(value: object, key: str = "") -> object:
    if isinstance(value, Mapping):
        return {name: _written(entry, name) for name, entry in value.items()}
    if isinstance(value, list | tuple):
        return [_written(entry) for entry in value]
    if isinstance(value, str | bool | None) or key in ("index", "updates", "mistakes", "trials"):
        return value
    return str(exact(value))
