"""What a subject's signature tells us."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from learnlaws.verify.subject.names import is_like_weights

WEIGHT_KEYWORDS = ("sample_weight", "sample_weights", "weights", "weight", "w")
SEED_KEYWORDS = ("seed", "random_state")
TOLERANCES = ("tol", "tolerance", "atol", "rtol", "ftol", "gtol", "xtol")
ITERATIONS = ("max_iter", "maxiter", "max_iterations", "n_iter", "iterations", "epochs", "n_epochs")
NO_WEIGHTS = "none"
"""The value of --weight-arg for a subject that takes no weights."""
LIKE_PREDICTIONS = re.compile(r"(?i)pred|hat$|^(in|out)puts?$|score|prob|logit|forecast|estimat")
_POSITIVES = re.compile(r"(?i)genuine|bona|client|(^|_)(tar(get)?|pos(itive)?|gen|mated|g)(s|_|$)")
_NEGATIVES = re.compile(r"(?i)impost|spoof|^non|(^|_)(neg(ative)?|imp|i)(s|_|$)")

Setter = Literal["argument", "set_params"]
Simple: TypeAlias = bool | int | float | str | None


@dataclass(frozen=True)
class Signature:
    """The parameters that we must or may pass: those of a function, or of an object's `method`.

    A factory is a class or function that makes such an object, whose `reader` method gives the
    answer. A constructor takes the data itself. `problem` says why it cannot be called as it is.
    """

    form: Literal["function", "factory", "instance", "constructor", "unbuilt", "program"]
    required: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()
    takes_any_keyword: bool = False
    keyword_only: Sequence[str] = ()
    method: str = ""
    reader: str = ""
    problem: str = ""
    methods: Mapping[str, Sequence[str] | None] = field(default_factory=dict)
    """The public names of the object's class, each with its parameters if it is a method."""
    clone: Literal["protocol", "parameters", "copy"] = "copy"
    """How to make a fresh copy of an instance."""

    settings: Mapping[str, Setter] = field(default_factory=dict)
    """The parameters that we may set, each with the way to set it."""
    values: Mapping[str, Simple] = field(default_factory=dict)
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)
    seed_attributes: Sequence[str] = ()
    """Seeds that are not settings, each as source to append to the object's name."""

    weight_arg: str | None = None
    switches: Sequence[str] = ()
    """The optional parameters that default to a string or a boolean, and so are not weights."""
    booleans: Sequence[str] = ()
    """The parameters that are annotated as bool."""
    routes: Sequence[str] = ()
    """The keywords that route weights to the steps of a pipeline."""

    annotations: str = ""
    """The annotations of the first two parameters."""
    doc: str = ""
    names: Sequence[str] = ()
    """Its own name, and the names that its code uses."""
    constants: Sequence[float] = ()
    """The numbers in its code and parameters, which may be thresholds or block sizes."""
    array_modules: Sequence[str] = ()

    @property
    def parameters(self) -> tuple[str, ...]:
        """The required parameters, then the optional ones."""
        return (*self.required, *self.optional)

    @property
    def is_function(self) -> bool:
        """True for a function or a callable object."""
        return self.form == "function" or self.method == "__call__"

    @property
    def numbers(self) -> dict[str, float]:
        """The settings that are numbers."""
        return {
            name: value
            for name, value in self.values.items()
            if isinstance(value, int | float) and not isinstance(value, bool)
        }

    def first_of(self, names: tuple[str, ...]) -> str | None:
        """Return the first of these names that is a parameter."""
        return next((name for name in names if name in self.parameters), None)

    def is_keyword(self, name: str, position: int) -> bool:
        """True if it has this parameter, but not at the usual position."""
        return name in self.parameters and self.parameters.index(name) != position

    @property
    def named_weights(self) -> str | None:
        """The weight parameter that the user named, or else one with a conventional name."""
        if self.weight_arg:
            return None if self.weight_arg == NO_WEIGHTS else self.weight_arg
        return self.first_of(WEIGHT_KEYWORDS)

    def weight_keyword(self, usual: str) -> str | None:
        """Return the keyword for its weights, or `usual` if it only has **kwargs."""
        if self.weight_arg:
            return self.named_weights
        named = self.first_of((usual, *WEIGHT_KEYWORDS))
        return named or (usual if self.takes_any_keyword else None)

    @property
    def possible_weights(self) -> list[str]:
        """The parameters that look like weights, if it is not known which one is."""
        if self.weight_arg or self.named_weights:
            return []
        names = (name for name in self.parameters[1:] if name not in self.switches)
        counts = ("n", "count") if self.method.startswith("update") else ()
        return [name for name in names if is_like_weights(name) or name in counts]

    @property
    def data(self) -> tuple[str, ...]:
        """The required parameters, apart from weights and seeds.

        A y_pred after a y_true counts even if it has a default, as in some libraries. So does a
        constructor's X after its y.
        """
        others = (*WEIGHT_KEYWORDS, *SEED_KEYWORDS, self.weight_arg, *self.possible_weights)
        names = tuple(name for name in self.required if name not in others)
        pair = (*names, *self.optional[:1])
        is_pair = all(name.startswith("y") for name in pair) or (
            self.form == "constructor" and pair[-1].lower() in ("x", "exog")
        )
        return pair if len(pair) == 2 and is_pair else names

    @property
    def takes_prediction_first(self) -> bool:
        """True if the prediction comes before the target."""
        return [bool(LIKE_PREDICTIONS.search(name)) for name in self.data] == [True, False]

    @property
    def names_its_columns(self) -> bool:
        """True if the names of a metric's parameters tell the predictions from the targets."""
        is_named = any(name[0] == "y" or LIKE_PREDICTIONS.search(name) for name in self.data)
        return is_named or bool(self.classes)

    @property
    def classes(self) -> tuple[bool, ...]:
        """For f(genuine, impostor), which takes each class's scores: whether each is positive."""
        if len(self.data) != 2 or not self.is_function or self.weight_keyword("weights"):
            return ()
        found = tuple(not _NEGATIVES.search(name) for name in self.data)
        is_pair = sum(found) == 1 and _POSITIVES.search(self.data[found.index(True)])
        return found if is_pair else ()

    @property
    def prediction_name(self) -> str:
        """The name of a metric's prediction parameter, if it has one."""
        return "".join(self.data[:1] if self.takes_prediction_first else self.data[1:2])

    @property
    def is_supervised(self) -> bool:
        """True if fitting requires targets."""
        return self.form == "program" or len(self.data) > 1

    @property
    def seed_settings(self) -> list[str]:
        """The seed parameters, including nested ones. A fixed seed would hide its randomness."""
        return [name for name in self.settings if name.rpartition("__")[2] in SEED_KEYWORDS]

    def tightened(self, times: int, regularisers: bool) -> dict[str, float]:
        """Return solver settings tightened 0 to 2 times; with `regularisers`, tiny numbers too."""
        tight: dict[str, float] = {}
        for name, value in self.numbers.items() if times else ():
            last = name.rpartition("__")[2]
            if value > 0 and (last in TOLERANCES or (regularisers and value < 1e-4)):
                tight[name] = min(value, max(value * (1e-4 if times == 1 else 1e-12), 1e-14))
            elif value > 0 and last in ITERATIONS:
                tight[name] = value * 10**times
        return tight


def simple_values(values: Mapping[str, object]) -> dict[str, Simple]:
    """Keep the values that JSON can hold: finite numbers, strings, booleans and None."""
    return {
        name: value
        for name, value in values.items()
        if isinstance(value, int | str | None)
        or (isinstance(value, float) and math.isfinite(value))
    }
