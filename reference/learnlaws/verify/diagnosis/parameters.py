"""The changes of a subject's parameters that may close a gap, the likeliest first."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from learnlaws.verify.adapters.adapter import Settings
from learnlaws.verify.subject.signature import (
    ITERATIONS,
    SEED_KEYWORDS,
    TOLERANCES,
    Signature,
    Simple,
)

# The judge or the laws set these already.
SET_ELSEWHERE = (*SEED_KEYWORDS, *TOLERANCES, *ITERATIONS, "cv", "class_weight")
# These may act outside the call, or change how it runs and not what it computes.
NEVER = re.compile(
    r"verbos|silent|debug|print|plot|show|display|progress|(^|_)log(s|ging|ger)?$|save|dump|write"
    r"|file|path|dir$|folder|url|load|send|delete|remove|clean|dry|force|commit|cache|memory|job"
    r"|thread|worker|parallel|device|gpu|callback|warm|timeout|^out$|dtype|keepdims|return"
)
# A parameter that counts rows, or that is worked out from the data, is what weights may miss.
LIKELY = re.compile(r"(^|_)min_|bootstrap|sampl|smooth|_bins?$|ddof|bias|correct")
FROM_THE_DATA = ("auto", "scale", "passthrough")


def single_changes(signature: Signature) -> list[Settings]:
    found = [
        (_rank(name, signature.values.get(name, value)), turn, name, value)
        for name in signature.settings
        if name.rpartition("__")[2] not in SET_ELSEWHERE and not NEVER.search(name.lower())
        if name != signature.named_weights
        for turn, value in enumerate(_other_values(signature, name))
    ]
    return [{name: value} for _, _, name, value in sorted(found, key=lambda each: each[:2])]


def is_likely(signature: Signature, settings: Settings) -> bool:
    return not any(_rank(name, signature.values.get(name, new)) for name, new in settings.items())


def double_changes(singles: Sequence[Settings]) -> Iterator[Settings]:
    for i, j in sorted(combinations(range(len(singles)), 2), key=sum):
        if singles[i].keys() != singles[j].keys():
            yield {**singles[i], **singles[j]}


def _other_values(signature: Signature, name: str) -> list[Simple]:
    """A truth value is flipped; anything else becomes 0, 1, None, a word, or slighter still."""
    words = list(signature.choices.get(name, ()))
    if name not in signature.values:
        return [*words]
    value = signature.values[name]
    others: list[Simple] = [1, 0]
    if isinstance(value, bool):
        others = [not value]
    elif isinstance(value, str):
        others = [1.0, None]
    elif isinstance(value, float):
        others = [0.0, 1.0, float(f"{value * 1e-9:.3g}") if value < 0.01 else None, None]
    elif isinstance(value, int):
        others = [0, 1, None]
    return [other for other in dict.fromkeys([*others, *words]) if other != value]


def _rank(name: str, value: Simple) -> int:
    if LIKELY.search(name.rpartition("__")[2]) or value in FROM_THE_DATA:
        return 0 if value else 2
    return 1 if isinstance(value, bool) else 3 if value is None else 2


def in_words(settings: Settings) -> str:
    """
    >>> in_words({"gamma": 1.0, "kernel": "linear"})
    "gamma=1.0 and kernel='linear'"
    """
    return " and ".join(f"{name}={value!r}" for name, value in settings.items())
