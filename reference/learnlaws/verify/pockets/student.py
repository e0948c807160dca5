"""Call someone's pocket function, and read what it returns."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from learnlaws.files.output import plural
from learnlaws.verify import snippets
from learnlaws.verify.pockets.model import Problem
from learnlaws.verify.results import Counterexample, rounded
from learnlaws.verify.subject import Failure, Reply, Subject

Weights = tuple[float, ...]


@dataclass(frozen=True)
class Student:
    """`seed` is the first seed. Code that makes real copies takes `whole_weights` only, as ints."""

    subject: Subject
    seed: int
    whole_weights: bool = False
    refuses_weights: bool = False

    @property
    def weight_keyword(self) -> str | None:
        """A bare `w` is more likely a starting vector, and **kwargs promises nothing."""
        names = (
            () if self.refuses_weights else ("sample_weight", "sample_weights", "weights", "weight")
        )
        return self.subject.traits.first_of(names)

    def request(self, problem: Problem) -> dict[str, Any]:
        weighted = problem.weights or self.weight_keyword in self.subject.traits.required
        weights = list(map(int if self.whole_weights else float, problem.row_weights))
        return {
            "X": [list(map(float, x)) for x in problem.X],
            "y": list(problem.y),
            "updates": problem.updates,
            "sample_weight": weights if weighted else None,
        }

    def ask(self, problem: Problem, draw: int = 0) -> Weights | Failure:
        return _read(problem, self.subject.ask("pocket", self.request(problem), self.seed + draw))

    def ask_afresh(self, problem: Problem, draws: Sequence[int]) -> list[Weights | Failure]:
        seeds = [self.seed + draw for draw in draws]
        replies = self.subject.ask_afresh("pocket", self.request(problem), seeds)
        return [_read(problem, reply) for reply in replies]

    def example(self, problem: Problem, got: str, expected: str, last_line: str) -> Counterexample:
        """`last_line` is the end of the code that reproduces it, and may call `answer`."""
        target, request = self.subject.target, self.request(problem)
        preamble, _ = snippets.preamble(target)
        sources = snippets.fields(self.subject, request) | {"updates": "updates"}
        lines = [
            f"import random\n{preamble}\ndef answer(updates, seed):",
            "    random.seed(seed); np.random.seed(seed)",
            f"    w = {snippets.request(self.subject, 'pocket', sources, 'seed')}",
            "    return tuple(np.ravel(w).tolist())",
            last_line,
        ]
        table: dict[str, Sequence[Any]] = {
            "row": range(1, len(problem.y) + 1),
            "X": problem.X,
            "y": problem.y,
        }
        if problem.weights:
            table["weight"] = problem.weights
        return Counterexample(
            rows=len(problem.y),
            input={**asdict(problem), "seed": self.seed},
            got=got,
            expected=expected,
            names=("yours", "the definition"),
            table={name: list(cells) for name, cells in table.items()},
            question=f"with a budget of {problem.updates} {plural('update', problem.updates)}",
            reproduce="\n".join(lines),
        )


def show(answer: Sequence[float] | Failure) -> str:
    if isinstance(answer, Failure):
        return answer.what
    return f"({', '.join(rounded(float(a) + 0.0) for a in answer)})"


def _read(problem: Problem, reply: Reply) -> Weights | Failure:
    if reply.failure:
        return reply.failure
    entries, size = _flat(reply.result), len(problem.X[0]) + 1
    if len(entries) == size and all(
        isinstance(a, int | float) and abs(a) < math.inf for a in entries
    ):
        return tuple(entries)
    what = f"returned {rounded(reply.result)[:60]}, not the {size} numbers of w with the bias first"
    return Failure("faulted", what)


def _flat(value: Any) -> list[Any]:
    """A list, a tuple, a column, or a pair of the bias and the rest."""
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return [entry for part in parts for entry in _flat(part)]
    return [value]
