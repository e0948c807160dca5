"""Try to prove the laws that held, in a worker process of their own, on ever more rows."""

import base64
import json
import pickle
from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib.util import find_spec
from itertools import permutations
from typing import Any

from learnlaws.laws import matches
from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.cases.schemas import POSITIVE, Pool
from learnlaws.laws.weights import costs, tables
from learnlaws.laws.weights.subject import RunningSubject
from learnlaws.verify.adapters.adapter import Adapter
from learnlaws.verify.adapters.function import FunctionAdapter
from learnlaws.verify.adapters.probing import easy_table
from learnlaws.verify.experiment import Experiment
from learnlaws.verify.proving.task import Column, Outcome, Task
from learnlaws.verify.report.result import Result
from learnlaws.verify.search import Search
from learnlaws.verify.subject.launch import launch
from learnlaws.verify.subject.process import Process, ProcessLost
from learnlaws.verify.subject.remote import SECONDS_TO_LOAD
from learnlaws.verify.subject.target import CannotVerify
from learnlaws.verify.writeup import write_up

FEWEST_ROWS, MOST_ROWS = 2, 4
MOST_PATHS = 600
"""For one law and one number of rows. Unlike a time, it is the same on every machine."""
GRACE = 3
"""A worker that takes this many times its processor time by the clock is killed."""
FOUND = "found by --prove"
LAWS = {law.id for law in (matches.definition, *tables.LAWS, costs.linear, costs.per_example)} - {
    tables.by_class.id
}
_CALL = (
    "from learnlaws.verify.proving.worker import attempt\nresult = attempt(subject, params, task)"
)


def why_not_covered(adapter: Adapter) -> str:
    """Return why nothing can be proved of a subject like this one, or ""."""
    if not isinstance(adapter, FunctionAdapter) or isinstance(adapter, RunningSubject):
        return f"--prove covers metrics and statistics, not the kind {adapter.kind}"
    if adapter.is_program or adapter.array_module:
        return "--prove covers code in numpy or plain Python only"
    if adapter.takes_weights and not adapter.takes_fractions:
        return "--prove needs a subject that takes fractional weights"
    return ""


