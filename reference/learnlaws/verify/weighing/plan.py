"""Get to know a weighted subject, and give each law its cases and its judge."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial

from learnlaws.definitions.costs import Costs
from learnlaws.laws import rewrites
from learnlaws.laws.aims import Layout
from learnlaws.laws.rewrites import Rewrite
from learnlaws.laws.rows import Rows
from learnlaws.verify.engine import Check, Outcome
from learnlaws.verify.kind import Options, Plan, Skip
from learnlaws.verify.weighing import checks, exact, matching, probing
from learnlaws.verify.weighing.asker import Asker
from learnlaws.verify.weighing.cases import aimed, base_tables, for_definition
from learnlaws.verify.weighing.claims import LARGE, MATCHES, REWRITES, UNMODIFIED
from learnlaws.verify.weighing.exact import Definition
from learnlaws.verify.weighing.judge import Judge
from learnlaws.verify.weighing.probing import Prober, probe
from learnlaws.verify.weighing.shrink import smaller
from learnlaws.verify.weighing.skips import reason_to_skip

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
            return self._matches(law)
        if law == UNMODIFIED:
            return self._unmodified()
        return self._rewrite(REWRITES[law])

    def _unmodified(self) -> Check | Skip:
        if self.asker.subject.target.command:
            return Skip("a program is given copies")
        # The other laws' cases, so most of the answers are already known.
        cases = [*self._cases(rewrites.DUPLICATION), *self._cases(rewrites.ZERO)[::4]]
        cases += [rows.unweighted() for rows in cases[: self.count : 4]]
        return self._check(sorted(cases, key=len), partial(checks.judge_arguments, self.asker))

    def _rewrite(self, rewrite: Rewrite) -> Check | Skip:
        first_tables = [rows for _, rows in self.tables[: max(4, self.count // 10)]]
        if reason := reason_to_skip(self.asker, rewrite, self.layouts[0], first_tables):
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

    @cached_property
    def _known_definition(self) -> Definition | None:
        """The one named by --matches, or one that a plain function computes without weights."""
        if self.asker.is_fitted:
            return None
        if self.definition:
            return None if isinstance(self.definition.error, Costs) else self.definition
        tables = [rows.unweighted() for rows in self._cases(rewrites.DUPLICATION)[::8]]
        tables += [probe(layout).unweighted() for layout in self.layouts]
        return matching.recognise(self.asker, tables)

    def _matches(self, law: str) -> Check | Skip:
        definition = self.definition
        if definition is None:
            return Skip("needs --matches")
        layouts = matching.layouts_for(self.asker, definition, self.layouts)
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
        tried = matching.labels_tried(layouts)
        return replace(check, smaller=partial(smaller, layouts), remark=lambda: tried)
