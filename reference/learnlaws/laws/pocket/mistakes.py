"""The known ways to get a pocket wrong, in a student's words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from learnlaws.laws.cases.pockets import Problems
from learnlaws.laws.law import Json
from learnlaws.laws.pocket.variants import Rules


@dataclass(frozen=True, eq=False)
class Mistake:
    """`as_if` completes "This behaves as if ...". `rules` holds the fields that it changes."""

    name: str
    as_if: str
    rules: Mapping[str, Json] = field(default_factory=dict)


def _mistake(name: str, as_if: str, **rules: object) -> Mistake:
    return Mistake(name, as_if, rules)


_ALIASED = "the pocket were the same array as the running weights"
_NOT_FIRST = "the start is not the first pocket", "the starting vector were not the first pocket"
_FLIPS = (
    "rescaling flips the sign",
    "the result were rescaled by a number that can be negative, which flips its sign",
)

LAST = _mistake(
    "aliased pocket, or the last vector returned",
    f"{_ALIASED} (copy them), or the last vector were returned in its place",
    result="last",
)
NO_BIAS = _mistake("the bias is never updated", "the bias were never updated", step="no bias")
ONE_TOO_MANY = _mistake("one update too many", "it made one update too many", extra_updates=1)

OF_ANY_PERCEPTRON = (
    _mistake(
        "a zero score counts as right (< 0)",
        "a score of 0 were right for both labels (< 0 where <= 0 is meant), so that w = 0 has "
        "no mistake to update on",
        zero_to_update=None,
        zero_to_count=None,
    ),
    _mistake(
        "the weight scales the step",
        "a row's weight scaled the step; it should only make the row likelier to be drawn",
        step="weighted",
    ),
)
OF_A_POCKET = (
    LAST,
    NO_BIAS,
    _mistake(
        "features after the second are never updated",
        "only the bias and the first two features were updated",
        step="two features",
    ),
    _mistake(
        "the last feature is never updated",
        "the last entry of w were never updated",
        step="not the last",
    ),
    _mistake("the update has the wrong sign", "y·x were subtracted, not added", step="reversed"),
    _mistake("the update leaves out y", "x were added whatever its label", step="no label"),
    _mistake(
        "aliased pocket, once replaced",
        f"{_ALIASED} once it has been replaced: copy them",
        result="last if replaced",
    ),
    _mistake(
        "replaces on a tie (<=)",
        "the pocket were replaced on a tie too (<= where < is meant)",
        compare="<=",
    ),
    _mistake("keeps the worst vector", "a larger error counted as better", compare=">"),
    _mistake(
        "updates from the pocket",
        "each update started from the pocket, not from the running weights",
        from_pocket=True,
    ),
    ONE_TOO_MANY,
    _mistake(
        "one update too few",
        "it made one update too few, or never checked the last one",
        extra_updates=-1,
    ),
    _mistake(
        "the budget counts visits",
        "the budget counted the rows visited, not the updates",
        budget="visits",
    ),
    _mistake(
        "the budget counts passes",
        "the budget counted passes over the data, not updates",
        budget="passes",
    ),
    _mistake(
        "the budget is checked only after a pass",
        "the budget were checked only after each pass over the data, not after each update",
        budget="after a pass",
    ),
    _mistake(
        "compares only after a pass",
        "the running weights were compared with the pocket only at the end of a pass",
        keep="after a pass",
    ),
    _mistake(
        "keeps the vector before the update",
        "the pocket took the vector from before the update that improved on it",
        keep="previous",
    ),
    _mistake(
        "compares the error from before the update",
        "the new vector were kept or not by the error of the one before the update",
        keep="old error",
    ),
    _mistake("errors leave out a row", "the first row were left out of the error", uncounted_row=0),
    _mistake("errors leave out a row", "the last row were left out of the error", uncounted_row=-1),
    _mistake(*_NOT_FIRST, first_best="infinite"),
    _mistake(*_NOT_FIRST, first_best="all wrong"),
    _mistake(
        "the best error is never lowered",
        "the best error so far were never lowered when the pocket is replaced",
        best="stale",
    ),
    _mistake(
        "compares with the previous vector",
        "each vector were compared with the one before it, not with the pocket",
        best="previous",
    ),
    _mistake(
        "a zero score is never an error (< 0)",
        "a score of 0 were right for both labels when errors are counted (< 0 where <= 0 is meant)",
        zero_to_count=None,
    ),
    _mistake(
        "the replacement ignores the weights",
        "the replacement ignored the weights and only counted the mistakes",
        errors="unweighted",
    ),
    _mistake(
        "errors use the squares of the weights",
        "errors were compared under the squares of the weights",
        errors="squared",
    ),
    _mistake(*_FLIPS, result="over the bias"),
    _mistake(*_FLIPS, result="either sign"),
)
BIAS_LAST = _mistake(
    "the bias is last", "the bias were returned last, not first", result="bias last"
)
SWAPPED = _mistake(
    "the two costs are swapped",
    "the costs of a false accept and of a false reject were swapped",
    errors="swapped",
)
TRUNCATES = _mistake(
    "fractional weights are truncated",
    "each weight were cut down to a whole number, so that one below 1 does not count",
    truncates_weights=True,
)
ON_TEST_DATA = _mistake(
    "the pocket is chosen on the test data",
    "errors were counted on the test data, not on the training data",
    errors="test",
)
UNIFORM = _mistake(
    "draws ignore the weights",
    "mistakes were drawn uniformly, whatever their weights",
    order="uniform",
)
NEVER_ENDS = _mistake(
    "never halts on separable data",
    "the loop went on looking for a mistake when there is none left",
)
NO_EXIT = _mistake(
    "crashes when no mistake is left",
    "a mistake were drawn without checking that there is one left",
)


def suspects(problems: Problems) -> list[Mistake]:
    """Plain PLA has no pocket, its budget is only a safeguard, and a wrong update never halts."""
    found = [*OF_A_POCKET, *OF_ANY_PERCEPTRON, *[SWAPPED] * bool(problems.costs)]
    found = [*OF_ANY_PERCEPTRON] if problems.separable_only else found
    found += [TRUNCATES] * problems.fractions
    return [each for each in found if problems.are_weighted or not _needs_weights(each)]


def _needs_weights(mistake: Mistake) -> bool:
    return "errors" in mistake.rules or mistake.rules.get("step") == "weighted"


def with_mistakes(rules: Rules, mistakes: Iterable[Mistake]) -> Rules:
    return replace(rules, **{name: value for m in mistakes for name, value in m.rules.items()})


def in_words(mistakes: Iterable[Mistake]) -> str:
    """
    >>> in_words([NO_BIAS, UNIFORM]).splitlines()[1]
    'It also behaves as if mistakes were drawn uniformly, whatever their weights.'
    """
    starts = "This behaves", "It also behaves"
    return "\n".join(f"{starts[n > 0]} as if {m.as_if}." for n, m in enumerate(mistakes))
