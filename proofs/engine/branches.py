"""Unknown numbers and positions, whose branches are followed under what a proof knows."""

import operator

import z3

from learnlaws.exact import finite
from learnlaws.symbolic import real
from learnlaws.symbolic.paths import Explorer, Unproved, build, decide, running
from learnlaws.symbolic.unknown import Unknown
from proofs.engine import trusted
from proofs.engine.facts import (
    facts,
    follows,
    is_contradictory,
    is_impossible,
    ledger,
    scope,
    with_instances,
)
from proofs.engine.terms import memoised


class _Terms(Explorer):
    """For a claim or a term. It follows even impossible branches, so the result is the same
    formula whatever is known."""

    def __init__(self, is_watched):
        super().__init__(is_watched=is_watched)
        self.facts_before = len(facts)

    def rules_out(self, condition, run):
        return False

    def on_branch(self, condition):
        facts.append(condition)

    def trusts(self, frame):
        return trusted.is_trusted(frame) or super().trusts(frame)

    def trusts_with_text(self, frame):
        return trusted.writes_messages(frame) or self.trusts(frame)


class _Steps(_Terms):
    """For the steps of a proof."""

    def rules_out(self, condition, run):
        return is_impossible(with_instances([condition, *facts]), self.effort)


def is_in_a_term():
    return type(running().explorer) is _Terms


def bound_index(sort):
    """The index of a Σ or an argmin. Those inside it have other names."""
    depth, run = 0, running()
    while run:
        depth, run = depth + 1, run.parent
    return Index(build(z3.Const, f"!index{depth}", sort))


def every_branch(code, prunes=True, is_watched=True):
    """(condition, result) for each way through the code. One that raises must be impossible, and
    each assumption must be free of contradiction on some branch."""
    if is_whole_proof := running() is None:
        ledger.names, ledger.is_consistent = 0, {}
    names = [ledger.names]

    def branch():
        ledger.names = names[0]
        if is_whole_proof:
            ledger.made, ledger.established = [], 0
        with scope():
            try:
                return [code()]
            except Unproved:
                raise
            except Exception as error:
                if not is_contradictory():
                    raise Unproved(f"the code can raise {error!r}") from error
                raise _Impossible from error
            finally:
                names.append(ledger.names)

    found = []
    for path in (_Steps if prunes else _Terms)(is_watched=is_watched).paths(branch):
        if path.error is None:
            found.append((build(z3.And, *path.conditions), *path.result))
        elif not isinstance(path.error, _Impossible):
            raise path.error
    ledger.names = max(names)
    if not found or (is_whole_proof and not all(ledger.is_consistent.values())):
        raise Unproved("the assumptions contradict each other")
    return found


class _Impossible(Exception):
    """Ends a branch that raised, but that no numbers take."""


def formula(test):
    """The condition under which `test()` is true."""
    return build(z3.Or, *(when for when, so in every_branch(lambda: bool(test()), False) if so))


def merged(code):
    """The number that `code()` returns, as one term for all its branches."""
    *others, (_, result) = every_branch(lambda: term_of(code()), False)
    for when, other in others:
        result = result if other.eq(result) else build(z3.If, when, other, result)
    return result


def run_once(code, *families):
    """The same function of indices. It runs now, and not again on each branch of each claim."""
    anywhere = [family.any_index() for family in families]
    term = merged(lambda: code(*anywhere))

    def call(*indices):
        pairs = [(i.term, j.term) for i, j in zip(anywhere, indices, strict=True)]
        return Real(z3.substitute(term, *pairs))

    return call


class Real(real.Real):
    """Any real number."""

    def check_divisor(self, divisor):
        """z3 gives x/0 some value, where Python raises."""
        is_zero = build(_is_zero, divisor)
        if not (z3.is_false(is_zero) or _is_ruled_out(is_zero) or follows(build(z3.Not, is_zero))):
            raise Unproved("the code divides by a number that may be 0")


def _is_zero(term):
    return z3.simplify(term == 0)


def _is_ruled_out(condition):
    """Whether the steps so far plainly rule it out, so that no branch of a term need ask again."""
    run, count = running(), len(facts)
    while run and type(run.explorer) is _Terms:
        run, count = run.parent, run.explorer.facts_before
    if run and (key := ("ruled out", condition.get_id())) not in run.known:
        run.known[key] = is_impossible([condition, *facts[:count]], run.explorer.effort)
    return bool(run) and run.known[key]


term_of = Real.term_of


class Index(Unknown, finite.Symbolic):
    """A position in the collection of unknown size whose `copies` are `among`. Without that, it is
    a proof's name for a row, in any collection. Copies of a row have one `term`."""

    description = "an unknown position"
    stands_for = (int,)

    def __init__(self, term, among=None, has_copies=False):
        self.term, self.among, self.has_copies = term, among, has_copies

    def apply(self, operation, *arguments):
        from proofs.engine.families import Single, Table  # They are built on this class.

        if operation is not finite.entry:
            raise Unproved("the code takes a position for a collection")
        return Table(Single([self]), lambda _: arguments[0])

    def check_is_among(self, sort, among):
        if self.term.sort() != sort or (among and self.among not in (None, among)):
            raise Unproved("the code takes a position in one collection for one in another")

    def __eq__(self, other):
        if not isinstance(other, Index):
            raise Unproved(f"the code singles out the position {other!r}")
        if self.has_copies or other.has_copies:
            raise Unproved("the code compares positions among copies")
        self.check_is_among(other.term.sort(), other.among)
        return decide(build(operator.eq, self.term, other.term))

    def __ne__(self, other):
        return not self == other


def reals(names):
    return [Real.named(name) for name in names.split()]


def function(name):
    """Any real function of numbers and indices. An index stands for its row."""

    def call(*arguments):
        terms = [a.term if isinstance(a, Index) else term_of(a) for a in arguments]
        return Real(_applied(name, *terms))

    return call


@memoised
def _applied(name, *terms):
    return z3.Function(name, *(term.sort() for term in terms), z3.RealSort())(*terms)
