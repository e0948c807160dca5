"""Apply a trial's perturbation to a request."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

import numpy as np

from learnlaws.verify.judge.noise import Trial

BESIDE_COLUMNS = ("sample_weight", "weights", "fold")


def perturbed(
    request: Mapping[str, Any], trial: Trial, columns: Sequence[str], weight_field: str | None
) -> dict[str, Any]:
    """Return the perturbed request. Without a `weight_field`, weights are left unchanged."""
    random, changed = Random(trial.direction), dict(request)
    is_small = bool(columns) and len(request[columns[0]]) < 300
    if trial.stretch and not trial.weights_only:
        factor = 1 + trial.size * random.uniform(0.1, 1)
        for name in request.keys() - {"sample_weight", "weights", "class_weight"}:
            changed[name] = _stretched(request[name], factor)
    if trial.stretch and weight_field:
        weights = request.get(weight_field)
        # An unweighted call is tried both as it is and with weights of 1.
        if weights is None and (trial.jitter or trial.direction % 2):
            weights = [1.0] * len(request[columns[0]])
        if weights is not None:
            # A factor with few bits keeps sums of integer weights exact. A large table needs the
            # rounding, because it is not tested by repetition.
            share = random.randint(7, 64) / 64 if is_small else random.uniform(0.1, 1)
            changed[weight_field] = _reweighed(weights, trial, share)
    if trial.shuffle and trial.size:
        order = row_order(trial, len(request[columns[0]]))
        for name in (*columns, *BESIDE_COLUMNS):
            if changed.get(name) is not None:
                changed[name] = [changed[name][n] for n in order]
    if trial.repeat and is_small:
        for name in (*columns, *BESIDE_COLUMNS):
            if changed.get(name) is not None:
                changed[name] = list(changed[name]) * (2 * trial.direction + 1)
    return changed


def row_order(trial: Trial, size: int) -> list[int]:
    """Return the permutation of the rows that a shuffling trial applies."""
    return Random(trial.direction).sample(range(size), size)


def _stretched(value: object, factor: float) -> object:
    if isinstance(value, list):
        return [_stretched(part, factor) for part in value]
    if isinstance(value, float) or (isinstance(value, np.ndarray) and value.dtype.kind == "f"):
        return value * factor
    return value


def _reweighed(weights: Sequence[float], trial: Trial, share: float) -> list[float]:
    """Increase the weights slightly. A decrease would make truncation look like a tie.

    Consecutive directions jitter oppositely, so a pair of them covers both tie-breaks.
    """
    random = Random(f"jitter {trial.direction // 2}")
    shares = (
        abs(trial.direction % 2 - random.random()) if trial.jitter else share for _ in weights
    )
    return [float(w) * (1 + trial.size * each) for w, each in zip(weights, shares, strict=True)]
