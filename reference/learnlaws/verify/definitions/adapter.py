"""Call a subject as a definition is called, and have the judge compare the two answers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any, ClassVar, NamedTuple

from learnlaws.definitions.distribution import Distribution
from learnlaws.definitions.ideal import Interval
from learnlaws.exact.reals import Exponential
from learnlaws.laws.cases.records import every_part
from learnlaws.laws.failures import Failure
from learnlaws.laws.kinds import SEED, Invocation, Kind
from learnlaws.laws.law import Harmless
from learnlaws.verify.adapters.adapter import Call
from learnlaws.verify.adapters.as_given import Written, jittered, returned, shown, written
from learnlaws.verify.adapters.callable import CallableAdapter
from learnlaws.verify.adapters.effort import CHEAPEST
from learnlaws.verify.definitions.comparing import DRAWS, compared, is_one_outcome, leaves, listed
from learnlaws.verify.definitions.reading import Unreadable
from learnlaws.verify.judge.answers import PRECISION, Answer, Feature, gaps
from learnlaws.verify.judge.judge import CaseResult, Fault, Judge
from learnlaws.verify.judge.noise import Trial
from learnlaws.verify.subject.plain import ITEMS_READ
from learnlaws.verify.subject.target import CannotVerify

REFUSED = "it refused the input"
DIRECTIONS = 8
TAIL_SCALES = {"value": 1e-280}
"""A bound on a probability keeps its digits however small it is, until floats underflow."""
SEEDS = 16
"""An answer counts as fixed if it is the same under this many seeds."""


class Comparison(NamedTuple):
    """One call: both answers for the judge, and the subject's as an exact value.

    It `is_exact` if its arguments are floats as they stand, and the subject rounded nothing.
    """

    answers: tuple[Answer, Answer]
    value: object
    call: Call
    is_exact: bool = False

    @property
    def agrees(self) -> bool:
        """True if the answers are equal within the precision of a float."""
        return not self.answers[0].failure and not gaps(*self.answers)


class DefinitionAdapter(CallableAdapter):
    """The subject takes the definition's parameters. There is a subclass for each definition."""

    definition: ClassVar[Kind]
    effort = replace(CHEAPEST, budget=replace(CHEAPEST.budget, directions=DIRECTIONS))

    def probe(self, domain: str | None, matches: str | None) -> None:
        """Check that the subject has the definition's parameters."""
        super().probe(domain, matches)
        self.scales = {"value": 1}
        self._comparisons: dict[tuple[Written, Trial], Comparison] = {}
        self._judged: dict[Written, CaseResult | Fault] = {}
        self._unperturbed: list[tuple[Invocation, Comparison]] = []
        self.has_drawn = False
        missing = [n for n in self.definition.required if n not in self.names and n != SEED]
        taken = (*self.names.values(), *self._last)
        extra = [name for name in self.signature.required if name not in taken]
        if missing or extra:
            problem = f"takes no {missing[0]!r}" if missing else f"also needs {extra[0]!r}"
            advice = ", or give that with --param" * (not missing)
            raise CannotVerify(
                f"{self.remote.target.name} {problem}: give it the parameters that "
                f"`learnlaws explain {self.kind} --stub` shows{advice}"
            )

    @cached_property
    def names(self) -> Mapping[str, str]:
        """The subject's name for each parameter that it has: the same name, or else by position."""
        ours = list(self.definition.parameters)
        theirs = [name for name in self.signature.parameters if name not in self._last]
        if not self.signature.parameters:  # It takes *args, or is compiled.
            return dict.fromkeys(self.definition.required, "")
        by_letters = {name.lower(): name for name in theirs}
        same = {name: name if name in theirs else by_letters.get(name.lower()) for name in ours}
        found = {name: given for name, given in same.items() if given}
        rest = (name for name in ours if name not in found)
        return found | dict(zip(rest, (n for n in theirs if n not in found.values()), strict=False))

    @cached_property
    def _last(self) -> Sequence[str]:
        """In place of returning a function, it may take that function's arguments last."""
        last = self.signature.required[len(self.definition.required) :]
        takes = (self.definition.returned_function or [()])[0]
        is_flat = len(last) == len(takes) and self.definition.parameters.keys().isdisjoint(last)
        return last if is_flat else ()

    @property
    def renaming(self) -> str:
        """A sentence on which of its parameters got which argument, if any name differs."""
        pairs = [(theirs, ours) for ours, theirs in self.names.items() if theirs]
        if all(theirs.lower() == ours.lower() or ours == "self" for theirs, ours in pairs):
            return ""
        pairs.sort(key=lambda pair: self.signature.parameters.index(pair[0]))
        given = ", ".join(f"{theirs}={ours}" for theirs, ours in pairs)
        return f"Its parameters were matched by name, and then by position: {given}."

    def lacks(self, call: Invocation) -> str:
        """Return why this call cannot be made, or "". A subject may leave out any default."""
        for name in (name for name in self.definition.parameters if name != SEED):
            if name in call.arguments and name not in self.names:
                return f"the subject takes no {name!r}"
            is_unset = name not in call.arguments and self.definition.defaults.get(name) is None
            if is_unset and self.names.get(name) in self.signature.required:
                return f"the subject has no default for {name!r}"
        return ""

    def untried(self) -> Iterator[str]:
        """Yield the parameters that it leaves out."""
        left_out = (n for n in self.definition.parameters if n not in self.names and n != SEED)
        yield from (f"{name}, which it does not take" for name in left_out)

    def notes(self) -> Iterator[str]:
        """Yield how its parameters and its answer were read, where that is not plain."""
        if self.renaming:
            yield self.renaming
        refusals = [
            (described(call), failure.what)
            for call, found in self._unperturbed
            if (failure := found.answers[0].failure) and failure.excuse == REFUSED
        ]
        if refusals:
            arguments, what = min(refusals, key=lambda pair: len(pair[0]))
            yield f"It refused valid input: on {arguments} it {what}."
        if self.has_drawn:
            yield f"It returns one outcome, so the frequencies in {DRAWS:,} calls were compared."
        if "Iterator" in str(self.definition.answer_type):
            yield f"Only the first {ITEMS_READ} items of an answer were compared."

    def show(self, answer: Answer, feature: Feature, digits: int) -> str:
        """Format an answer as plain values."""
        return shown(answer.result, digits)

    def compare(self, call: Invocation, trial: Trial | None = None) -> Comparison:
        """Make a call under a trial, by default the current one, and log it for the reproducer."""
        trial = trial or self._trial
        if trial.stretch and self.compare(call, Trial()).is_exact:
            trial = Trial(trial.draw)  # Nothing was rounded, so rounding can explain nothing.
        trial = trial if trial.size else Trial(trial.draw)
        key = self.written(call), trial
        if key not in self._comparisons:
            self._comparisons[key] = self._compare(*self._perturbed(call, trial), trial)
            self._unperturbed += [(call, self._comparisons[key])] * (trial == Trial())
        self.record(self._comparisons[key].call)
        return self._comparisons[key]

    def judge(self, call: Invocation) -> CaseResult | Fault:
        """Judge one call, under its own seed."""
        if (key := self.written(call)) not in self._judged:
            judge = Judge(Harmless.ROUNDING | Harmless.TIES, self.effort.budget)
            with self.under(Trial(), {}):
                self._judged[key] = judge.judge(
                    lambda trial: self.compare(call, replace(trial, draw=0)).answers
                )
        return self._judged[key]

    def is_random(self, call: Invocation) -> bool:
        """True if the definition takes a seed, and either answer to this call depends on it."""
        if SEED not in self.definition.parameters:
            return False
        with self.under(Trial(), {}):
            first = self.compare(call).answers
            others = (self.compare(call, Trial(draw)).answers for draw in range(1, SEEDS))
            return any(gaps(a, b) for other in others for a, b in zip(first, other, strict=True))

    def written(self, call: Invocation) -> Written:
        """Write a call for the subject: by position as far as that is possible, then by name."""
        given = {
            theirs or ours: call.arguments.get(ours, self.definition.defaults.get(ours))
            for ours, theirs in self.names.items()
            if ours in call.arguments or theirs in self.signature.required or ours == SEED
        }
        given |= zip(self._last, call.then or (), strict=False)
        positional = []
        for name in self.signature.parameters or list(given):
            if name not in given or name in self.signature.keyword_only:
                break
            positional.append(given.pop(name))
        return written(positional, given, None if self._last else call.then)

    def _perturbed(self, call: Invocation, trial: Trial) -> tuple[Invocation, object]:
        """Return the call under a trial, with its exact answer. Whole counts and mixed strategies
        may not survive a jitter, so one argument is left alone if that is needed."""
        arguments: dict[str, Any] = dict(call.arguments)
        if SEED in self.definition.parameters:
            arguments[SEED] = arguments.get(SEED, 0) + trial.draw
        for spared in (None, *arguments) if trial.stretch else ():
            try:
                moved = {n: v if n == spared else jittered(v, trial) for n, v in arguments.items()}
                changed = Invocation(moved, jittered(call.then, trial))
                return changed, listed(self.definition.answer(changed))
            except (LookupError, ValueError):
                continue
        call = call._replace(arguments=arguments)
        return call, listed(self.definition.answer(call))

    def _compare(self, call: Invocation, expected: object, trial: Trial) -> Comparison:
        sent = self.written(_with_other_last_digits(call, trial) if trial.stretch else call)
        made = self.send_written(sent, trial.draw)
        is_drawn = not made.reply.failure and is_one_outcome(returned(made.reply).data, expected)
        if is_drawn:
            made, self.has_drawn = self.send_written(replace(sent, draws=DRAWS), trial.draw), True
        if failure := made.reply.failure:
            return Comparison(_failed(failure, expected), None, made)
        (data, has_rounded), precision = returned(made.reply), PRECISION[made.reply.bits]
        try:
            found = compared(self.definition, call, data, expected, precision, is_drawn=is_drawn)
        except Unreadable as error:
            is_whole = str(error).startswith(shown(data))
            what = str(error) if is_whole else f"{shown(data)}, but {error}"
            return Comparison(_failed(Failure("crashed", what), expected), None, made)
        scales = TAIL_SCALES if isinstance(expected, Exponential) else self.scales
        left, right = (
            Answer(dict(leaves(side)), precision=precision, scales=scales, result=result)
            for side, result in ((found.left, data), (found.right, _as_stated(expected)))
        )
        fractions = (part for part in every_part(call) if isinstance(part, Fraction))
        is_exact = not has_rounded and all(number == float(number) for number in fractions)
        return Comparison((left, right), found.value, made, is_exact or is_drawn)


