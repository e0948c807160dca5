"""Run one form of a subject on a problem, and read the vector that it gives."""

import math
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from learnlaws.laws.cases.pockets import Problems
from learnlaws.laws.failures import Failure, NoAnswer
from learnlaws.laws.law import Json
from learnlaws.laws.notation import rounded
from learnlaws.laws.pocket.runner import Runner
from learnlaws.laws.pocket.variants import Problem, Vector
from learnlaws.verify.adapters.pocket.forms import Form, Reading
from learnlaws.verify.adapters.pocket.outline import Outline
from learnlaws.verify.adapters.source import Spelling
from learnlaws.verify.subject.remote import Remote, Reply

Parts = Mapping[str, Sequence[float]]
MOST_HANGS = 8


def request_for(problem: Problem, form: Form | None, *, whole_weights: bool) -> dict[str, Json]:
    """A program has no form."""
    taker = form and form.taker("weights")
    is_passed = (problem.weights or taker.is_required) if taker else problem.weights and not form
    # Only a saved case has fractions for code that takes none. Their ratios are what matters.
    unit = max(float(a).as_integer_ratio()[1] for a in problem.row_weights) if whole_weights else 1
    weights = [int(a * unit) if whole_weights else float(a) for a in problem.row_weights]
    request = {
        "X": [list(map(float, x)) for x in problem.X],
        "y": list(problem.y),
        "updates": problem.updates,
        "sample_weight": weights if is_passed else None,
    }
    if form and form.roles & {"false accept", "false reject"}:
        costs = dict(zip(problem.y, problem.row_weights, strict=True))
        request["costs"] = costs.get(-1, 1), costs.get(1, 1)
    return request


def failure_in(problem: Problem, reply: Reply) -> Failure | None:
    entries, size = flat(reply.result), len(problem.X[0]) + 1
    is_finite = all(isinstance(a, int | float) and abs(a) < math.inf for a in entries)
    if reply.failure or (len(entries) == size and is_finite):
        return reply.failure
    what = f"returned {rounded(reply.result)[:60]}, not the {size} numbers of w with the bias first"
    return Failure("crashed", what)


def flat(value: Json) -> list[Json]:
    """A list, a tuple, a column, or a pair of the bias and the rest."""
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return [entry for part in parts for entry in flat(part)]
    return [value]


