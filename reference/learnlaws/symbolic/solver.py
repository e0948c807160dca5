"""Asking z3 whether formulas can hold together, under a limit on its work."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

import z3

Term: TypeAlias = z3.ExprRef
Formula: TypeAlias = z3.BoolRef

EFFORT = 2_000_000  # z3's own count of its work: unlike a time, it is the same on every machine.
MAX_SECONDS = 20.0  # for the few of its methods that do not keep that count
_DIGITS = 30  # of an irrational value in a model


@dataclass(frozen=True)
class Answer:
    """The formulas cannot all hold, or they do in `model`. If neither, z3 gave up."""

    is_impossible: bool
    model: z3.ModelRef | None = None

    def value(self, term: Term) -> Fraction:
        """The value of a real term in the model. An irrational one is rounded to 30 digits."""
        if self.model is None:
            raise ValueError("there is no model")
        term = term if term.ctx is self.model.ctx else term.translate(self.model.ctx)
        found = self.model.eval(term, model_completion=True)
        rational = found.approx(_DIGITS) if z3.is_algebraic_value(found) else found
        return Fraction(rational.numerator_as_long(), rational.denominator_as_long())


def solve(
    formulas: Sequence[Formula], effort: int = EFFORT, seconds: float = MAX_SECONDS
) -> Answer:
    """Try z3's general method, which is quick on linear facts, and then that for polynomials.

    Each gets the whole of `effort` and of `seconds`.

    >>> x = z3.Real("x")
    >>> solve([x * x < 0]).is_impossible, solve([x * x == 4, x < 0]).value(x)
    (True, Fraction(-2, 1))
    """
    # In a fresh context, earlier questions do not change z3's choices. A quick try saves its cost.
    general = z3.SimpleSolver(z3.Context() if effort >= EFFORT else None)
    general.set("arith.solver", 2, "arith.nl", False)  # the simplex method, and nothing more
    if answer := _check(general, formulas, effort, seconds):
        return answer
    polynomial = z3.Then("simplify", "ackermannize_bv", "qfnra-nlsat", ctx=z3.Context()).solver()
    return _check(polynomial, formulas, effort, seconds) or Answer(is_impossible=False)


def _check(
    solver: z3.Solver, formulas: Sequence[Formula], effort: int, seconds: float
) -> Answer | None:
    solver.set(rlimit=max(1, effort), timeout=max(1, round(1000 * seconds)))  # 0 is no limit.
    if solver.ctx is not z3.main_ctx():
        formulas = [z3.And(*formulas).translate(solver.ctx)]
    for formula in formulas:
        z3.Z3_solver_assert(solver.ctx.ref(), solver.solver, formula.as_ast())  # `add` is slow.
    result = solver.check()
    if result == z3.unknown:
        return None
    return Answer(result == z3.unsat, solver.model() if result == z3.sat else None)
