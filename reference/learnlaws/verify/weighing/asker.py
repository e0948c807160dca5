"""Ask a subject about a table of rows, whatever its kind."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from learnlaws.laws.rows import Rows
from learnlaws.verify.subject import Reply, Subject
from learnlaws.verify.weighing.answers import Answer, Feature

Ask = Callable[[Rows, int], Answer]
ROUNDING = {64: 1e-6, 32: 1e-4, 16: 1e-2}  # By the bits in a float.


@dataclass(frozen=True)
class Tolerance:
    """Up to `same`, two answers agree. From `large`, they differ. What lies between is noise."""

    same: float
    large: float


@dataclass(frozen=True)
class Asker(ABC):
    """`seed` is the subject's first seed. Some subjects take `whole_weights` only, as ints."""

    subject: Subject
    seed: int = 0
    whole_weights: bool = False

    kind: ClassVar[str]
    weight_field: ClassVar[str] = "sample_weight"
    # A fitted model has a solver, with a tolerance and with ties of its own.
    is_fitted: ClassVar[bool] = False

    @property
    def weight_keyword(self) -> str | None:
        return self.subject.traits.weight_keyword(self.weight_field)

    @property
    def requires_weights(self) -> bool:
        return self.weight_keyword in self.subject.traits.required

    def request(self, rows: Rows) -> dict[str, Any]:
        request: dict[str, Any] = {name: _lists(cells) for name, cells in rows.columns.items()}
        weights: list[float] | None = None
        if self.weight_keyword and (rows.weights or self.requires_weights):
            weights = list(rows.row_weights)
            if self.whole_weights and all(weight % 1 == 0 for weight in weights):
                weights = list(map(int, weights))
        request[self.weight_field] = weights
        if rows.class_weights:
            request["class_weight"] = _lists(tuple(rows.class_weights.items()))
        if rows.queries:
            request["queries"] = _lists(rows.queries)
        return request

    def ask(self, rows: Rows, draw: int = 0) -> Answer:
        """The answer under the subject's seed number `draw`."""
        reply = self.subject.ask(self.kind, self.request(rows), self.seed + draw)
        return Answer(reply, failure=reply.failure) if reply.failure else self.read(rows, reply)

    def tolerance(self, *answers: Answer) -> Tolerance:
        bits = min(answer.reply.bits for answer in answers)
        rounding = ROUNDING[bits]
        if self.is_fitted:
            return Tolerance(max(rounding, 1e-4), max(10 * rounding, 0.02))
        return Tolerance(rounding, max(10 * rounding, 1e-4))

    @property
    @abstractmethod
    def has_class_weights(self) -> bool: ...

    @abstractmethod
    def read(self, rows: Rows, reply: Reply) -> Answer: ...

    @abstractmethod
    def question(self, rows: Rows, feature: Feature) -> str:
        """In words, the part of the answer that a feature is read from."""

    @abstractmethod
    def show(self, answer: Answer, feature: Feature) -> str: ...

    @abstractmethod
    def snippet(self, sides: Sequence[Rows], feature: Feature, draws: int) -> str:
        """Source that prints each side's answer, or its mean over `draws` seeds if several."""

    @abstractmethod
    def watching_snippet(self, rows: Rows, argument: str) -> str:
        """Source that makes one call, and then prints this argument of it."""


def _lists(cells: tuple[Any, ...]) -> list[Any]:
    return [list(cell) if isinstance(cell, tuple) else cell for cell in cells]
