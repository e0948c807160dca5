"""A streaming metric is updated with rows, by batch or one at a time, and then read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from math import inf

from learnlaws.laws.cases.rows import WEIGHT_TYPES, DataForm, Rows
from learnlaws.laws.cases.schemas import Schema
from learnlaws.laws.weights.subject import RunningSubject
from learnlaws.verify.adapters.adapter import Request
from learnlaws.verify.adapters.building import built
from learnlaws.verify.adapters.function import FunctionAdapter
from learnlaws.verify.adapters.metric import MetricAdapter, metric_schemas
from learnlaws.verify.adapters.probing import Prober, easy_table
from learnlaws.verify.adapters.source import Script, Spelling, call, indented
from learnlaws.verify.adapters.statistic import StatisticAdapter, statistic_schemas
from learnlaws.verify.subject.remote import Reply
from learnlaws.verify.subject.signature import Signature
from learnlaws.verify.subject.target import CannotVerify

# Keyed by the method that each needs. An in-place merge returns None.
MERGES = {
    "merge": ("metric.merge(part)", "metric.merge(parts[1:])"),
    "merge_state": ("metric.merge_state(part)", "metric.merge_state(parts[1:])"),
    "__add__": ("metric + part",),
}
# The ways to reset an instance.
RESTARTS = {
    **{name: f"metric.{name}()" for name in ("reset", "reset_state", "reset_states", "clear")},
    "clone": "metric = metric.clone()",
}
REBUILD = (
    "import inspect",
    "names = inspect.signature(type(metric)).parameters",
    "metric = type(metric)(**{name: getattr(metric, name) for name in names})",
)


class StreamAdapter(FunctionAdapter, RunningSubject):
    """Feeds a stateful metric in batches, and merges partial metrics."""

    kind = "stream"
    fields = MetricAdapter.fields
    merge = ""
    is_by_row = False
    restart: Sequence[str] = ()
    """The statements that reset a copy of the instance."""

    @classmethod
    def fits(cls, signature: Signature) -> bool:
        """True if it has an update method of one or two columns."""
        return signature.method.startswith("update") and len(signature.data) in (1, 2)

    def probe(self, domain: str | None, matches: str | None) -> None:
        """Also find how it can be batched, read and merged."""
        if not self.fits(self.signature):
            needs = "an update method of one or two columns, and compute, get or result"
            raise CannotVerify(f"the kind {self.kind} is a Python class with {needs}")
        like = MetricAdapter if len(self.signature.data) == 2 else StatisticAdapter
        self.fields, self.columns, self.weight_field = like.fields, like.columns, like.weight_field
        super().probe(domain, matches)
        self.merge = next(filter(self._merges_by, self._merges_to_try()), "")
        taken = {
            DataForm.PLAIN: not self.is_by_row,
            DataForm.READ: self._reads_twice(),
            DataForm.MERGED: self.merge,
        }
        self.batch_forms = [form for form, is_taken in taken.items() if is_taken]

    def probe_inputs(self, domain: str | None) -> None:
        """Also find how to reset an instance that may already hold rows."""
        super().probe_inputs(domain)
        if self.signature.form != "instance" or self.restart:
            return
        ways = ([way] for name, way in RESTARTS.items() if name in self.signature.methods)
        self.restart = next(filter(self._forgets_by, ways), ())
        if self.restart:
            return
        # Rebuilding may lose a setting, so do it only for an instance that holds rows.
        as_given, rebuilt = (self._unfed(way) for way in ((), REBUILD))
        if self._forgets_by(REBUILD):
            is_new = repr(as_given.result) == repr(rebuilt.result)
            self.restart = () if is_new else REBUILD
        elif self.oracle and isinstance(as_given.result, float) and 0 < abs(as_given.result) < inf:
            raise CannotVerify(
                f"the metric reads {as_given.result:g} before it is given a row, and cannot be "
                "reset. To compare it with a definition, give its class or a new instance"
            )

    def _forgets_by(self, way: Sequence[str]) -> bool:
        """True if, with these statements before each batch, only the last batch counts."""
        rows = easy_table(self.schemas[0], 1, 23).unweighted()
        both = replace(rows, batches=tuple(int(n >= 8) for n in range(len(rows))))
        last, after_first = (
            self.send({**self.request(table), "restart": "\n".join(way)})
            for table in (both.in_batches()[-1], both)
        )
        return not last.failure and repr(last.result) == repr(after_first.result)

    def _unfed(self, way: Sequence[str]) -> Reply:
        request = self.request(easy_table(self.schemas[0]).unweighted())
        return self.send({**request, "unfed": "\n".join(way)})

    def _reads_twice(self) -> bool:
        """False for a metric that resets itself when it is read."""
        rows = easy_table(self.schemas[0]).unweighted()
        again = self.ask(replace(rows, batches=(0,) * len(rows), form=DataForm.READ))
        return not again.failure and again.values == self.ask(rows).values

    def find_schemas(self, prober: Prober, domain: str | None) -> tuple[str, list[Schema]]:
        """Feed by batch, unless it behaves like scalar code that was given arrays."""

        def found(*, by_row: bool) -> tuple[str, list[Schema]]:
            self.is_by_row = by_row
            if len(self.columns) == 2:
                return metric_schemas(self.signature, prober, domain)
            return statistic_schemas(prober, domain, self.signature.constants)

        by_batch = found(by_row=False)
        if by_batch[1] and self._takes_batches(prober, by_batch[1]):
            return by_batch
        by_row = found(by_row=True)
        self.is_by_row = bool(by_row[1])
        return by_row if self.is_by_row else by_batch

    def _takes_batches(self, prober: Prober, schemas: Sequence[Schema]) -> bool:
        rows = prober.answered(easy_table(schemas[0])) or easy_table(schemas[0])
        whole, fewer = (self.ask(table) for table in (rows, rows.take(range(8))))
        uneven = self.ask(replace(rows, batches=tuple(n // 8 for n in range(len(rows)))))
        has_one_shape = fewer.failure or len(whole.values) == len(fewer.values)
        return bool(has_one_shape) and not uneven.failure and any(map(prober.responds, schemas))

    def _merges_to_try(self) -> Iterator[str]:
        return (way for name in MERGES if name in self.signature.methods for way in MERGES[name])

    def _merges_by(self, way: str) -> bool:
        """True if this merge works. `+` may instead build a collection or a composite metric."""
        self.merge = way
        rows = easy_table(self.schemas[0]).unweighted()
        halves = tuple(n // 8 for n in range(len(rows)))
        merged = self.ask(replace(rows, batches=halves, form=DataForm.MERGED))
        if merged.failure:
            return merged.failure.category == "undefined"
        return "+" not in way or merged.values.keys() == self.ask(rows).values.keys()

    def request(self, rows: Rows) -> Request:
        """Add the positions at which batches end."""
        request: dict[str, object] = dict(super().request(rows))
        if rows.batches:
            is_merged = rows.form == DataForm.MERGED
            numbers = range(max(rows.batches) + 1) if is_merged else sorted(set(rows.batches))
            request["cuts"] = list(accumulate(map(rows.batches.count, numbers)))[:-1]
        return request

    def script(self, spelt: Spelling) -> Script:
        """Update the metric batch by batch, merge any parts, and read it."""
        signature, request = self.signature, spelt.request
        start = [*built(signature, spelt, "metric"), *self.restart]
        result = self.last_output(spelt, f"metric.{signature.reader}()")
        if "unfed" in request:
            return Script(result, [*start, request["unfed"]])
        if not self.is_by_row and "cuts" not in request:
            return Script(result, [*self.imports(spelt), *start, *self._update(spelt)])
        names = [name for name in self.fields if name in spelt.fields]
        steps = [*self.imports(spelt), *(f"{n} = {spelt.fields[n]}" for n in names)]
        every_row = f"np.arange(len({names[0]}))"
        each_batch = f"for rows in np.split({every_row}, {request.get('cuts')}):"
        fields = {name: f"{name}[{'n' if self.is_by_row else 'rows'}]" for name in names}
        restart = request.get("restart", "").splitlines()
        update = [*restart, *self._update(replace(spelt, fields=fields))]
        if "cuts" not in request:
            steps += [*start, f"rows = {every_row}", *update]
        elif request.get("form") != DataForm.MERGED:
            read = ["with contextlib.suppress(Exception):", f"    metric.{signature.reader}()"]
            read = ["import contextlib", *read] if request.get("form") == DataForm.READ else []
            steps += [*start, each_batch, *indented([*update, *read])]
        else:
            update = update if self.is_by_row else ["if len(rows):", *indented(update)]
            steps += [
                "parts = []",
                each_batch,
                *indented([*start, *update, "parts.append(metric)"]),
                "metric = parts[0]",
                *self._merging(),
            ]
        return Script(result, steps)

    def _update(self, spelt: Spelling) -> list[str]:
        positional, named = self.arguments(spelt)
        if not self.is_by_row:
            return [call(f"metric.{self.signature.method}", *positional, **named)]
        plain = {name: f"{source}.tolist()" for name, source in named.items()}
        one = call(
            f"metric.{self.signature.method}", *map("{}.tolist()".format, positional), **plain
        )
        return ["for n in rows:", f"    {one}"]

    def _merging(self) -> list[str]:
        steps = [f"merged = {self.merge}", "metric = metric if merged is None else merged"]
        if "+" in self.merge:
            steps = [f"metric = {self.merge}", "assert type(metric) is type(part)"]
        return steps if "parts" in self.merge else ["for part in parts[1:]:", *indented(steps)]

    def other_forms(self) -> Iterator[DataForm]:
        """Containers do not apply to a metric that takes a row at a time."""
        return (f for f in super().other_forms() if f in WEIGHT_TYPES or not self.is_by_row)

    def why_no_class_weights(self) -> str:
        """Streaming metrics have none."""
        return "a running metric has no class weights to set"

    def notes(self) -> Iterator[str]:
        """Also say how it is fed, merged and reset."""
        yield from super().notes()
        merged = f", and merged by {self.merge}" if self.merge else ""
        yield f"It is fed {'a row' if self.is_by_row else 'a batch'} at a time{merged}."
        if self.restart == REBUILD:
            yield "It has seen rows and has no reset, so it is rebuilt from its attributes."
        elif self.restart:
            yield f"It is reset before each call, by {self.restart[0].rpartition(' ')[2]}."

    def untried(self) -> Iterator[str]:
        """Also mention a merge that could not be used."""
        yield from super().untried()
        if not self.merge and self.signature.methods.keys() & {"merge", "merge_state"}:
            yield "merging, which failed on an easy table"


ADAPTER = StreamAdapter
