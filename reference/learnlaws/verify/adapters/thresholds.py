"""Find a metric's decision threshold, to compare it with a definition on labels."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.cases.schemas import PLUS_MINUS, ZERO_ONE, Pool, Schema
from learnlaws.verify.adapters.calling import TableCaller
from learnlaws.verify.judge.answers import Answer, gaps

_SCORES = re.compile(r"(?i)score|logit|decision")
_PROBABILITIES = re.compile(r"(?i)prob")
_THRESHOLDS = re.compile(r"(?i)thresh|cut_?off")
_RANGES = ((0.0, 1.0), (-1.0, 1.0), (-(2.0**20), 2.0**20))
_BISECTIONS = 80
_USUAL = 0.5


@dataclass(frozen=True)
class Threshold:
    """The least score that counts as the positive label, and a remark on how it was found."""

    value: float
    remark: str

    @property
    def domain(self) -> str:
        """ "probabilities" if it lies strictly between 0 and 1, and otherwise "scores"."""
        return "probabilities" if 0 < round(self.value, 12) < 1 else "scores"

    @property
    def schemas(self) -> list[Schema]:
        """Schemas with scores on both sides of it. Exactly 0 is left out, as it has no sign."""
        at = round(self.value, 12)
        if self.domain == "probabilities":
            scores = [0.75, 0.25, 0.0, 1.0, at, at / 2, (1 + at) / 2, 0.99 * at, 0.99 * at + 0.01]
        else:
            scores = [at + step for step in (1, -1, 0.75, -0.75, 2.5, -2.5, 0.01, -0.01)]
        pool = Pool(tuple(dict.fromkeys(scores)))
        return [{"y_true": labels, "y_pred": pool} for labels in (ZERO_ONE, PLUS_MINUS)]


def domain_from_name(subject: TableCaller) -> str:
    """Return the domain that the name of the prediction parameter suggests."""
    name = subject.signature.prediction_name
    if _PROBABILITIES.search(name):
        return "probabilities"
    has_threshold = any(map(_THRESHOLDS.search, subject.signature.numbers))
    is_scored = _SCORES.search(name) or has_threshold or subject.signature.classes
    return "scores" if is_scored else "labels"


def find(subject: TableCaller, domain: str) -> Threshold | None:
    """Find the threshold by bisection. None if it takes no scores, or is smooth in them."""
    for ends in _RANGES:
        rejected, accepted = (_answer(subject, ends, score) for score in ends)
        if not (rejected.failure or accepted.failure) and gaps(rejected, accepted):
            break
    else:
        return None
    low, high = ends
    between = (_answer(subject, ends, low + n / 5 * (high - low)) for n in (1, 2, 3, 4))
    if len({repr(answer.result) for answer in between}) == 4:
        return None
    for _ in range(_BISECTIONS):
        answer = _answer(subject, ends, middle := (low + high) / 2)
        low, high = (middle, high) if answer.failure or gaps(answer, accepted) else (low, middle)
    at = round(high, 12) + 0.0
    if at == 1 and not _is_a_setting(subject):
        mistake = "only a score of 1 or more can count as positive"
    elif at == 0 and domain == "probabilities":
        mistake = "any probability above 0 counts as positive"
    else:
        remark = f"It thresholds scores at {at:g}, so the definition is applied there."
        return Threshold(high, remark)
    return Threshold(
        _USUAL,
        f"It treats scores as labels: {mistake}. The definition is applied at {_USUAL}. "
        "If its predictions are labels after all, give --domain labels.",
    )


def _answer(
    subject: TableCaller,
    ends: tuple[float, float],
    score: float,
    settings: Mapping[str, float] | None = None,
) -> Answer:
    """Give three rows this score. The others fill every cell of the confusion matrix."""
    truths, scores = (0, 0, 1, 1, 1, 0, 0), (*ends, *ends, score, score, score)
    return subject.ask(Rows({"y_true": truths, "y_pred": scores}), settings)


def _is_a_setting(subject: TableCaller) -> bool:
    """True if a parameter whose value is 1 controls the threshold."""
    for name in (name for name, value in subject.signature.numbers.items() if value == 1):
        low, middle, high = (_answer(subject, _RANGES[0], s, {name: 0.5}) for s in (0.0, 0.75, 1.0))
        if gaps(low, middle) and not gaps(middle, high):
            return True
    return False