class Explorer:
    """Makes calls that may well be wrong, and reports every vector that they leave behind."""

    def __init__(
        self, remote: Remote, outline: Outline, first_seed: int, *, is_warm: bool = False
    ) -> None:
        self.remote, self.outline, self.first_seed = remote, outline, first_seed
        self.losses: list[Failure] = []
        self.is_unseeded = outline.makes_generators
        """Once a call has made its generators follow the seed, that no longer shows."""
        self._fatal: set[str] = set()
        self._is_warm = is_warm

    def parts(
        self, form: Form, problem: Problem, draw: int, *, afresh: bool = False, watch: bool = False
    ) -> Parts:
        """With `watch`, they include each vector that a variable came to hold. Raises NoAnswer."""
        # A start is looked for without a budget, or without a mistake, which not all code survives.
        sort = "no budget" if not problem.updates else "one label" * (len(set(problem.y)) == 1)
        if len(self.losses) >= MOST_HANGS or sort in self._fatal:
            raise NoAnswer(Failure("hung", "did not answer in time"))
        request = request_for(problem, form, whole_weights=True)
        given = {name: value for name, value in request.items() if value is not None}
        params = {name: f"params[{name!r}]" for name in self.remote.target.params}
        steps, call = form.steps(
            Spelling("subject", {n: n for n in given}, params, {}, "seed", given)
        )
        places = {"returned": "returned", **({"model": "model"} if form.method is not None else {})}
        places |= {f"homework.{name}": f"names.get({name!r})" for name in self.outline.stored}
        changed = [each.name for each, _ in form.given if each.place == "global"]
        lines = [
            "from learnlaws.verify.subject.outline import parts, watching",
            "names = vars(inspect.getmodule(subject) or inspect)",
            f"before = {{name: names[name] for name in {changed} if name in names}}",
            "try:",
            f"    with watching({'subject' if watch else None}) as changes:",
            *(f"        {line}" for line in (*steps, *form.last_steps(call))),
            f"    result = parts({{{', '.join(f'{k!r}: {v}' for k, v in places.items())}}})",
            "    result |= changes",
            "finally:",
            "    names.update(before)",
        ]
        # The first call may have a library to import, or code to compile.
        seconds = self.remote.timeout / (20 if self._is_warm and not watch else 3)
        message = {"source": "\n".join(lines), "arguments": given, "cpu_seconds": seconds}
        seed, losses = self.first_seed + draw, self.remote.losses
        ask = self.remote.ask_afresh(message, [seed])[0] if afresh else None
        reply = ask or self.remote.ask({**message, "seed": seed})
        if reply.failure and self.remote.losses > losses:
            self.losses += [] if sort else [reply.failure]
            self._fatal |= {sort} - {""}
        self._is_warm |= not reply.failure or reply.failure.is_lost
        if reply.failure:
            raise NoAnswer(reply.failure)
        return dict(reply.result)

    def readings(self, form: Form, problems: Sequence[Problem]) -> list[Reading]:
        """Where w may be. Its answer is what it returns, or else what `predict` uses."""
        found = [self.parts(form, problems[0], 0)]
        for n, problem in enumerate(problems[1:3], 1):
            with suppress(NoAnswer):
                found.append(self.parts(form, problem, n))
        width = len(problems[0].X[0])
        names = dict.fromkeys(name for each in found for name in each)
        sized = {name: {len(each.get(name, ())) for each in found} - {0} for name in names}
        # A list whose length depends on the budget is a history, of which only the end counts.
        lists = [name.removeprefix("len ") for name in names if name.startswith("len ")]
        for name in lists:
            is_history = len({tuple(each.get(f"len {name}", ())) for each in found} - {()}) > 1
            others = re.escape(name) + (r"\[\d" if is_history else r"\[-")
            sized = {n: sizes for n, sizes in sized.items() if not re.match(f"len |{others}", n)}
        whole, rest, single = ([n for n in sized if sized[n] == {k}] for k in (width + 1, width, 1))
        readings = [Reading((name,)) for name in whole]
        if not form.layout.ones:
            readings += [Reading((b, w)) for w in rest for b in single if _root(b) == _root(w)]
            readings += [Reading((name,), is_bias_last=True) for name in whole]
            readings += [replace(reading, is_threshold=True) for reading in readings]

        def standing(reading: Reading) -> int:
            w = reading.parts[-1]
            if _root(w) == "returned":  # A method that returns `self` has no vector of its own.
                return 3 if w.replace("returned.", "model.") in sized.keys() - {w} else 0
            return 1 if w.rpartition(".")[2] in self.outline.predicts_from else 2

        first = min(map(standing, readings), default=0)
        return [reading for reading in readings if standing(reading) == first]


def _root(source: str) -> str:
    return source.partition(".")[0].partition("[")[0]


class Candidate(Runner):
    """A form that is being tried. It keeps its answers."""

    def __init__(self, explorer: Explorer, form: Form, problems: Problems) -> None:
        self.explorer, self.form, self.problems = explorer, form, problems

    def run(self, problem: Problem, draw: int = 0) -> Vector:
        return self._read(problem, self.explorer.parts(self.form, problem, draw))

    def runs(self, problem: Problem, draws: Sequence[int]) -> list[Vector]:
        found = (self.explorer.parts(self.form, problem, draw, afresh=True) for draw in draws)
        return [self._read(problem, parts) for parts in found]

    def watched(
        self, problem: Problem, draw: int
    ) -> tuple[Vector, list[tuple[str, Sequence[float]]]]:
        """The result, and each vector that a line of its code made, in their order."""
        parts = self.explorer.parts(self.form, problem, draw, watch=True)
        made = ((re.fullmatch(r"\d+ at (.*)", name), part) for name, part in parts.items())
        return self._read(problem, parts), [(line[1], part) for line, part in made if line]

    def _read(self, problem: Problem, parts: Parts) -> Vector:
        w = [a for part in self.form.reading.parts for a in parts.get(part, ())]
        if failure := failure_in(problem, Reply(w)):
            raise NoAnswer(replace(failure, what="returned no vector of the right size"))
        return self.form.reading.ours(w)
