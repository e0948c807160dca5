"""Which laws apply to a weighted subject, and the cases that each one gets."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from random import Random
from typing import Any

from learnlaws.definitions.costs import Costs
from learnlaws.laws import aims, rewrites
from learnlaws.laws.aims import Layout
from learnlaws.laws.layouts import CONSTANT_FEATURE, PLUS_MINUS, ZERO_ONE
from learnlaws.laws.rewrites import Rewrite
from learnlaws.laws.rows import Rows
from learnlaws.verify.engine import Check, Outcome
from learnlaws.verify.kind import Options, Plan, Skip
from learnlaws.verify.subject import Subject
from learnlaws.verify.weighing import checks, exact, probing
from learnlaws.verify.weighing.answers import widest_gap
from learnlaws.verify.weighing.asker import Asker
from learnlaws.verify.weighing.cases import aimed, base_tables, for_definition
from learnlaws.verify.weighing.exact import Definition
from learnlaws.verify.weighing.judge import Judge
from learnlaws.verify.weighing.probing import Prober, probe
from learnlaws.verify.weighing.shrink import smaller

REWRITES = {law.id: law for law in rewrites.REWRITES}
MATCHES, LARGE, UNMODIFIED = "matches.definition", "matches.large", "arguments.unmodified"
LAWS = {
    MATCHES: "The answer is that of the exact definition; where several tie, any one of them.",
    **{law.id: law.statement for law in rewrites.REWRITES},
    UNMODIFIED: "A call leaves the arrays that it was given as they were.",
    LARGE: "On a million rows of float32 or int32, the answer is still that of the definition.",
}

# Given the domain if it is known, the domain and those of its layouts that the subject accepts.
FindLayouts = Callable[[Prober, str | None], tuple[str, list[Layout]]]


def plan(asker: Asker, find_layouts: FindLayouts, options: Options) -> Plan:
    definition = exact.read_definition(options.matches, asker.kind) if options.matches else None
    # A mode is as much at home among numbers as among labels.
    implied = definition.domain if definition and asker.kind != "statistic" else None
    asker = replace(asker, seed=options.first_seed)
    prober = Prober(asker)
    domain, layouts = find_layouts(prober, options.domain or implied)
    if not layouts and asker.requires_weights:
        asker = replace(asker, whole_weights=True)
        domain, layouts = find_layouts(Prober(asker), options.domain or implied)
    if not layouts:
        raise prober.unanswered()
    if probing.needs_whole_weights(asker, probe(layouts[0])):
        asker = replace(asker, whole_weights=True)
    return Plan(_Planner(asker, layouts, definition, options).check, domain)


def replay(
    kind: Callable[..., Asker],
    subject: Subject,
    options: Options,
    law: str,
    saved: Mapping[str, Any],
) -> Check:
    asker = kind(subject, saved["seed"], saved.get("whole_weights", False))
    judge = Judge(asker, min(saved.get("draws", 8), 100))
    definition = exact.read_definition(options.matches, asker.kind) if options.matches else None
    if law == LARGE and definition:
        from learnlaws.verify.weighing.large import Large

        return Large(asker, definition).replay(saved)
    columns = [name for name in ("X", "y", "y_true", "y_pred", "values") if name in saved]
    cases = [Rows.from_json(saved, columns)]
    if law == MATCHES and definition:
        return Check(cases, partial(checks.judge_match, judge, definition))
    if law == UNMODIFIED:
        return Check(cases, partial(checks.judge_arguments, asker))
    return Check(cases, partial(checks.judge_rewrite, judge, REWRITES[law], lambda: None))


class _Planner:
    def __init__(
        self,
        asker: Asker,
        layouts: Sequence[Layout],
        definition: Definition | None,
        options: Options,
    ) -> None:
        self.asker, self.layouts, self.definition = asker, layouts, definition
        self.seed = options.seed
        self.effort = probing.effort(asker, probe(layouts[0]))
        self.count = options.cases or self.effort.cases
        self.fewest = probing.fewest_rows(asker, layouts[0])
        self.tables = base_tables(layouts, self.count, self.seed, self.fewest)
        self.judge = Judge(asker, self.effort.draws)

    def check(self, law: str) -> Check | Skip:
        if law in (MATCHES, LARGE):
            return (
                self._matches(law, self.definition) if self.definition else Skip("needs --matches")
            )
        if law == UNMODIFIED:
            if self.asker.subject.target.command:
                return Skip("a program is given copies")
            # The other laws' cases, so most of the answers are already known.
            cases = [*self._cases(rewrites.DUPLICATION), *self._cases(rewrites.ZERO)[::4]]
            cases += [rows.unweighted() for rows in cases[: self.count : 4]]
            return self._check(sorted(cases, key=len), partial(checks.judge_arguments, self.asker))
        rewrite = REWRITES[law]
        if reason := self._reason_to_skip(rewrite):
            return Skip(reason)
        judge = partial(checks.judge_rewrite, self.judge, rewrite, lambda: self._known_definition)
        return self._check(self._cases(rewrite), judge)

    def _check(self, cases: Sequence[Rows], judge: Callable[[Rows, bool], Outcome]) -> Check:
        self.judge.met_chance = False
        return Check(
            cases,
            judge,
            partial(smaller, self.layouts),
            self.effort.calls_to_shrink,
            remark=lambda: "compared in distribution" if self.judge.met_chance else "",
        )

    def _cases(self, law: Rewrite) -> list[Rows]:
        return aimed(law, self.tables, self.seed)

    def _reason_to_skip(self, law: Rewrite) -> str:
        if not self.asker.weight_keyword:
            return "the subject takes no weights"
        if law is rewrites.UNIT and self.asker.requires_weights:
            return "the subject cannot be called without weights"
        if law is rewrites.SCALE and not self._is_normalised():
            return "not normalised: repeating all the rows changes the answer"
        if law is rewrites.CLASS:
            rows = probe(self.layouts[0])
            if not self.asker.has_class_weights or not isinstance(rows.truth[0], int | str):
                return "the subject has no class weights to set"
            weighed = aims.with_class_weights(Random(0), {}, rows)
            answer = self.asker.ask(weighed)
            if answer.failure and answer.failure.sort == "refused":
                return f"given class weights, the subject {answer.failure.what}"
            plain = self.asker.ask(replace(weighed, class_weights={}))
            if self.asker.subject.target.command and answer.values == plain.values:
                return "the program does not read class_weight"
        return ""

    def _is_normalised(self) -> bool:
        """Judged without weights, so that a fault in the weights cannot excuse itself."""
        tables = self._cases(rewrites.DUPLICATION)
        for rows in [probe(self.layouts[0]), *tables[: max(4, self.count // 10)]]:
            for times in (2, 25) if len(rows) <= 4 else (3,):
                once = self.asker.ask(rows.unweighted())
                again = self.asker.ask(rows.weighted([times] * len(rows)).repeated())
                if widest_gap(once, again).relative > self.asker.tolerance(once, again).same / 10:
                    return False
        return True

    @cached_property
    def _known_definition(self) -> Definition | None:
        """The one named by --matches, or one that a plain function computes without weights."""
        if self.asker.is_fitted:
            return None
        if self.definition:
            return None if isinstance(self.definition.error, Costs) else self.definition
        tables = [rows.unweighted() for rows in self._cases(rewrites.DUPLICATION)[::8]]
        tables += [probe(layout).unweighted() for layout in self.layouts]
        cells = [cell for rows in tables for column in rows.columns.values() for cell in column]
        for name, error in (
            exact.ERRORS if self.asker.kind == "metric" else exact.MINIMISERS
        ).items():
            candidate = Definition(name, error)
            allowed = float | int if candidate.domain == "reals" else float | int | str
            if all(isinstance(cell, allowed) for cell in cells) and all(
                checks.is_right(self.asker, candidate, rows) for rows in tables
            ):
                return candidate
        return None

    def _matches(self, law: str, definition: Definition) -> Check | Skip:
        layouts = [
            {**each, "X": CONSTANT_FEATURE} if "X" in each else each for each in self.layouts
        ]
        if isinstance(definition.error, Costs):
            layouts = self._coding_for_costs(definition, layouts)
        elif definition.domain == "reals":
            layouts = [each for each in layouts if isinstance(probe(each).truth[0], int | float)]
        if not layouts:
            return Skip(
                f"the subject takes none of the values that {definition.name} is defined on"
            )
        if law == LARGE:
            if self.asker.is_fitted:
                return Skip("no estimator is fitted to a million rows")
            from learnlaws.verify.weighing.large import Large

            return Large(self.asker, definition).check(layouts[0])
        tables = base_tables(layouts, self.count, self.seed, self.fewest)
        cases = for_definition(definition, tables, self.seed)
        if not self.asker.weight_keyword:
            cases = [rows.unweighted() for rows in cases]
        check = self._check(cases, partial(checks.judge_match, self.judge, definition))
        return replace(check, smaller=partial(smaller, layouts))

    def _coding_for_costs(self, definition: Definition, layouts: list[Layout]) -> list[Layout]:
        """Reject is -1 to some and 0 to others: take the coding that the subject gets right."""
        codings: list[Layout] = [
            {name: coding if name != "X" else pool for name, pool in layouts[0].items()}
            for coding in (PLUS_MINUS, ZERO_ONE)
        ]
        codings = Prober(self.asker).accepted(codings)
        understood = [
            layout
            for layout in codings
            if all(
                checks.is_right(self.asker, definition, probe(layout, n).unweighted())
                for n in range(3)
            )
        ]
        return understood or codings[:1]
