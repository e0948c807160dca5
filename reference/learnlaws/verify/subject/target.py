"""What the user asked us to verify, and what its signature tells us."""

import json
import math
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

WEIGHT_KEYWORDS = ("sample_weight", "sample_weights", "weights", "weight", "w")
SEED_KEYWORDS = ("seed", "random_state")
TOLERANCES = ("tol", "tolerance", "atol", "rtol", "ftol", "gtol", "xtol")
ITERATIONS = ("max_iter", "maxiter", "max_iterations", "n_iter", "iterations", "epochs", "n_epochs")

Setter = Literal["argument", "set_params"]


class CannotVerify(ValueError):
    """A bad target, parameter or option. The message is one line that names the cause."""


@dataclass(frozen=True)
class Target:
    """`module:attribute`, `path.py:attribute`, `exec:COMMAND` or an object, and its parameters."""

    source: object
    params: Mapping[str, object] = field(default_factory=dict)

    @cached_property
    def command(self) -> list[str]:
        """The words of an `exec:COMMAND`, split as a shell would; no shell ever sees them."""
        if not isinstance(self.source, str) or not self.source.startswith("exec:"):
            return []
        try:
            json.dumps(self.params)
            words = shlex.split(self.source.removeprefix("exec:"))
        except (TypeError, ValueError) as error:
            raise CannotVerify(f"cannot run {self.source}: {error}") from None
        if not words:
            raise CannotVerify("exec: needs a command after it")
        return words

    @property
    def name(self) -> str:
        if isinstance(self.source, str):
            return self.source
        name = getattr(self.source, "__qualname__", None)
        named = self.source if name else type(self.source)
        return f"{named.__module__}:{name or type(self.source).__qualname__}"


@dataclass(frozen=True)
class Signature:
    """The parameters of a function, or of an estimator's `fit`, that are left for us to pass.

    `settings` are the parameters that we may set, each with the way to set it, and `numbers` the
    values of those that are numbers. `seed_attributes` are seeds that are no setting, as source to
    follow "model". `clone` says how an instance is made afresh.
    """

    form: Literal["function", "factory", "instance", "program"]
    required: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()
    takes_any_keyword: bool = False
    settings: Mapping[str, Setter] = field(default_factory=dict)
    numbers: Mapping[str, float] = field(default_factory=dict)
    seed_attributes: Sequence[str] = ()
    clone: Literal["protocol", "parameters", "copy"] = "copy"

    def first_of(self, names: tuple[str, ...]) -> str | None:
        return next((name for name in names if name in (*self.required, *self.optional)), None)

    def is_keyword(self, name: str, position: int) -> bool:
        """Whether it has this parameter, but somewhere else than in the usual position."""
        names = (*self.required, *self.optional)
        return name in names and names.index(name) != position

    def weight_keyword(self, usual: str) -> str | None:
        """The keyword under which the subject takes its weights, if it takes any."""
        named = self.first_of((usual, *WEIGHT_KEYWORDS))
        return named or (usual if self.takes_any_keyword else None)

    @property
    def data(self) -> tuple[str, ...]:
        """The required parameters, apart from weights and seeds.

        A y_pred after a y_true counts even if it has a default, as it has in some libraries.
        """
        names = tuple(n for n in self.required if n not in (*WEIGHT_KEYWORDS, *SEED_KEYWORDS))
        pair = (*names, *self.optional[:1])
        return pair if len(pair) == 2 and all(name.startswith("y") for name in pair) else names

    @property
    def is_supervised(self) -> bool:
        return self.form == "program" or len(self.data) > 1

    @property
    def seed_settings(self) -> list[str]:
        """Nested ones included: a fixed seed would pass off one random draw as the answer."""
        return [name for name in self.settings if name.rpartition("__")[2] in SEED_KEYWORDS]

    def tightened(self, times: int, regularisers: bool) -> dict[str, float]:
        """Its solver's settings, tightened 0 to 2 times. Any slight number may be a regulariser."""
        tight: dict[str, float] = {}
        for name, value in self.numbers.items() if times else ():
            last = name.rpartition("__")[2]
            if value > 0 and (last in TOLERANCES or (regularisers and value < 1e-4)):
                tight[name] = min(value, max(value * (1e-4 if times == 1 else 1e-12), 1e-14))
            elif value > 0 and last in ITERATIONS:
                tight[name] = value * 10**times
        return tight


def numbers_among(values: Mapping[str, object]) -> dict[str, float]:
    return {
        name: value
        for name, value in values.items()
        if isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value)
    }
