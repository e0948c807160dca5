"""The adapter for a recorded call. A law's table holds indices of recorded rows."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import cast

import numpy as np

from learnlaws.laws.cases import tables
from learnlaws.laws.cases.rows import DataForm, Rows
from learnlaws.laws.cases.schemas import Schema
from learnlaws.laws.failures import Inapplicable, NoAnswer
from learnlaws.laws.law import Case, Cases, Harmless
from learnlaws.laws.notation import rounded
from learnlaws.verify.adapters.adapter import Adapter, Call, Request
from learnlaws.verify.adapters.call import reading, saving, writing
from learnlaws.verify.adapters.call.cases import RecordedTables, fewest_distinct
from learnlaws.verify.adapters.call.layout import ROW, Layout, row_ids, table
from learnlaws.verify.adapters.call.locating import Locator, with_ones
from learnlaws.verify.adapters.call.pairing import differ
from learnlaws.verify.adapters.call.preparing import prepared
from learnlaws.verify.adapters.call.sampling import row_pool
from learnlaws.verify.adapters.perturb import row_order
from learnlaws.verify.adapters.probing import NotWeights, Prober
from learnlaws.verify.adapters.source import Script, Spelling, indented
from learnlaws.verify.adapters.table import NO_FORMULA, TableAdapter
from learnlaws.verify.judge.answers import PRECISION, Answer, Feature
from learnlaws.verify.recorded.recording import Recording
from learnlaws.verify.recorded.values import MAIN, SELF, Path
from learnlaws.verify.subject.names import may_be_weights
from learnlaws.verify.subject.remote import Reply
from learnlaws.verify.subject.signature import SEED_KEYWORDS, Signature, simple_values
from learnlaws.verify.subject.target import CannotVerify

FEWEST_CASES = 12
CALLS_BY_WORK = {13_000: 4, 40_000: 3, 140_000: 2}
"""The number of recorded calls to verify, if an answer takes over this many function calls."""
IN_PLACE = re.compile(r"copy|in_?place|overwrite|^out$")


class CallAdapter(TableAdapter):
    """Calls a recorded function again, on rows sampled from its real arguments."""

    kind = "call"
    fields = (ROW, "weights")
    columns = (ROW,)
    weight_field = "weights"
    wanted_sizes = ()
    layout: Layout
    _settings: Mapping[str, Path] = {}
    """The path in the call of each of the signature's settings."""

    @classmethod
    def fits(cls, signature: Signature) -> bool:
        """Never inferred: only a recording has this kind."""
        return False

    def probe(self, domain: str | None, matches: str | None) -> None:
        """Locate the rows and weights in the call, and measure the subject."""
        recording = self.remote.target.source
        if not isinstance(recording, Recording):
            raise CannotVerify("the kind call is for `learnlaws run` and verify(f, args=...)")
        if domain or matches:
            raise CannotVerify(
                "--domain and --matches are for generated tables, not for real calls"
            )
        self.recording, self.layout = recording, Layout(recording.call)
        self._find_settings()
        with self.remote.aside():
            self.layout, most_rows = self._located()
        # Locating passed arrays of unequal lengths, on which compiled code may corrupt its memory.
        self.remote.confirms_crashes = True
        self._find_settings()
        self.pool = row_pool(layout := self.layout)
        if layout.labels:  # A row with an ignore label has no answer by itself.
            counted = (row for row in self.pool.ids if layout.class_of[row] in layout.classes)
            self.pool = replace(self.pool, values=tuple(counted))
        self.schemas, size = [{ROW: self.pool}], self.layout.size
        self.whole = (
            sorted(self.pool.draw(Random(0), most_rows)) if most_rows < size else range(size)
        )
        # An option such as `inplace` may allow it to mutate its arguments.
        names = (name for step in (SELF, MAIN) for name in layout.call[(step,)].parts)
        self.gets_copies = any(IN_PLACE.search(str(name)) for name in names)
        # Only the program's own values and options are used.
        self.skips_nan, self.respects_masks, self.balanced_cases = False, False, 0
        self._measure()

    def _located(self) -> tuple[Layout, int]:
        """Return the layout, and the number of rows that fit the time limit."""
        if self.recording.saved_layout is not None:
            layout = saving.layout_of(self.recording, self.recording.saved_layout)
            return layout, layout.size
        weights = self.recording.weights
        assert weights
        if self.recording.rank >= min(CALLS_BY_WORK.values()):
            self.send(request := self.request(table([0])))  # A first call may import more.
            work = self.work(request)
            if any(work > most and self.recording.rank >= n for most, n in CALLS_BY_WORK.items()):
                raise NotWeights("is too expensive to verify on every recorded call")
        start, rows = prepared(self, self.recording, weights.path, self.remote.timeout / 4)
        is_user_named = bool(self.recording.weight_arg)
        start, weights = with_ones(self, start, weights, is_user_named)
        layout = Locator(self, replace(start, axes={}), weights, is_user_named).layout()
        return layout, rows if rows < start.size else layout.size

    def _find_settings(self) -> None:
        """Treat each scalar argument as a setting, whether it was passed or is a default."""
        call, values = self.layout.call, dict[Path, object]()
        for step, defaults in self.recording.defaults.items():
            values |= {(step, n): x for n, x in defaults.items() if call[(step,)].has_arguments}
        for path, value in call.walk():
            if path and path[0] in (SELF, MAIN) and path[1:] and call[path[:-1]].has_arguments:
                values[path] = value.content if value.kind == "literal" else value
        names = {
            "__".join(map(str, path[1:])): path for path in values if not may_be_weights(path[-1])
        }
        simple = simple_values({name: values[path] for name, path in names.items()})
        self._settings = {name: names[name] for name in simple if isinstance(names[name][-1], str)}
        settings = dict.fromkeys(self._settings, "argument")
        self.signature = Signature("function", settings=settings, values=simple)  # type: ignore[arg-type]

    def _measure(self) -> None:
        layout = self.layout
        self.takes_weights, self.requires_weights = not layout.labels, not layout.optional
        self.is_estimator = layout.is_model
        noise = Harmless.TIES | Harmless.ORDER if layout.is_model else Harmless.TIES_BY_POSITION
        self.harmless = Adapter.harmless | noise
        self.normalised_within = 1e-7 if layout.is_model else self.normalised_within
        sizes = [size for size in (3, 6, 10, 20, 40, 80) if size >= fewest_distinct(layout)]
        enough = (size for size in sizes if not any(self._fails(size, n) for n in range(2)))
        fewest = layout.size if layout.fixed else next(enough, min(layout.size, 200))
        rows = self._sample(max(fewest, 15), 0)
        if self.takes_weights and self.ask(rows).failure:
            self.integer_weights = True
            self.integer_weights = not self.ask(rows).failure
        # A fit may fail on one small sample, whatever its weights.
        samples = (replace(self._sample(n * len(rows), 0), factor=0.45) for n in (1, 3, 9))
        self.takes_fractions = any(not self.ask(each).failure for each in samples)
        self._probe_answers()
        self.fewest_rows = fewest
        if any(array.cells.dtype == "float32" for array in layout.call.arrays().values()):
            self.precision = max(self.precision, PRECISION[32])
        if layout.labels and not (layout.is_model or layout.by_row or self.is_pointwise):
            raise NotWeights(
                "is not a mean or sum over rows, so its weights may be for class scores"
            )
        self.shifts_seeds = not layout.fixed and self._has_fixed_seed()
        cases = max(self.effort.cases // 4, min(self.effort.cases, FEWEST_CASES))
        self.effort = replace(self.effort, cases=cases)  # A subject has several recorded calls.

    def _sample(self, size: int, seed: int) -> Rows:
        rows = range(self.layout.size) if self.layout.fixed else self.pool.draw(Random(seed), size)
        return table(rows, [1 + n % 3 for n in range(len(rows))])

    def _fails(self, size: int, seed: int) -> bool:
        return self.ask(self._sample(size, seed).unweighted()).failure is not None

    def answer_of(self, layout: Layout, rows: Rows, draw: int = 0) -> Answer:
        """Make a probing call under a candidate layout, and parse the reply."""
        return self._as_answer(rows, self.reply_of(layout, rows, draw=draw))

    def reply_of(self, layout: Layout, rows: Rows, result: str = "", draw: int = 0) -> Reply:
        """Make a probing call under a candidate layout."""
        self.layout = layout
        request = {**self.request(rows), "result": result or None}
        return self.remote.ask(self.message(request, self.first_seed + draw, {}))

    def cases_for(self, usual: Cases[Adapter, Case]) -> Cases[Adapter, Case]:
        """Draw the law's tables from the recorded rows."""
        if isinstance(usual, tables.Tables):
            return cast(Cases[Adapter, Case], RecordedTables(usual, self))
        return usual

    def find_schemas(self, prober: Prober, domain: str | None) -> tuple[str, list[Schema]]:
        """Return the one schema, which holds row indices."""
        return "", list(self.schemas)

    def __call__(self, *arguments: object, **keywords: object) -> object:
        raise TypeError("a law of your own cannot be run on a recorded call")

    def request(self, rows: Rows) -> Request:
        """Convert a table of row indices and weights to a request."""
        layout, weights = self.layout, list(rows.row_weights)
        if rows.class_weights:
            weights = [rows.class_weights[row] for row in row_ids(rows)]
        stretch = float(getattr(rows, "stretch", 1))
        # Also warp the weights: a solver may be scale-invariant, or the data may be integers.
        if is_warped := stretch != 1 and layout.is_model and self._takes_any_weights:
            powers = np.random.default_rng(0).random(layout.size)[list(row_ids(rows))]
            weights = (weights * stretch**powers).tolist()
        if layout.total and sum(weights):
            unit = sum(weights) / (len(weights) if layout.total == "mean" else 1)
            weights = [weight / unit for weight in weights]
        is_whole = self.integer_weights and not any(weight % 1 for weight in weights)
        is_given = layout.weights and (rows.is_weighted or is_warped or not layout.optional)
        return {
            ROW: list(row_ids(rows)),
            "weights": (list(map(int, weights)) if is_whole else weights) if is_given else None,
            "queries": list(rows.queries or range(layout.query_count)),
            "stretch": stretch,
            "form": rows.form or None,
        }

    @property
    def _takes_any_weights(self) -> bool:
        return self.takes_weights and self.takes_fractions

    def _writer(self, spelt: Spelling) -> writing.Writer:
        seeds = (n for n in self._settings if n.rpartition("__")[2] in SEED_KEYWORDS)
        given = {**dict.fromkeys(seeds, spelt.seed), **spelt.settings}
        settings = {self._settings[name]: text for name, text in given.items()}
        return writing.Writer(self.recording, self.layout, spelt, settings)

    def script(self, spelt: Spelling) -> Script:
        """Write the call. In the worker it runs in the sandbox."""
        script = self._writer(spelt).script()
        if not writing.is_for_worker(spelt):
            return Script(script.result, script.steps)
        result = spelt.request.get("result", "answer")
        steps = [
            "model = None",
            *script.steps,
            f"answer = {script.result}",
            f"answer = subject.plain({result})",
        ]
        return Script("answer", ["with subject.running():", *indented(steps)])

    def preamble(self) -> tuple[str, str]:
        """Import the user's code, and apply the program's configuration."""
        source = "with subject.running() as result: pass"
        settings = self.remote.ask({"source": source, "arguments": {}, "seed": 0}).result
        return writing.preamble(self.recording, self.layout.call, settings or ()), "None"

    def reading(self, spelt: Spelling, feature: Feature | None, draws: int) -> str:
        """Return the expression for the part of the result that differs."""
        script = self._writer(spelt).script()
        if feature is None or not feature.key.output.startswith("value"):
            return script.result
        result, part = script.result, feature.key.output.removeprefix("value")
        for name, read in script.extras.items():
            if part.startswith(step := f"[{name!r}]"):
                result, part = read, part.removeprefix(step)
        if draws == 1:
            return result
        is_by_row = any(output == feature.key.output for output, _ in self.layout.by_row)
        rows = spelt.request[ROW]
        places = [
            rows.index(n) if is_by_row and not k else n for k, n in enumerate(feature.key.position)
        ]
        entry = f"np.asarray({result}{part})[{', '.join(map(str, places)) or '()'}]"
        if any(isinstance(place, str) for place in places):
            entry = result + part + "".join(f"[{place}]" for place in places)
        return f"{entry} == {feature.label}" if feature.label else entry

    def read(self, rows: Rows, result: object) -> Answer:
        """Parse a result by the layout."""
        return reading.read(rows, result, self.layout)

    def answer(self, rows: Rows) -> Answer:
        """Call the subject for a law, unless the case needs rows that cannot be changed."""
        if self.layout.fixed and row_ids(rows) != tuple(range(self.layout.size)):
            raise Inapplicable(self.layout.fixed)
        reply = self.call(self.request(rows))
        if self._trial.shuffle and self._trial.size and not reply.failure:  # Outputs moved too.
            rows = rows.take(row_order(self._trial, len(rows)))
        return self._excused(rows, reply)

    def question(self, calls: Sequence[Call], feature: Feature) -> str:
        """Name the part of the result, and the row, that differ."""
        output, position, _ = feature.key
        if not output.startswith("value"):
            return ""
        part = f"the result{output.removeprefix('value')}"
        pairings = {place[0]: pairing for place, pairing in self.layout.by_row.items()}
        if position and output in pairings and position[0] in calls[0].request[ROW]:
            row = calls[0].request[ROW].index(position[0]) + 1
            is_summed = pairings[output] == "sum"
            return f"{part}, for row {row}" + ", summed over its copies" * is_summed
        part += "".join(f"[{n}]" for n in position)
        return "" if part == "the result" else part

    def show(self, answer: Answer, feature: Feature, digits: int) -> str:
        """Format the entry that differs, or else the whole result."""
        value = answer.values.get(feature.key, answer.result)
        is_label = feature.key in answer.values and isinstance(value, str)
        return str(value) if is_label else rounded(value, digits)

    def modified(self, rows: Rows) -> Mapping[str, Sequence[object]]:
        """Return the mutated arguments. Adding a column to a data frame does not count."""
        request = {**self.request(rows), writing.WATCHED: ""}
        reply = self.send(request)
        if reply.failure:
            raise NoAnswer(replace(reply.failure, excuse="it gave no answer"))
        before, after = reply.result["before"], reply.result["after"]
        changed = {n: (before[n], after[n]) for n in before if _is_changed(before[n], after[n])}
        name = next(iter(changed), "")
        request[writing.WATCHED] = int(name) if name.isdecimal() else name
        self.record(Call(request, self.first_seed, reply))
        return changed

    @cached_property
    def forms(self) -> Sequence[DataForm]:
        """The weight dtypes, and the shuffled pandas index, that it accepts."""
        layout, rows = self.layout, self._sample(max(self.fewest_rows, 15), 0)
        tried = (
            [DataForm.BOOLEAN, DataForm.INTEGER] if self.takes_weights and not layout.total else []
        )
        tried += [DataForm.PANDAS] if writing.indexable(layout) and not layout.by_row else []
        ones = rows.weighted([1.0] * len(rows))
        return [form for form in tried if not self.ask(replace(ones, form=form)).failure]

    def recognised(self) -> None:
        """No definition is matched to a recorded call."""
        return

    def why_not_normalised(self) -> str:
        """If the rows cannot be repeated, test by scaling the weights."""
        if self.layout.total:
            return "the program normalises the weights that it passes"
        if not self.layout.fixed:
            return super().why_not_normalised()
        ones = table(range(self.layout.size), [1] * self.layout.size)
        is_normalised = not differ(self.ask(ones), self.ask(replace(ones, factor=3)))
        return "" if is_normalised else "not normalised: greater weights change the answer"

    def why_no_total(self) -> str:
        """Sums cannot be tested on fixed rows or normalised weights."""
        is_fixed = self.layout.fixed or self.layout.total
        return "its rows are fixed" if is_fixed else super().why_no_total()

    def why_no_class_weights(self) -> str:
        """Return "" if the call's weights are class weights."""
        return "" if self.layout.labels else "the call has no class weights"

    def notes(self) -> Iterator[str]:
        """Describe the recorded rows, and how their weights are treated."""
        layout = self.layout
        names = ", ".join(dict.fromkeys(str(path[1]) for path in layout.data))
        if self.recording.saved_layout is None and not layout.fixed:
            yield f"The recorded call has {layout.size:,} rows, in {names}."
        if layout.total:
            yield f"Its weights are scaled to a {layout.total} of 1, as the program's were."
        elif not layout.fixed and np.any(np.array(layout.own_weights) % 1):
            yield "Where a size is measured against copies, its weights are rounded."
        if self.shifts_seeds:
            yield "It fixes a seed of its own, which is varied."
        yield NO_FORMULA

    def untried(self) -> Iterator[str]:
        """Yield the values, rows and outputs that were not tried."""
        yield "values and options that the program did not pass"
        if self.takes_weights and not self.takes_fractions:
            yield "fractional weights, which it refuses"
        if rows := self.recording.subsampled_from:
            yield f"the rest of its {rows:,} rows, of which evenly spaced ones were kept"
        if len(self.whole) < self.layout.size:
            yield f"over {len(self.whole):,} of its rows, as it is too slow (raise --timeout)"
        for output, _ in (place for place, how in self.layout.by_row.items() if how == "none"):
            yield f"the result{output.removeprefix('value')}, which has an entry for each row"


def _is_changed(before: object, after: object) -> bool:
    if isinstance(before, dict) and isinstance(after, dict):
        return any(
            name not in after or _is_changed(old, after[name]) for name, old in before.items()
        )
    return repr(before) != repr(after)
