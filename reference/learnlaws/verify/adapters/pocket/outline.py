"""The ways in which a subject might be called, going by its parameters and its globals."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from learnlaws.laws.law import Json
from learnlaws.verify.adapters.pocket.forms import Form, layouts
from learnlaws.verify.adapters.pocket.roles import (
    KEEPS_BEST,
    PLA,
    POCKET,
    Input,
    Place,
    assignments,
    dictionary_keys,
)
from learnlaws.verify.subject.target import Target

MOST_METHODS = 4
LOADS = re.compile(r"(?i)load|read|prepare|set_?(train|data)")
TRAINS = re.compile(r"(?i)fit|train|learn|run|iterat|solve|__call__")
DOES_NOT_TRAIN = re.compile(r"(?i)predict|err|sign|plot|load|read|score|eval|test|show|accura")


@dataclass(frozen=True)
class Outline:
    """What `subject.outline` found in the worker. `words` are the identifiers in its code."""

    name: str
    is_class: bool
    parameters: Sequence[Json]
    methods: Mapping[str, Sequence[Json]]
    attributes: Sequence[Json]
    globals: Sequence[Json]
    unloaded: Mapping[str, str]
    stored: Sequence[str]
    words: Sequence[str]
    strings: Sequence[str]
    predicts_from: Sequence[str]
    compares_errors: bool

    @property
    def speaks_of_pocket(self) -> bool:
        return self.compares_errors or any(map(KEEPS_BEST.search, (self.name, *self.words)))

    @property
    def makes_generators(self) -> bool:
        """They may have no seed, and the choice of a call would then differ from run to run."""
        return bool({"default_rng", "RandomState"} & {*self.words})

    @property
    def is_named_pla(self) -> bool:
        return any(map(PLA.search, (self.name, *self.methods))) and not self.speaks_of_pocket

    def forms(self, target: Target, *, is_pla: bool, in_source: bool = False) -> list[Form]:
        """The likeliest first. A pocket's have a budget. The target's parameters are kept.

        `in_source` gives those that set a budget in the source, beside a parameter for one.
        """
        mode = "" if is_pla else next(filter(POCKET.fullmatch, self.strings), "")
        keys, found = dictionary_keys(self.strings), []
        for rank, (method, loader, places) in enumerate(self._entries(is_pla)):
            inputs = [Input(place, *each) for place, listed in places.items() for each in listed]
            order = {place: [each[0] for each in listed] for place, listed in places.items()}
            free = [
                each for each in inputs if each.name not in target.params or each.place == "global"
            ]
            ways = assignments(
                free,
                target.weight_arg,
                has_costs=bool(target.costs),
                has_mode=bool(mode),
                in_source=in_source,
            )
            for doubt, given in ways:
                for more, layout in layouts({role for _, role in given}, self.words, keys):
                    form = Form(given, order, method, loader, mode, layout)
                    form = replace(form, follows_seed=self.makes_generators)
                    found.append((doubt - ways[0][0] + more + 2 * rank, form))
        ranked = (form for _, form in sorted(found, key=lambda pair: pair[0]))
        return [form for form in ranked if is_pla or "updates" in form.roles]

    def trainers(self, is_pla: bool) -> list[str]:
        """The methods that may do the training, the likeliest first."""
        first = PLA if is_pla else POCKET
        names = [name for name in self.methods if not DOES_NOT_TRAIN.search(name)]
        names.sort(key=lambda n: (not first.search(n), not TRAINS.search(n), n != "fit"))
        # Beside a method that is named for the pocket, one that is named for PLA is another task.
        if not is_pla and any(map(POCKET.search, names)):
            names = [name for name in names if POCKET.search(name) or not PLA.search(name)]
        return names[:MOST_METHODS]

    def _entries(
        self, is_pla: bool
    ) -> Iterator[tuple[str | None, str, dict[Place, Sequence[Json]]]]:
        """A method, the one to call before it, and the inputs that they have."""
        if not self.is_class:
            yield None, "", {"call": self.parameters, "global": self.globals}
            return
        loaders = [name for name in self.methods if LOADS.search(name) and "test" not in name]
        for name, loader in product([*self.trainers(is_pla), ""], ["", *loaders[:1]]):
            places: dict[Place, Sequence[Json]] = {"constructor": self.parameters}
            places |= {"loader": self.methods.get(loader, ()), "call": self.methods.get(name, ())}
            if name or not loader:
                yield name, loader, places | {"attribute": self.attributes, "global": self.globals}