class Prover:
    """Proves laws of one subject. Unknowns never enter the process in which it is tested."""

    def __init__(self) -> None:
        if not find_spec("z3"):
            raise CannotVerify("--prove needs an extra: pip install 'learnlaws[prove]'")
        self._process: Process | None = None

    def close(self) -> None:
        """Stop the worker."""
        if self._process:
            self._process.stop()
        self._process = None

    def completed(self, result: Result, experiment: Experiment[Any]) -> Result:
        """Add to a law that held the scope of its proof, or why it has none, or a violation."""
        adapter = experiment.adapter
        if result.verdict != "holds":
            return result
        if reason := why_not_covered(adapter):
            return replace(result, not_proved=reason)
        if result.law not in LAWS:
            return result
        assert isinstance(adapter, FunctionAdapter)
        is_matching = result.law == matches.definition.id
        schema = (adapter.oracle_schemas if is_matching else adapter.schemas)[0]
        if any(isinstance(pool.values[0], tuple) for pool in schema.values()):
            return replace(result, not_proved="--prove covers columns of numbers, not of vectors")
        table = easy_table(schema)
        task = Task(
            result.law,
            2 if result.law in _NEED_TWO_ROWS else 1,
            {name: _column(pool, adapter.domain) for name, pool in schema.items()},
            adapter.weight_field,
            _source(adapter, table) * adapter.takes_weights,
            _source(adapter, table.unweighted()) * (not adapter.requires_weights),
            adapter.oracle,
            adapter.why_not_normalised(),
            MOST_PATHS,
        )
        *proved, last = self._outcomes(adapter, task)
        if last.status == "refuted":
            return _replayed(result, experiment, [Rows.from_json(each) for each in last.tables])
        rows = task.rows + len(proved) - 1
        if last.status == "not followed":
            return replace(result, not_proved=last.reason)
        if rows < FEWEST_ROWS or proved[-1].is_vacuous:
            return replace(result, not_proved=last.reason)
        return replace(result, proved=_scope(replace(task, rows=rows), proved))

    def _outcomes(self, adapter: Adapter, task: Task) -> Iterator[Outcome]:
        """Yield a proof for each number of rows, and then why there are no more."""
        seconds, paths = adapter.remote.timeout, [1, 1]
        for rows in range(task.rows, MOST_ROWS + 1):
            # The paths multiply with each row, so do not start what will not fit.
            if rows > FEWEST_ROWS + 1 and paths[-1] ** 2 / paths[-2] > MOST_PATHS:
                break
            outcome, spent = self._ask(adapter, replace(task, rows=rows), seconds)
            yield outcome
            if outcome.status != "proved":
                return
            paths.append(outcome.paths)
            if (seconds := seconds - spent) <= 0:
                break
        why = _OUT_OF_TIME if seconds <= 0 else "it gives no answer on so few rows"
        yield Outcome("too large", why)

    def _ask(self, adapter: Adapter, task: Task, seconds: float) -> tuple[Outcome, float]:
        packed = base64.b64encode(pickle.dumps(task)).decode()
        request = {"source": _CALL, "arguments": {"task": packed}, "seed": 0}
        remote = adapter.remote
        try:
            if not self._process:
                self._process, _ = launch(remote.target, SECONDS_TO_LOAD * remote.timeout)
                warm_up = json.dumps({**request, "source": f"{_CALL.splitlines()[0]}\nresult = 0"})
                self._process.ask([warm_up], SECONDS_TO_LOAD * remote.timeout)
            line = json.dumps({**request, "cpu_seconds": seconds})
            [reply] = self._process.ask([line], GRACE * seconds + 1)
        except ProcessLost as lost:
            self._process = None
            if lost.hung:
                return Outcome("too large", _OUT_OF_TIME), seconds
            return Outcome("not followed", f"on unknowns, the subject {lost}"), seconds
        except CannotVerify as error:
            return Outcome("not followed", str(error)), seconds
        if "error" not in reply and reply["seconds"] < seconds:
            return Outcome(**json.loads(reply["result"])), reply["seconds"]
        self.close()  # It was stopped at any point, so its caches may be incomplete.
        if "error" not in reply or reply["category"] == "hung":
            return Outcome("too large", _OUT_OF_TIME), seconds
        return Outcome("not followed", f"on unknowns, it raised {reply['error']}"), seconds


_OUT_OF_TIME = "the time ran out (raise --timeout)"
_NEED_TWO_ROWS = (tables.zero.id, tables.split.id)


def _source(adapter: FunctionAdapter, rows: Rows) -> str:
    return str(adapter.message(adapter.request(rows), 0, {})["source"])


def _column(pool: Pool, domain: str) -> Column:
    if pool.holds_labels:
        return pool.values
    return (
        "probability" if domain == "probabilities" else "positive" if pool == POSITIVE else "real"
    )


def _scope(task: Task, proved: Sequence[Outcome]) -> str:
    words = {
        "real": "all real values",
        "positive": "all positive values",
        "probability": "all probabilities",
    }
    values = dict.fromkeys(
        words[column] if isinstance(column, str) else f"the labels {'/'.join(map(repr, column))}"
        for column in task.columns.values()
    )
    exceptions = dict.fromkeys(each for outcome in proved for each in outcome.exceptions)
    parts = [" and ".join(values), f"up to {task.rows} rows", proved[-1].weights]
    parts.append(f"except where {' or '.join(exceptions)}" * bool(exceptions))
    return ", ".join(filter(None, parts))


def _replayed(result: Result, experiment: Experiment[Any], cases: list[Rows]) -> Result:
    """Judge z3's counterexamples on floats, like any other case."""
    if result.law == tables.order.id:  # The law tries one order of each table.
        cases = [rows.take(order) for rows in cases[:4] for order in permutations(range(len(rows)))]
    replay = Search(experiment)
    replay.examine(cases)
    if not (found := replay.finding):
        why = "z3 found a counterexample on real numbers, but on floats it shows no fault"
        return replace(result, not_proved=why)
    example = write_up(experiment, found.case, found.fault)
    changes: dict[str, Any] = {"cases": result.cases + 1, "detail": FOUND}
    return replace(result, verdict="violated", counterexample=example, **changes)
