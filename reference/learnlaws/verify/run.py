"""Verify one target: load it, infer its kind, and run each law in turn."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeAlias, TypedDict, Unpack

from learnlaws.files.entries import shown, suggestion
from learnlaws.files.values import decode
from learnlaws.laws.cases.tables import Tables
from learnlaws.laws.failures import Unanswered
from learnlaws.laws.weights.meanings import MEANINGS
from learnlaws.laws.weights.subject import WeightedSubject
from learnlaws.verify.adapters.adapter import Adapter
from learnlaws.verify.adapters.estimator import EstimatorAdapter
from learnlaws.verify.adapters.pocket import check_algorithm, class_costs
from learnlaws.verify.adapters.probing import AmbiguousWeights, NotWeights
from learnlaws.verify.adapters.table import TableAdapter
from learnlaws.verify.catalogue import LAWS, AnyLaw, applies_to, laws_for
from learnlaws.verify.deviations import Deviation, Symptoms, Tied, checked, covered, with_symptoms
from learnlaws.verify.diagnosis.diagnosis import Diagnosis
from learnlaws.verify.experiment import Experiment
from learnlaws.verify.inference import (
    ON_REAL_CALLS,
    adapter_called,
    adapter_for,
    kind_that_matches,
    ready_adapter,
)
from learnlaws.verify.proving.driver import Prover
from learnlaws.verify.report.result import Counterexample, Declared, Result
from learnlaws.verify.results import Report
from learnlaws.verify.saved import DAMAGE, Saved
from learnlaws.verify.search import Search, replayed
from learnlaws.verify.subject.parts import IgnoredParts
from learnlaws.verify.subject.remote import Remote
from learnlaws.verify.subject.target import CannotVerify, Target
from learnlaws.verify.tied import search_past

MOST_CASES = 100_000
LONGEST_TIMEOUT = 3600
DRAWS_TO_REPLAY = 16
CALL = "call"
"""The kind of a recorded call."""

Progress: TypeAlias = Callable[[str, int], None]
Deviations: TypeAlias = Mapping[Any, str | Tied | Deviation]
"""The keys are laws or their ids."""


class Options(TypedDict, total=False):
    """The options of `verify`, for code that passes them on."""

    kind: str | None
    params: Mapping[str, object] | None
    matches: str | None
    weights: str
    weight_arg: str | None
    costs: str | None
    laws: Sequence[str | AnyLaw]
    extra: Sequence[str | AnyLaw]
    skip: Sequence[str]
    ignore_parts: Sequence[str]
    deviations: Deviations | None
    seed: int
    domain: str | None
    cases: int | None
    timeout: float
    prove: bool


def check_options(cases: int | None, timeout: float) -> None:
    """Raise CannotVerify if the number of cases or the time-out is out of range."""
    if cases is not None and not 1 <= cases <= MOST_CASES:
        raise CannotVerify(f"the number of cases must be from 1 to {MOST_CASES:,}")
    if not 0 < timeout <= LONGEST_TIMEOUT:
        raise CannotVerify(f"the time-out must be above 0 and at most {LONGEST_TIMEOUT} seconds")


class Verification:
    """One loaded subject, on which laws are run one at a time. Close it, or use `with`.

    The options are those of `verify`.
    """

    def __init__(self, target: object, **options: Unpack[Options]) -> None:
        if unknown := options.keys() - Options.__annotations__.keys():
            raise TypeError(f"there is no option {min(unknown)!r}")
        kind, cases, timeout = options.get("kind"), options.get("cases"), options.get("timeout", 10)
        if kind is not None:
            adapter_called(kind)
        self._meaning = str(options.get("weights", "frequency")).strip().lower()
        if self._meaning not in MEANINGS:
            raise CannotVerify(f"weights are {', '.join(MEANINGS)}; not {shown(self._meaning)}")
        check_options(cases, timeout)
        try:
            self._deviations = checked(options.get("deviations") or {}, Path.cwd())
        except ValueError as error:
            raise CannotVerify(str(error)) from None
        self._options = options
        parts = options.get("ignore_parts", ())
        self._ignored = (parts,) if isinstance(parts, str) else tuple(parts)
        self._families: dict[str, list[str]] = {}
        self._own: dict[str, AnyLaw] = {}
        self._results: dict[str, Result] = {}
        self._probed: dict[tuple[int, str | None], tuple[Adapter, Unanswered | None]] = {}
        self._searches: dict[str, Search[Any]] = {}
        self._diagnosis: Diagnosis | None = None
        self._prover = Prover() if options.get("prove") else None
        chosen, added = (
            [*map(self._id, laws)] for laws in (options.get("laws", ()), options.get("extra", ()))
        )
        self.remote = self._open(target, timeout)
        try:
            kind = kind or kind_that_matches(self.remote.signature, options.get("matches") or "")
            self._adapter = adapter_for(self.remote, kind, has_own_laws=bool(self._own))
            self.laws = self._select(chosen, added)
        except CannotVerify:
            self.close()
            raise
        # Other kinds return dictionaries that we build, or have fixed fields.
        is_model = issubclass(self._adapter, EstimatorAdapter)
        if issubclass(self._adapter, WeightedSubject) and not is_model:
            self.remote.ignored = IgnoredParts(self._ignored)

    def _open(self, source: object, timeout: float) -> Remote:
        options = self._options
        try:
            class_costs(options.get("costs"))
        except ValueError as error:
            raise CannotVerify(str(error)) from None
        given = options.get("params") or {}, options.get("weight_arg")
        source = str(source) if isinstance(source, Path) else source
        return Remote(Target(source, *given, costs=options.get("costs")), timeout)

    @property
    def adapter(self) -> Adapter:
        """The subject, once it has been probed."""
        return self._probe(*self._own_run)[0]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop the subject's process."""
        self.remote.close()
        if self._prover:
            self._prover.close()

    def run(self, law: str, progress: Progress | None = None) -> Result:
        """Search for a violation of one of `self.laws`."""
        adapter, obstacle = self._probe(*self._own_run)
        found, deviation = self.laws[law], self._deviations.get(law)
        if isinstance(obstacle, NotWeights):
            result = Result(law, found.statement, "skipped", 0, f"the subject {obstacle}")
        elif obstacle and law not in self._own:
            advice = "name its kind with --as, its inputs with --domain, or write an adapter"
            advice = (
                "name its weight parameter" if isinstance(obstacle, AmbiguousWeights) else advice
            )
            advice = "make sure that it can be called again" if adapter.kind == CALL else advice
            why = f"the subject {obstacle}"
            result = Result(law, found.statement, "inconclusive", 0, why, advice=advice)
        elif reason := found.needs and found.needs(adapter):
            result = Result(law, found.statement, "skipped", 0, reason)
        elif deviation and deviation.files:
            replay, search = partial(self.replay, law=law), partial(self._search, law, progress)
            result = search_past(law, adapter.kind, deviation, replay, search)
        elif deviation:
            result = self._proved(self._search(law, progress))
            result = replace(result, deviation=Declared(deviation.reason))
        else:
            result = self._completed(self._proved(self._explained(self._search(law, progress))))
        self._results[law] = result
        return self._result(law)

    def family(self, law: str) -> list[str]:
        """Return this law and the others that share a deviation such as `weights.*` with it."""
        return self._families.get(law, [])

    def _result(self, law: str) -> Result:
        """A shared deviation is stale only if none of its laws needs it."""
        if law not in self._results:
            return Result(law, self.laws[law].statement, "inconclusive", 0, "not reached")
        family = (self._results.get(other) for other in self.family(law))
        may_be_needed = not all(r and r.verdict in ("holds", "skipped") for r in family)
        result = self._results[law]
        if result.verdict == "holds" and may_be_needed:
            return replace(result, deviation=None)
        return result

    def _preview(self, law: str, progress: Progress | None) -> None:
        """Run a law's first cases. The full search repeats them from cached replies."""
        found, deviation = self.laws[law], self._deviations.get(law)
        if law in self._own or (deviation and deviation.files):
            return
        if reason := found.needs and found.needs(self.adapter):
            self._results[law] = Result(law, found.statement, "skipped", 0, reason)
            return
        search = Search(self._experiment(law, self.adapter))
        try:
            search.preview(self._options.get("cases"), progress and partial(progress, law))
        finally:
            declared = Declared(deviation.reason) if deviation else None
            self._results[law] = replace(search.result(), deviation=declared)

    def run_all(
        self, progress: Progress | None = None, reached: Callable[[int], None] | None = None
    ) -> bool:
        """Run every law. False if Ctrl-C interrupted that; the results so far are kept.

        `reached` is called whenever more is known, with the number of final verdicts. With a slow
        subject, every law gets its first cases before any gets more.
        """
        try:
            adapter, obstacle = self._probe(*self._own_run)
            if not obstacle and isinstance(adapter, WeightedSubject) and self.remote.is_slow:
                with self.remote.ahead():
                    for law in self.laws:
                        self._preview(law, progress)
                        if reached:
                            reached(0)
            for count, law in enumerate(self.laws, 1):
                self.run(law, progress)
                if reached:
                    reached(count)
        except KeyboardInterrupt:
            return False
        return True

    def replay(self, saved: Saved, law: str) -> tuple[Result, Symptoms | None]:
        """Judge one saved input, under the seed that it was found with."""
        adapter, obstacle = self._probe(saved.seed, saved.domain)
        if obstacle and law not in self._own:
            raise CannotVerify(f"the subject {obstacle}")
        try:
            given = decode(saved.counterexamples[law]["input"])
            # A random subject gets at least the seeds that it took to show the fault.
            draws = min(max(given.pop("draws", 0), DRAWS_TO_REPLAY), 100)
            experiment = self._experiment(law, adapter, draws)
            case = experiment.cases.from_json(given)
            result, fault = replayed(experiment, case)
        except CannotVerify:
            raise
        except DAMAGE as error:
            why = f"the input for {law} in {saved.path} is damaged: {error!r}"
            raise CannotVerify(why) from None
        return result, Symptoms.of(experiment, case, fault) if fault else None

    def report(self, *, interrupted: bool = False) -> Report:
        """Return the report on the laws that have been run so far."""
        results = tuple(map(self._result, self.laws))
        adapter, obstacle = self._probed.get(self._own_run, (None, None))
        untried, notes = (
            (adapter.untried(), adapter.notes()) if adapter and not obstacle else ((), ())
        )
        obstacle = None if self._own.keys() & self.laws.keys() else obstacle
        needs_adapter = obstacle and not isinstance(obstacle, AmbiguousWeights)
        is_generated = issubclass(self._adapter, TableAdapter) and self._adapter.kind != CALL
        has_hint = needs_adapter and is_generated and not self.remote.target.command
        hint, seen = f". {ON_REAL_CALLS}" * bool(has_hint), self.remote.ignored.seen
        asked = [*self._options.get("skip", ()), *(f"the part {name}" for name in sorted(seen))]
        unseen = [
            f"No part named {name} was left out." for name in self._ignored if name not in seen
        ]
        return Report(
            target=self.remote.target.name,
            kind=self._adapter.kind,
            seed=self._own_run[0],
            results=results,
            params=self.remote.target.params,
            matches=self._options.get("matches"),
            domain=adapter.domain if adapter else "",
            remarks=(*notes, *unseen, *self.remote.remarks),
            interrupted=interrupted,
            untried=(*untried, *(f"{each}, as asked" for each in asked)),
            obstacle=f"the subject {obstacle}{hint}" if obstacle else "",
            weights=self._meaning,
            weight_arg=self.remote.target.weight_arg,
            adapter=ready_adapter(self.remote, self._adapter) if needs_adapter else "",
            costs=self.remote.target.costs,
            ignore_parts=self._ignored,
        )

    @property
    def _own_run(self) -> tuple[int, str | None]:
        return self._options.get("seed", 0), self._options.get("domain")

    def _probe(self, seed: int, domain: str | None) -> tuple[Adapter, Unanswered | None]:
        """Return the probed adapter, and why none of our laws can be run, if that is so."""
        if (seed, domain) not in self._probed:
            adapter, obstacle = self._adapter(self.remote, seed, self._meaning), None
            try:
                adapter.probe(domain, self._options.get("matches"))
            except Unanswered as unanswered:
                obstacle = unanswered
            self._probed[seed, domain] = adapter, obstacle
        return self._probed[seed, domain]

    def _experiment(self, law: str, adapter: Adapter, draws: int = 0) -> Experiment[Any]:
        found = self._own.get(law) or laws_for(self._adapter)[law]
        if law in self._own:
            from learnlaws.verify.own_laws import prepared

            found = prepared(found, adapter, self._options.get("cases"))
        else:
            found = adapter.prepared(found, self._options.get("cases"))
        return Experiment(found, adapter, draws=draws)

    def _search(
        self, law: str, progress: Progress | None, known: Sequence[Symptoms] = ()
    ) -> Result:
        """Search a law once: it may already have been searched to diagnose another."""
        if not known and law in self._searches:
            return self._searches[law].result()
        search = Search(self._experiment(law, self.adapter), known)
        try:
            search.run(self._options.get("cases"), progress and partial(progress, law))
        except BaseException:  # Keep what was found before Ctrl-C.
            self._results[law] = search.result()
            raise
        if not known:
            self._searches[law] = search
        return search.result()

    def _explained(self, result: Result) -> Result:
        search = self._searches[result.law]
        adapter, cases = search.experiment.adapter, search.experiment.cases
        if not (search.finding and isinstance(adapter, TableAdapter) and isinstance(cases, Tables)):
            return result
        self._results[result.law] = result  # In case Ctrl-C interrupts the diagnosis.
        self._diagnosis = self._diagnosis or Diagnosis(
            adapter, lambda law: self._search(law, None).verdict == "holds"
        )
        first, second = self._diagnosis.counterexamples(search.experiment, search.finding)
        return replace(result, counterexample=first, second=second)

    def _proved(self, result: Result) -> Result:
        """What only z3 finds gets no diagnosis, whose experiments are tests that would miss it."""
        self._results[result.law] = result  # In case Ctrl-C interrupts the proof.
        experiment = self._searches[result.law].experiment
        return self._prover.completed(result, experiment) if self._prover else result

    def _completed(self, result: Result) -> Result:
        """Add symptoms to each counterexample, and the configuration to its reproducer."""
        experiment = self._searches[result.law].experiment

        def completed(example: Counterexample) -> Counterexample:
            if result.law not in self._own and isinstance(experiment.adapter, WeightedSubject):
                example = with_symptoms(experiment, example)
            return replace(example, reproduce="\n".join([*self.remote.setup, example.reproduce]))

        first, second = (
            each and completed(each) for each in (result.counterexample, result.second)
        )
        return replace(result, counterexample=first, second=second)

    def _id(self, law: str | AnyLaw) -> str:
        if isinstance(law, str) and ":" not in law:
            return law
        from learnlaws.verify.own_laws import load_law  # Hypothesis is slow to import.

        own = load_law(law)
        self._own[own.id] = own
        return own.id

    def _select(self, chosen: list[str], added: list[str]) -> dict[str, AnyLaw]:
        """Select the laws: by default, those of the weights' meaning, and `matches.` if asked."""
        kind, ours = self._adapter.kind, laws_for(self._adapter)
        matches, skip = self._options.get("matches"), self._options.get("skip", ())
        is_definition = bool(self._adapter.own_laws())
        self._own = {id: law for id, law in self._own.items() if ours.get(id) is not law}
        if clash := self._own.keys() & ours.keys():
            raise CannotVerify(f"your law needs another id: {min(clash)} is taken")
        if self._options.get("costs") and kind != "pocket":
            raise CannotVerify("--costs is for a pocket; for a metric, write --matches costs:A,R")
        if matches and kind == "pocket":
            check_algorithm(matches)
        elif matches and (is_definition or not any(law.startswith("matches.") for law in ours)):
            raise CannotVerify(f"--matches does not apply to the kind {kind}")
        known = ours | self._own
        # One --skip serves targets of several kinds.
        of_any_kind = {law.id for laws in LAWS.values() for law in laws}
        if is_definition:
            from learnlaws.laws.registry import all_laws

            of_any_kind |= all_laws().keys()
        for law in (*chosen, *added, *(law for law in skip if law not in of_any_kind)):
            if law not in known:
                near = get_close_matches(law, known, 1, 0.7)
                hint = f"did you mean {near[0]}?" if near else f"it has {', '.join(known)}"
                raise CannotVerify(f"the kind {kind} has no law {law!r}; {hint}")
        for law in (name for name in self._deviations if not covered(name, known)):
            hint = suggestion(law, list(known)) or f" (it has {', '.join(known)})"
            raise CannotVerify(
                f"the deviation {shown(law)} names no law of {self.remote.target.name}{hint}"
            )
        meant = (id for id, law in ours.items() if applies_to(self._meaning, law))
        default = [
            law for law in meant if matches or is_definition or not law.startswith("matches.")
        ]
        for name, deviation in list(self._deviations.items()):
            runnable = dict.fromkeys(law for law in (*default, *chosen, *added) if law not in skip)
            family = [law for law in covered(name, runnable) if law not in self._deviations]
            self._deviations |= dict.fromkeys(family, deviation)
            self._families |= dict.fromkeys(family, family)
        if not known:
            raise CannotVerify(f"the kind {kind} has no laws: add one of your own with --extra")
        return {law: known[law] for law in (*(chosen or default), *added) if law not in skip}
