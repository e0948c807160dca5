"""The z3 variables of a proof: what is known of each, and numbers that satisfy conditions on them.

A variable is an input, or the result of a function such as `log`. The caches last as long as the
process, which serves one subject.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from random import Random

import z3

from learnlaws.symbolic.paths import Unproved
from learnlaws.symbolic.solver import Answer, Formula, Term, solve
from learnlaws.verify.proving.task import Range

EFFORT = 300_000
SECONDS = 2.0
RANDOM_POINTS = 16


class TooLarge(Unproved):
    """The budget has run out, or z3 gave up. Proofs for fewer rows still stand."""


@dataclass(frozen=True, eq=False)
class Expression:
    """A z3 term or formula that can be a key, with the variables that it depends on."""

    term: Term
    variables: frozenset["Variable"]


@dataclass(frozen=True, eq=False)
class Variable:
    """An input in a `range`, or else `function(*arguments)`. `fact` is all that z3 knows of it."""

    name: str
    term: Term
    fact: Formula
    range: Range = "real"
    function: Callable[..., Fraction] | None = None
    arguments: tuple[Expression, ...] = ()


_expressions: dict[int, Expression] = {}
_variables: dict[str, Variable] = {}


def expression(term: Term) -> Expression:
    """Return the one `Expression` for this term."""
    if (key := term.get_id()) not in _expressions:
        # Reading the names from its text is much faster than a walk through z3's Python objects.
        named = {_variables[name] for name in re.findall(r"[a-z]+_\d+", term.sexpr())}
        inner = (argument.variables for each in named for argument in each.arguments)
        _expressions[key] = Expression(term, frozenset(named.union(*inner)))
    return _expressions[key]


@cache
def input_variable(range: Range, number: int) -> Expression:
    """Return the input with this number, which may have any value in the range."""
    term = z3.Real(name := f"{range}_{number}")
    facts = {"real": [], "nonnegative": [term >= 0], "positive": [term > 0]}
    facts["probability"] = [term >= 0, term <= 1]
    _variables[name] = Variable(name, term, z3.And(*facts[range]), range)
    return expression(term)


@cache
def result_variable(
    function: Callable[..., Fraction], fact: Callable[..., Formula], *arguments: Expression
) -> Expression:
    """Return a variable for the function's result, of which `fact(result, *arguments)` holds."""
    term = z3.Real(name := f"result_{len(_variables)}")
    known = fact(term, *(argument.term for argument in arguments))
    _variables[name] = Variable(name, term, known, function=function, arguments=arguments)
    return expression(term)


class Point:
    """A number for each input: the `given` one, or else a random one that floats hold exactly."""

    def __init__(self, seed: int, given: Iterable[tuple[Variable, Fraction]] = ()) -> None:
        self._seed, self._numbers = seed, dict(given)
        self._model = z3.Model()
        self._assigned: set[Variable] = set()
        self._values: dict[Expression, Term] = {}

    def number(self, variable: Variable) -> Fraction:
        """Return the value of a variable."""
        if variable not in self._numbers and variable.function:
            self._numbers[variable] = variable.function(*map(self.value, variable.arguments))
        elif variable not in self._numbers:
            random = Random(f"{self._seed} {variable.name}")
            least, most = {"real": (-39, 39), "probability": (1, 7)}.get(variable.range, (1, 39))
            self._numbers[variable] = Fraction(random.randint(least, most), 8)
        return self._numbers[variable]

    def value(self, real: Expression) -> Fraction:
        """Return the value of a term. One that divides by zero has any value."""
        return Fraction(self._evaluated(real).as_string())

    def satisfies(self, conditions: Iterable[Expression]) -> bool:
        """True if all the conditions hold here."""
        return all(z3.is_true(self._evaluated(condition)) for condition in conditions)

    def _evaluated(self, asked: Expression) -> Term:
        if asked not in self._values:
            for variable in asked.variables - self._assigned:
                self._model.update_value(variable.term, z3.RealVal(str(self.number(variable))))
                self._assigned.add(variable)
            self._values[asked] = self._model.eval(asked.term, model_completion=True)
        return self._values[asked]


_random_point = cache(Point)


def independent_groups(conditions: Iterable[Expression]) -> list[frozenset[Expression]]:
    """Split conditions into groups that share no variable. The last has the last condition."""
    groups: list[tuple[frozenset[Variable], frozenset[Expression]]] = []
    for condition in conditions:
        variables, members = condition.variables, frozenset([condition])
        for group in [each for each in groups if each[0] & variables]:
            groups.remove(group)
            variables, members = variables | group[0], members | group[1]
        groups.append((variables, members))
    return [members for _, members in groups]


@cache
def is_impossible(conditions: frozenset[Expression]) -> bool:
    """True if the conditions are shown to contradict each other or the facts."""
    return _random_solution(conditions, 0) is None and _solved(conditions, []).is_impossible


def point_where(conditions: Iterable[Expression], seed: int) -> Point:
    """Return a point at which z3 holds the conditions true, with few special values."""
    groups = independent_groups(conditions)
    return _point(seed, frozenset(pair for group in groups for pair in _solution(group, seed)))


_point = cache(Point)


@cache
def _solution(conditions: frozenset[Expression], seed: int) -> list[tuple[Variable, Fraction]]:
    inputs = [each for each in _variables_of(conditions) if not each.function]
    if point := _random_solution(conditions, seed):
        return [(variable, point.number(variable)) for variable in inputs]
    if not (answer := _solved(conditions, [])).model:
        raise TooLarge("z3 could not decide whether a branch can be taken")
    # z3 prefers zeros, which hide faults, and thirds, which floats do not hold.
    chosen: list[Formula] = []
    # It also prefers the edge of a branch, where rounding may take floats the other way.
    for choice in _off_the_edges(conditions) if seed else ():
        if (found := _solved(conditions, [*chosen, choice])).model:
            answer, chosen = found, [*chosen, choice]
    for variable in inputs:
        for number in _simple_numbers(variable, answer.value(variable.term), seed):
            choice = variable.term == z3.RealVal(str(number))
            if (found := _solved(conditions, [*chosen, choice])).model:
                answer, chosen = found, [*chosen, choice]
                break
    return [(variable, answer.value(variable.term)) for variable in inputs]


def _off_the_edges(conditions: frozenset[Expression]) -> Iterator[Formula]:
    for term in sorted((each.term for each in conditions), key=lambda term: term.get_id()):
        if z3.is_not(term):
            yield z3.Distinct(*term.arg(0).children())


def _simple_numbers(variable: Variable, near: Fraction, seed: int) -> Iterator[Fraction]:
    yield _random_point(seed).number(variable)
    yield from dict.fromkeys(Fraction(round(near * parts), parts) for parts in (8, 1024))


def _random_solution(conditions: frozenset[Expression], seed: int) -> Point | None:
    points = map(_random_point, range(seed * RANDOM_POINTS, (seed + 1) * RANDOM_POINTS))
    return next((point for point in points if point.satisfies(conditions)), None)


def _variables_of(conditions: Iterable[Expression]) -> list[Variable]:
    found = {variable for condition in conditions for variable in condition.variables}
    return sorted(found, key=lambda variable: variable.name)


def _solved(conditions: frozenset[Expression], more: Sequence[Formula]) -> Answer:
    stated = sorted((each.term for each in conditions), key=lambda term: term.get_id())
    facts = [variable.fact for variable in _variables_of(conditions)]
    return solve([*stated, *facts, *more], EFFORT, SECONDS)
