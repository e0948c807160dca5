"""Read a saved report. Nothing in it is run."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from learnlaws.verify.results import FORMAT, VERSION
from learnlaws.verify.subject.target import CannotVerify

LARGEST_FILE = 20 * 2**20
DAMAGE = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)


@dataclass(frozen=True)
class Saved:
    """A saved report's contents. Its `target` is only a label, and is never imported."""

    path: Path
    target: str
    kind: str
    seed: int
    matches: str | None
    domain: str | None
    weights: str
    weight_arg: str | None
    costs: str | None
    params: object
    counterexamples: Mapping[str, Mapping[str, object]]
    ignore_parts: tuple[str, ...] = ()


def read_saved(path: Path) -> Saved:
    """Read and validate a report on one target. Raises CannotVerify."""
    if path.stat().st_size > LARGEST_FILE:
        raise CannotVerify(
            f"{path} is over {LARGEST_FILE >> 20} MB, too large for a counterexample"
        )
    try:
        data = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise CannotVerify(f"{path} is not JSON: {error}") from None
    if isinstance(data, dict) and "reports" in data:
        raise CannotVerify(f"{path} holds several targets; keep counterexamples with --save")
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise CannotVerify(f"{path} is not a report or a counterexample of learnlaws")
    if data.get("version") != VERSION:
        raise CannotVerify(
            f"{path} has format version {data.get('version')!r}; this reads {VERSION}"
        )
    if not isinstance(data.get("kind"), str):
        raise CannotVerify(f"{path} has the unknown kind {data.get('kind')!r}")
    try:
        found = [result for result in data["results"] if result["counterexample"]]
        examples = {str(result["law"]): dict(result["counterexample"]) for result in found}
        keys = ("matches", "domain", "weights", "weight_arg", "costs")
        matches, domain, weights, *named = (str(data[k]) if data.get(k) else None for k in keys)
        weight_arg, costs = named
        ignored = tuple(map(str, data.get("ignore_parts", ())))
        run = str(data["target"]), data["kind"], int(data["seed"]), matches, domain
        weighting = weights or "frequency", weight_arg, costs
        saved = Saved(path, *run, *weighting, data["params"], examples, ignored)
    except DAMAGE as error:
        raise CannotVerify(f"{path} is damaged: {error!r}") from None
    if not examples:
        raise CannotVerify(f"{path} holds no counterexample")
    return saved
