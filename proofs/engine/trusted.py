"""The code that may tell an unknown from a number, or handle errors. Any other is refused."""

import dis
import sys
from itertools import pairwise
from types import CodeType, FunctionType

from learnlaws.symbolic.bytecode import LIBRARIES, identity_tests
from learnlaws.symbolic.paths import Run, Unproved, running

MODULES = "learnlaws.exact.", "learnlaws.display.numerals", "proofs.engine.", "proofs.harness"
FUNCTIONS = {
    # They check the range of a fraction, and let an unknown through.
    "learnlaws.definitions.weights": {"_copies"},
    "learnlaws.definitions.bounds": {"_delta"},
    "learnlaws.definitions.game.profile": {"_is_probability"},
    # They ask whether the code handed on the very object that it was given.
    "proofs.pocket": {"the_first_best_is_kept"},
    "proofs.construction": {"after_any_rounds"},
}
MESSAGES = {
    # They put a position or an input into the name that an error message would use.
    "learnlaws.definitions.weights": {"weights_for"},
    "learnlaws.definitions.perceptron": {"examples"},
    "learnlaws.definitions.targets": {"flip_noise"},
}

_never_catch = {}  # code, by its id


def _is_in(functions, frame):
    outermost = frame.f_code.co_qualname.partition(".")[0]
    return outermost in functions.get(frame.f_globals.get("__name__"), ())


def is_trusted(frame):
    return frame.f_globals.get("__name__", "").startswith(MODULES) or _is_in(FUNCTIONS, frame)


def may_tell_unknowns_from_numbers(package):
    """Whether any function of this package that is not trusted uses `is`, `type` or `id`."""
    modules = [m for name, m in list(sys.modules.items()) if f"{name}.".startswith(f"{package}.")]
    return any(
        identity_tests(code, function.__globals__)
        for module in modules
        for function in _functions(vars(module).values(), module.__name__)
        for code in _nested(function.__code__)
    )


def _functions(values, module):
    for value in values:
        if isinstance(value, type) and value.__module__ == module:
            yield from _functions(vars(value).values(), module)
        elif isinstance(value, property):
            yield value.fget
        elif isinstance(function := getattr(value, "__func__", value), FunctionType):
            name = function.__globals__["__name__"]
            is_generated = function.__code__.co_qualname.startswith("__create_fn__")  # dataclasses
            if not (
                name.startswith(MODULES) or name.partition(".")[0] in LIBRARIES or is_generated
            ):
                yield function


def _nested(code):
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def writes_messages(frame):
    return _is_in(MESSAGES, frame)


def refuse_handlers():
    """On a collection of unknown size, an error such as a missing key is not raised. That is
    harmless only if no caller would catch it."""
    frame = running() and sys._getframe(1)
    while frame and (code := frame.f_code) is not Run.follow.__code__:
        if id(code) not in _never_catch:
            if not is_trusted(frame) and _may_catch(frame):
                raise Unproved("the code could catch an error of a collection of unknown size")
            _never_catch[id(code)] = code
        frame = frame.f_back


def _may_catch(frame):
    """It has a `try` or a `with`. The `with` of a proof, as in `with scope()`, catches nothing."""
    is_proof = frame.f_globals.get("__name__", "").startswith("proofs.")
    is_harmless = is_proof and "suppress" not in frame.f_code.co_names
    return any(
        step.opname == "PUSH_EXC_INFO" and not (is_harmless and then.opname == "WITH_EXCEPT_START")
        for step, then in pairwise(dis.get_instructions(frame.f_code))
    )
