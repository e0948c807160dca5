"""Verify one target: load it, settle its kind, and run each law in turn."""

from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Self

from learnlaws.verify.engine import Check, Search
from learnlaws.verify.kind import Kind, Options, Plan, Skip, Unanswered
from learnlaws.verify.kinds import KINDS
from learnlaws.verify.results import Report, Result
from learnlaws.verify.subject import Subject
from learnlaws.verify.target import CannotVerify, Target

if TYPE_CHECKING:  # Hypothesis is slow to import, and only users' own laws need it.
    from learnlaws.laws.law import Law

MOST_CASES = 100_000
LONGEST_TIMEOUT = 3600
Progress = Callable[[str, int], None]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the report as far as it had got."""

    def __init__(self, report: Report) -> None:
        self.report = report


def verify(target: Any, *, progress: Progress | None = None, **options: Any) -> Report:
    """Run the laws on a function, an estimator, or a target such as "numpy:average".

    The options are those of `Verification`. `progress` is called after each case, with the
    law's id and its number of cases. Raises CannotVerify for a bad target or option. After
    Ctrl-C, the KeyboardInterrupt has what was found so far as its `report`.

    >>> verify("numpy:average", laws=["weights.zero"], cases=30).passed
    True
    """
    with Verification(target, **options) as verification:
        finished = verification.run_all(progress)
    report = verification.report(interrupted=not finished)
    if report.interrupted:
        raise Interrupted(report)
    return report


class Verification:
    """One loaded subject, on which laws are run one at a time. Close it, or use `with`.

    The keywords are the options of `learnlaws verify`. `laws` selects laws and `extra` adds to
    them; either may hold a `Law` of your own, or its name as module:attribute.
    """

    def __init__(
        self,
        target: Any,
        *,
        kind: str | None = None,
        params: Mapping[str, Any] | None = None,
        matches: str | None = None,
        laws: Sequence["str | Law"] = (),
        extra: Sequence["str | Law"] = (),
        skip: Sequence[str] = (),
        seed: int = 0,
        domain: str | None = None,
        cases: int | None = None,
        timeout: float = 10,
    ) -> None:
        if kind is not None and kind not in KINDS:
            raise CannotVerify(f"unknown kind {kind!r}; the kinds are {', '.join(KINDS)}")
        if cases is not None and not 1 <= cases <= MOST_CASES:
            raise CannotVerify(f"the number of cases must be from 1 to {MOST_CASES:,}")
        if not 0 < timeout <= LONGEST_TIMEOUT:
            raise CannotVerify(
                f"the time-out must be above 0 and at most {LONGEST_TIMEOUT} seconds"
            )
        self.options = Options(seed, matches, domain, cases)
        self.own_laws: dict[str, Law] = {}
        self._results: dict[str, Result] = {}
        chosen, added = list(map(self._id, laws)), list(map(self._id, extra))
        self.subject = Subject(Target(target, params or {}), timeout)
        try:
            self.kind = KINDS[kind] if kind else _infer_kind(self.subject)
            self.laws = self._select(chosen, added, skip)
        except CannotVerify:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.subject.close()

    def run(self, law: str, progress: Progress | None = None, check: Check | None = None) -> Result:
        """Search for a violation of one of `self.laws`; or run the `check` that is given."""
        found = check or self._check(law)
        if isinstance(found, Skip):
            self._results[law] = Result(law, self.laws[law], "skipped", 0, found.reason)
        elif isinstance(found, Unanswered):
            why = f"the subject {found}"
            self._results[law] = Result(law, self.laws[law], "inconclusive", 0, why)
        else:
            search = Search(law, self.laws[law], found, self.subject)
            try:
                search.run(partial(progress, law, len(found.cases)) if progress else None)
            finally:
                self._results[law] = search.result()
        return self._results[law]

    def run_all(self, progress: Progress | None = None) -> bool:
        """Run every law. False if Ctrl-C cut that short; what was found is kept."""
        try:
            for law in self.laws:
                self.run(law, progress)
        except KeyboardInterrupt:
            return False
        return True

    def report(self, *, interrupted: bool = False) -> Report:
        results = (
            self._results.get(law) or Result(law, statement, "inconclusive", 0, "not reached")
            for law, statement in self.laws.items()
        )
        plan = vars(self).get("_plan")
        return Report(
            target=self.subject.target.name,
            kind=self.kind.name,
            seed=self.options.seed,
            results=tuple(results),
            params=self.subject.target.params,
            matches=self.options.matches,
            domain=plan.domain if isinstance(plan, Plan) else "",
            remarks=tuple(self.subject.remarks),
            interrupted=interrupted,
        )

    @cached_property
    def _plan(self) -> Plan | Unanswered:
        try:
            return self.kind.plan(self.subject, self.options)
        except Unanswered as unanswered:
            return unanswered

    def _check(self, law: str) -> Check | Skip | Unanswered:
        if law in self.own_laws:
            from learnlaws.verify.own_laws import OwnLaw

            return OwnLaw(self.own_laws[law], self.subject, self.kind, self.options).check()
        return self._plan if isinstance(self._plan, Unanswered) else self._plan.check(law)

    def _id(self, law: "str | Law") -> str:
        if isinstance(law, str) and ":" not in law:
            return law
        from learnlaws.verify.own_laws import load_law

        own = load_law(law)
        self.own_laws[own.id] = own
        return own.id

    def _select(self, chosen: list[str], added: list[str], skip: Sequence[str]) -> dict[str, str]:
        """Ids and statements. By default all, but a definition's only if one is named."""
        name, matches = self.kind.name, self.options.matches
        if clash := self.own_laws.keys() & self.kind.laws.keys():
            raise CannotVerify(f"your law needs another id: {min(clash)} is taken")
        known = {**self.kind.laws, **{i: law.statement for i, law in self.own_laws.items()}}
        if matches and not any(law.startswith("matches.") for law in self.kind.laws):
            raise CannotVerify(f"--matches does not apply to the kind {name}")
        for law in (*chosen, *added, *skip):
            if law not in known:
                near = get_close_matches(law, known, 1, 0.7)
                hint = f"did you mean {near[0]}?" if near else f"it has {', '.join(known)}"
                raise CannotVerify(f"the kind {name} has no law {law!r}; {hint}")
        default = [law for law in self.kind.laws if matches or not law.startswith("matches.")]
        return {law: known[law] for law in (*(chosen or default), *added) if law not in skip}


def _infer_kind(subject: Subject) -> Kind:
    fitting = [kind for kind in KINDS.values() if kind.fits(subject.traits)]
    if len(fitting) == 1:
        return fitting[0]
    advice = f"name its kind with --as ({', '.join(KINDS)})"
    if needs := ", ".join(subject.traits.required):
        advice += f", or fix some of its parameters ({needs}) with --param"
    raise CannotVerify(f"cannot tell what {subject.target.name} is: {advice}")
