"""Find the keyword that takes a subject's weights, and ask the user if that is ambiguous."""

from collections.abc import Callable, Sequence

from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.cases.schemas import Schema
from learnlaws.verify.adapters.probing import Ask, easy_table
from learnlaws.verify.judge.answers import gaps
from learnlaws.verify.subject.signature import NO_WEIGHTS, WEIGHT_KEYWORDS, Signature

IF_NONE = f"if it takes no weights, give --weight-arg {NO_WEIGHTS}"


def question(signature: Signature) -> str:
    """Return the question about parameters that look like weights, to follow "the subject"."""
    if not (names := signature.possible_weights):
        return ""
    options = " or ".join(f"--weight-arg {name}" for name in names)
    return f"may take its weights as {' or '.join(names)}. If so, give {options}; {IF_NONE}"


def swallowed(keyword: str) -> str:
    """Return the question to ask when **kwargs swallows the weights."""
    return (
        f"takes any keyword, but weights that are passed as {keyword} vanish into its **kwargs. "
        f"Name the keyword that it should read with --weight-arg NAME; {IF_NONE}"
    )


def guesses(signature: Signature, usual: str) -> list[Sequence[str]]:
    """Return the keywords to try in its **kwargs. A pipeline needs one for each step."""
    others = ([name] for name in WEIGHT_KEYWORDS if name != usual)
    return [[usual], *filter(None, [signature.routes]), *others]


def are_read(ask: Ask, schema: Schema, refuses_too_many: Callable[[Rows], bool]) -> bool:
    """True if weights change the answer, or at least are validated."""
    for variant in range(3):
        rows = easy_table(schema, variant)
        for weights in rows.row_weights, [float(n % 3) for n in range(len(rows))]:
            weighted, plain = ask(rows.weighted(weights)), ask(rows.unweighted())
            if weighted.failure and weights == rows.row_weights:
                return False
            if plain.failure or gaps(weighted, plain) or refuses_too_many(rows):
                return True
    return False
