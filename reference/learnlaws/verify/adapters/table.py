"""Probe a subject of tables for the properties that the weight laws need to know."""

import inspect
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from fractions import Fraction
from functools import cached_property
from typing import cast

import numpy as np

from learnlaws.laws.cases import tables, wide
from learnlaws.laws.cases.recipe import Recipe, columns
from learnlaws.laws.cases.rows import SEVERAL_OUTPUTS, WEIGHT_TYPES, DataForm, Rows
from learnlaws.laws.cases.schemas import PROBABILITIES, ZERO_ONE, Schema
from learnlaws.laws.failures import Failure, NoAnswer
from learnlaws.laws.notation import rounded
from learnlaws.laws.oracle import OfScores, Oracle
from learnlaws.laws.weights.tables import NOT_NORMALISED
from learnlaws.verify.adapters import (
    class_weights,
    forms,
    keywords,
    matching,
    scores,
    shapes,
    thresholds,
    traits,
)
from learnlaws.verify.adapters.adapter import Call, Request
from learnlaws.verify.adapters.calling import TableCaller
from learnlaws.verify.adapters.effort import COSTLIEST, EFFORTS, effort_for
from learnlaws.verify.adapters.probing import AmbiguousWeights, Prober, easy_table
from learnlaws.verify.adapters.refusals import ANY_WEIGHTS, Refusals
from learnlaws.verify.judge.answers import PRECISION, Answer, combination, gaps
from learnlaws.verify.subject.remote import Reply
from learnlaws.verify.subject.signature import ITERATIONS, TOLERANCES

NO_FORMULA = "Its formula was not checked: the laws compare it only with itself."