def described(call: Invocation) -> str:
    """Format a call's arguments for a report."""
    given = ", ".join(f"{name}={shown(value)}" for name, value in call.arguments.items())
    return given if call.then is None else f"{given}, then on {', '.join(map(shown, call.then))}"


def _with_other_last_digits(call: Invocation, trial: Trial) -> Invocation:
    """As floats, probabilities may add up to just above or below 1, which a jitter seldom shows."""
    random = Random(trial.direction)

    def rounded(value: object) -> object:
        if not isinstance(value, Distribution) or len(value.masses) == 1:
            return value
        return {t: float(p) * (1 + random.randint(-1, 1) / 2**52) for t, p in value.masses.items()}

    return call._replace(arguments={name: rounded(v) for name, v in call.arguments.items()})


def _as_stated(expected: object) -> object:
    is_point = type(expected) is Interval and expected.low == expected.high
    return expected.low if isinstance(expected, Interval) and is_point else expected


def _failed(failure: Failure, expected: object) -> tuple[Answer, Answer]:
    """A refusal narrows the subject's domain. A time-out may only show a slow method."""
    if failure.category == "hung":
        return Answer(failure=failure), Answer(failure=failure)
    if failure.category == "refused":
        failure = replace(failure, excuse=REFUSED)
    elif failure.what.startswith("raised OverflowError"):
        failure = replace(failure, excuse="a number was too large for a float")
    return Answer(failure=failure), Answer(dict(leaves(expected)), result=_as_stated(expected))
