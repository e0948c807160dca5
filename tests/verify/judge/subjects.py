"""The sides of a case as plain callables, and a judge of them."""

from random import Random

from learnlaws.laws.failures import Failure
from learnlaws.laws.law import Harmless
from learnlaws.verify.judge.answers import Answer, OutputKey
from learnlaws.verify.judge.judge import Fault, Judge, JudgeBudget

FUNCTION = Harmless.SEED | Harmless.ROUNDING | Harmless.TOLERANCE | Harmless.TIES_BY_POSITION
ESTIMATOR = Harmless.SEED | Harmless.ROUNDING | Harmless.TOLERANCE | Harmless.TIES | Harmless.ORDER
VALUE, LABEL = OutputKey("value"), OutputKey("label")


def answer(value, **details):
    if isinstance(value, Answer):
        return value
    if isinstance(value, Failure):
        return Answer(failure=value)
    return Answer(value if isinstance(value, dict) else {VALUE: value}, **details)


def side(value):
    """A constant, or a function of the trial."""
    return lambda trial: answer(value(trial) if callable(value) else value)


def pair(left, right):
    return lambda trial: (side(left)(trial), side(right)(trial))


def judge(harmless=FUNCTION, draws=8):
    return Judge(harmless, JudgeBudget(directions=12, draws=draws, tightenings=2))


def judged(left, right, control=None, harmless=FUNCTION, **options):
    return judge(harmless).judge(pair(left, right), control and side(control), **options)


def is_fault(*sides, **options):
    return isinstance(judged(*sides, **options), Fault)


def when(change, moved, otherwise):
    """A side that one kind of perturbation moves, in one direction."""
    return lambda trial: moved if getattr(trial, change) and trial.size > 0 else otherwise


def noisy(mean, spread, name):
    return lambda trial: Random(f"{name} {trial.draw}").gauss(mean, spread)