class TableAdapter(TableCaller):
    """The base of all adapters whose cases are weighted tables."""

    takes_fractions = True
    wanted_sizes: Sequence[int] = (1031, 5003)
    normalised_within = 1e-3
    """If repeating the rows changes the answer by less than this, the cause is an epsilon."""
    threshold: thresholds.Threshold | None = None
    """Its decision threshold, if it takes scores and is compared with a definition on labels."""
    formula_found = ""
    is_narrowed = False
    """True if it was found to take only probabilities, where its definition takes any score."""
    unimportable: Sequence[DataForm] = ()
    """The forms whose library the subject's process cannot import."""

    @abstractmethod
    def find_schemas(self, prober: Prober, domain: str | None) -> tuple[str, list[Schema]]:
        """Return the domain, inferred unless given, and the schemas in it that are accepted."""

    def layouts(self) -> Iterator[None]:
        """Switch to each way of passing the data in turn, the likeliest first."""
        yield

    def probe(self, domain: str | None, matches: str | None) -> None:
        """Find its inputs, weight keyword, threshold, seeds, precision and cost."""
        if question := keywords.question(self.signature):
            raise AmbiguousWeights(question)
        self.takes_weights = self.weight_keyword is not None
        self.requires_weights = self.weight_keyword in self.signature.required
        self.gets_copies = self.is_program
        self.oracle = matching.read_oracle(matches, self.kind, self.fields) if matches else None
        if self.oracle and self.meaning == "cost" and not self.is_estimator:
            self.oracle = replace(self.oracle, per_example=True)
        named_domain = domain or thresholds.domain_from_name(self)
        given_domain, is_of_scores = domain, isinstance(self.oracle, OfScores)
        if is_of_scores:  # All code for scores takes these.
            domain = "probabilities"
        # A mode applies to numbers as well as labels.
        elif self.oracle and "values" not in self.fields:
            domain = domain or self.oracle.domain
        self.probe_inputs(domain)
        if self.keyword_is_guessed and not self.is_program:
            self._probe_keywords()
        if is_of_scores:
            self.domain, self.schemas = scores.settle(self, given_domain)
            self.is_narrowed = not given_domain and self.domain != cast(Oracle, self.oracle).domain
        elif named_domain in ("scores", "probabilities") and "y_pred" in self.fields:
            self._probe_threshold(named_domain, is_given=named_domain == domain)
        if self.oracle and self.oracle.name in ("far", "frr"):  # They often come as a pair.
            pool = self.threshold.schemas[0]["y_pred"] if self.threshold else ZERO_ONE
            scores.choose_reading(self, [ZERO_ONE], [pool])
        self._probe_weights()
        self.shifts_seeds = self._has_fixed_seed()
        if self.oracle and self.oracle.costs and not domain and self.oracle_schemas:
            self.domain, self.schemas = "labels", self.oracle_schemas  # A decision is about labels.
        self._probe_answers()
        if not (self.oracle or self.is_estimator):
            with self.remote.aside():
                self.formula_found = matching.formula_found(self, self.fields)
                if "y_pred" in self.fields and not self.formula_found:
                    self.formula_found = scores.formula_found(self)

    def probe_inputs(self, domain: str | None) -> None:
        """Find a way of passing the data, and the schemas that work with it."""
        prober = self.prober()
        for _ in self.layouts():
            for is_whole in (False, True) if self.requires_weights else (False,):
                self.integer_weights = is_whole
                self.domain, self.schemas = self.find_schemas(prober, domain)
                if self.schemas:
                    return
        self.domain = ""
        raise prober.unanswered()

    @property
    def keyword_is_guessed(self) -> bool:
        """True if the weights go into **kwargs under a name that we chose."""
        known = (*self.signature.parameters, self.signature.weight_arg, None)
        return self.weight_keyword not in known

    def _probe_keywords(self) -> None:
        def refuses_too_many(rows: Rows) -> bool:
            """True if it rejects weights of the wrong length, under a likely keyword."""
            request = {**self.request(rows), self.weight_field: [1.0] * (len(rows) + 1)}
            is_likely = self.found_keywords in ([self.weight_field], self.signature.routes)
            return is_likely and self.send(request).failure is not None

        for guess in keywords.guesses(self.signature, self.weight_field):
            self.found_keywords = guess
            if keywords.are_read(self.ask, self.schemas[0], refuses_too_many):
                return
        self.found_keywords = ()
        if not self.ask(easy_table(self.schemas[0])).failure:
            raise AmbiguousWeights(keywords.swallowed(self.weight_field))

    def _probe_threshold(self, domain: str, *, is_given: bool) -> None:
        if not self.oracle or self.oracle.domain != "labels":
            return
        self.threshold = thresholds.find(self, domain)
        if self.threshold:
            self.oracle = replace(self.oracle, threshold=self.threshold.value)
            found = self.find_schemas(self.prober(), domain if is_given else self.threshold.domain)
            self.domain, self.schemas = found if found[1] else (self.domain, self.schemas)

    def _probe_weights(self) -> None:
        rows = easy_table(self.schemas[0])
        if (failure := self.ask(rows).failure) and not failure.needs_restart:
            self.integer_weights = True
            self.integer_weights = not self.ask(rows).failure
        if self.takes_weights and not self.oracle and self.refusals.refuses(ANY_WEIGHTS):
            what = failure or ""
            advice = f"; {keywords.IF_NONE}" * (not self.is_program)
            raise AmbiguousWeights(
                f"refuses every table with weights; on the first it {what}{advice}"
            )
        self.takes_fractions = self.takes_weights and (
            self.refusals.refuses(ANY_WEIGHTS) or not self.refusals.refuses(tables.FRACTIONS)
        )

    def _probe_answers(self) -> None:
        prober, schema = self.prober(), self.schemas[0]
        # Some models need eight rows for their clusters, or five of each class for their folds.
        sizes = (size for size in (3, 6, 10) if prober.answered(easy_table(schema, size=size)))
        self.fewest_rows = next(sizes, 15)
        if self.is_program:  # Its calls cannot be counted.
            self.effort = EFFORTS[3_000 if self.is_estimator else 500]
        else:
            request = self.request(prober.answered(easy_table(schema)) or easy_table(schema))
            self.effort = effort_for(self.work(request))
            if self.effort == COSTLIEST and not self._is_random(request):
                self.effort = replace(COSTLIEST, cases=10)  # It needs no extra seeds a case.
        answers = (prober.answer(easy_table(schema)) for schema in self.schemas)
        self.scales = traits.typical_scales(filter(None, answers))
        inexact = [traits.inexact_table(schema, n) for n in range(1 if self.is_estimator else 3)]
        inexact = inexact if self.takes_fractions else [rows.unweighted() for rows in inexact]
        self.precision = traits.measured_precision(map(self.ask, inexact))
        if self.oracle and self.oracle.name == "eer":
            self.precision = max(self.precision, scores.ROOT_FINDING)
        self.is_float32 = max(self.ask(rows).precision for rows in inexact) >= PRECISION[32]

    def _has_fixed_seed(self) -> bool:
        """True if it draws random numbers for each row, from a hard-coded seed.

        Draws that ignore the rows, such as random features, are the same on both sides of a law.
        Varying their seed would only add noise, and hide a fault.
        """
        if self.is_program or self.signature.seed_settings or self.signature.seed_attributes:
            return False
        for rows in easy_table(self.schemas[0]).unweighted(), easy_table(self.schemas[0], 1):
            plain, reordered = self.ask(rows), self.ask(rows.reversed())
            is_rounding = (gap.relative < 100 * PRECISION[32] for gap in gaps(plain, reordered))
            if plain.failure or all(is_rounding):
                continue
            request = self.request(rows)
            shifted = {**self.message(request, self.first_seed + 1, {}), "shift_seeds": True}
            other = self.remote.ask(shifted)
            if not other.failure and repr(other.result) != repr(plain.result):
                return not self._is_random(request)
        return False

    def _is_random(self, request: Request) -> bool:
        first, second = (self.message(request, self.first_seed + n, {}) for n in (0, 1))
        return bool(self.remote.ask(first).result != self.remote.ask(second).result)

    def prober(self) -> Prober:
        """Return a fresh prober for this subject."""
        return Prober(self.ask, self.reply)

    def answer(self, rows: Rows) -> Answer:
        """Call the subject for a law. A failure carries its excuse, if it has one."""
        return self._excused(rows, self.call(self.request(rows)))

    def _excused(self, rows: Rows, reply: Reply) -> Answer:
        answer = self._as_answer(rows, reply)
        if failure := answer.failure:
            excuse = self.refusals.excuse(rows, failure)
            return replace(answer, failure=replace(failure, excuse=excuse))
        return answer

    @property
    def refusals(self) -> Refusals:
        """The probes that tell an unsupported input from a fault."""
        return Refusals(self.ask, self.schemas[0], self.keyword_is_guessed)

    def combination(self, terms: Iterable[tuple[Fraction, object]]) -> Answer:
        """Combine answers linearly, part by part."""
        return combination([(float(factor), cast(Answer, answer)) for factor, answer in terms])

    def value(self, rows: Rows) -> object:
        """Return the result as one value. Raises NoAnswer."""
        answer = self._excused(rows, self.call(self.request(rows), beside_oracle=self.is_estimator))
        if failure := answer.failure:
            # The definition has an answer, so a formula that gives NaN has no excuse.
            is_wrong = not self.is_estimator and failure.category in ("crashed", "undefined")
            raise NoAnswer(replace(failure, excuse="") if is_wrong else failure)
        if (value := self.plain(answer)) is None:
            raise NoAnswer(Failure("crashed", f"returned {rounded(answer.result)}, not one value"))
        return value

    def value_of_arrays(self, recipe: Recipe) -> object:
        """Call the subject on a recipe's arrays, and log the recipe for the reproducer."""
        truth, guess, weights = recipe.arrays
        sources = dict(zip(self.columns, ("truth", "guess"), strict=False))
        request: dict[str, object] = dict(zip(self.columns, (truth, guess), strict=False))
        sources[self.weight_field] = "weights" if recipe.weighted else ""
        if weights is None and self.requires_weights:
            weights = np.ones(recipe.rows, "int64" if self.integer_weights else recipe.dtype)
            sources[self.weight_field] = f"np.ones({recipe.rows}, {weights.dtype.name!r})"
        request[self.weight_field] = weights
        reply = self.send(request)
        body = inspect.getsource(columns).partition("\n")[2]
        made = f"truth, guess, weights = columns{tuple(asdict(recipe).values())!r}"
        prelude = f"def columns({', '.join(asdict(recipe))}):\n{body}{made}"
        self.record(Call(request, self.first_seed, reply, sources=sources, prelude=prelude))
        if failure := reply.failure:
            is_limit = failure.category in ("hung", "refused") or failure.is_out_of_memory
            raise NoAnswer(replace(failure, excuse="it cannot take so many rows" * is_limit))
        return reply.result

    def modified(self, rows: Rows) -> Mapping[str, Sequence[object]]:
        """Return the arguments that the worker saw change during the call."""
        reply = self.reply(rows)
        watched = next(iter(reply.modified), "")
        self.record(Call(self.request(rows), self.first_seed, reply, watched=watched))
        if failure := self._as_answer(rows, reply).failure:
            raise NoAnswer(replace(failure, excuse="it gave no answer"))
        return reply.modified

    @cached_property
    def large_sizes(self) -> Sequence[int]:
        """The large sizes that fit the time-out."""
        return shapes.large_sizes(self, self.wanted_sizes)

    def other_forms(self) -> Iterator[DataForm]:
        """Yield the forms that a subject like this one might accept."""
        yield from WEIGHT_TYPES if self.takes_weights else ()
        yield from forms.forms_to_try(self.signature, self.schemas[0])

    @cached_property
    def forms(self) -> Sequence[DataForm]:
        """The forms that it was found to accept."""
        tried = () if self.is_program else [*self.other_forms()]
        taken = [f for f in tried if forms.takes(f, self.ask, self.schemas[0], self.signature)]
        self.unimportable = [f for f in tried if f not in taken and self._lacks_library(f)]
        return taken

    def _lacks_library(self, form: DataForm) -> bool:
        message = {"source": f"{forms.IMPORTS.get(form)}\nresult = 0", "arguments": {}, "seed": 0}
        return form in forms.IMPORTS and self.remote.ask(message).failure is not None

    @cached_property
    def skips_nan(self) -> bool:
        """True if it was found to skip NaN."""
        # JSON has no NaN to send to a program.
        return not self.is_program and forms.skips_nan(self.ask, self.schemas[0], self.signature)

    @cached_property
    def respects_masks(self) -> bool:
        """True if masking some values changes its answer."""
        return not self.is_program and forms.respects_masks(self.ask, self.schemas[0])

    @cached_property
    def skips_masked(self) -> bool:
        """True if it is meant to skip masked values."""
        return self.respects_masks and forms.is_written_for_masks(
            self.ask, self.schemas[0], self.signature
        )

    @cached_property
    def is_pointwise(self) -> bool:
        """True if it was found to be a mean or a sum over single rows."""
        return not self.is_estimator and traits.is_pointwise(self.ask, self.schemas[0])

    @cached_property
    def weights_are_mask(self) -> bool:
        """True if no positive weight was found to change its answer."""
        return traits.weights_are_mask(self.ask, self.schemas)

    @cached_property
    def repeats_rows(self) -> bool:
        """True if it fails on every table with huge weights."""
        return self.refusals.refuses(tables.HUGE)

    @cached_property
    def oracle_schemas(self) -> Sequence[Schema]:
        """The schemas that both the subject and its oracle support."""
        if isinstance(self.oracle, OfScores):
            return self.schemas
        if self.oracle and self.threshold:
            scored = self.prober().accepted(self.threshold.schemas)
            kept = matching.supported_schemas(self, self.oracle, scored) or scored[:1]
            if kept and self.threshold.domain == "probabilities":
                decimals = wide.continuous(PROBABILITIES, self.signature.constants)
                kept.append({**kept[0], "y_pred": decimals})
            return kept
        return matching.schemas_for(self, self.oracle, self.prober()) if self.oracle else ()

    def recognised(self) -> Oracle | None:
        """Return the oracle that the user named, or one that matches without weights."""
        # Costs and thresholds are defined on two labels only, and a table may have others.
        if self.is_estimator or self.threshold or (self.oracle and self.oracle.costs):
            return None
        return self.oracle or matching.recognise(self)

    def why_no_total(self) -> str:
        """Test whether its answer adds up over the rows."""
        is_total = not self._is_normalised and traits.is_total(self.ask, self.schemas)
        return "" if is_total else "its answer is not a sum over the rows"

    def why_not_normalised(self) -> str:
        """Test whether repeating all the rows changes its answer."""
        return "" if self._is_normalised else NOT_NORMALISED

    @cached_property
    def _is_normalised(self) -> bool:
        """Tested without weights, so that a bug in the weights cannot exempt itself from a law."""
        # A regulariser may be too small to detect, and still outweigh tiny weights. So each
        # parameter that could be one is also tried at a normal size.
        raised: list[Mapping[str, float]] = [
            {name: 0.1 if value < 1 else type(value)(1)}
            for name, value in self.signature.numbers.items()
            if (0 < value < 0.01 or value > 1000) and "eps" not in name
            if name.rpartition("__")[2] not in (*TOLERANCES, *ITERATIONS)
        ]
        for settings in [{}, *raised]:
            for pair in traits.repetitions(self.schemas, self.fewest_rows):
                once, again = (self.ask(rows, settings) for rows in pair)
                if any(gap.relative > self.normalised_within for gap in gaps(once, again)):
                    return False
        return True

    def why_no_class_weights(self) -> str:
        """Test whether it takes class weights."""
        return class_weights.why_none(self)

    @cached_property
    def balanced_cases(self) -> int:
        """Up to 40, if class_weight="balanced" changes its answer."""
        with self.remote.aside():
            return min(self.effort.cases, 40) if class_weights.takes_balanced(self) else 0

    def notes(self) -> Iterator[str]:
        """Mention varied seeds, unusual keywords, and whether its formula was checked."""
        if self.shifts_seeds:
            yield "It fixes a seed of its own, which is varied."
        if self.found_keywords and self.found_keywords != [self.weight_field]:
            yield f"Its weights are passed as {', '.join(self.found_keywords)}."
        if self.part:
            yield f"Only its result{self.part} is judged: it fits the definition best."
        if self.class_vector:
            yield f"Its class weights are passed as a vector, in {self.class_vector}."
        yield from filter(None, [self.formula_note()])

    def formula_note(self) -> str:
        """Name the definition that it was found to compute, or say that none was checked."""
        if self.oracle:  # The verdict on `matches.definition` names it.
            return self.threshold.remark if self.threshold else ""
        what = "its fit to a constant input" if self.is_estimator else "it"
        advice = f"To compare {what} with a definition, give --matches."
        return self.formula_found or f"{NO_FORMULA} {advice}"

    def untried(self) -> Iterator[str]:
        """Yield the weights, sizes, forms and values that were not tried."""
        known = vars(self)  # Only properties that some law has already computed.
        if self.takes_weights and not self.takes_fractions:
            yield "fractional weights, which it refuses"
        if known.get("repeats_rows"):
            yield "huge weights, on which it fails"
        if max(known.get("large_sizes", [traits.LARGE_TABLE]), default=0) < traits.LARGE_TABLE:
            yield "tables of thousands of rows, for which it is too slow (raise --timeout)"
        elif "large_sizes" in known:
            yield f"the weight laws on over {max(self.large_sizes):,} rows"
        yield from ["negative weights"] * self.takes_weights + [scores.NARROW] * self.is_narrowed
        is_of_labels = self.oracle and self.oracle.domain == "labels" and "y_pred" in self.fields
        if is_of_labels and self.domain == "labels":
            yield "scores as predictions (if it thresholds them, give --domain scores)"
        if known.get("skips_nan") is False and not self.is_program:
            yield "NaN, which it does not skip"
        if known.get("respects_masks") and known.get("skips_masked") is False:
            yield "masked arrays, in which a masked row keeps its weight"
        if "forms" in known and not self.is_program:
            has_outputs = set(self.forms) & set(SEVERAL_OUTPUTS)
            for form in self.unimportable:
                library = forms.IMPORTS[form].split()[1].partition(".")[0]
                yield f"{form}, as {library} is not installed"
            others = (
                "several outputs" if form in SEVERAL_OUTPUTS else str(form)
                for form in self.other_forms()
                if form not in (*self.forms, *self.unimportable)
                if not (has_outputs and form in SEVERAL_OUTPUTS)
            )
            if names := ", ".join(dict.fromkeys(others)):
                yield f"{names}, which it does not take"
        is_binary = isinstance(self.oracle, OfScores) or self.signature.classes
        yield from ["other labels, and more classes"] if is_binary else shapes.untried(self)
