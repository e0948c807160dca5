"""Find the known mistakes under which all of a pocket's results are possible, and likeliest."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from learnlaws.laws.failures import Inapplicable
from learnlaws.laws.pocket.mistakes import UNIFORM, Mistake, with_mistakes
from learnlaws.laws.pocket.runner import Observation
from learnlaws.laws.pocket.variants import Order, Rules, chance_of, outcomes

UNLISTED = 0.02
"""The chance that a result is given where there are too many runs to list."""
WRONG_RESULTS = 10
"""About how many there are to a problem, under a mistake that is not known."""
PRICE = 8
"""How much likelier, as a logarithm, the results must become to earn a further mistake."""


@dataclass(frozen=True)
class Explanation:
    mistakes: tuple[Mistake, ...]
    convention: Rules
    rules: Rules
    likelihood: float


def explain(
    seen: Sequence[Observation],
    conventions: Sequence[Rules],
    suspects: Sequence[Mistake],
    *,
    is_random: bool,
    misses: int = 0,
    only_one: bool = False,
    refuted: Counter[Rules] | None = None,
) -> Explanation | None:
    """One or two mistakes; or a third, if it is that the start is not the first pocket.

    Where rounding can decide a sign, so many `misses` are left unexplained. `refuted` counts the
    results that each set of rules was found not to give, for a later call on these and more.
    """
    evidence = _Evidence(seen, misses, is_random, Counter() if refuted is None else refuted)
    singles = [(mistake,) for mistake in suspects]
    if found := evidence.likeliest(singles, conventions):
        # A lax mistake, such as counting visits, also covers the results of a second one.
        is_lax = found.rules.budget != "updates" or found.rules.result == "either sign"
        rivals = [found.mistakes, *(_pairs(suspects, found) if is_lax else ())]
        return evidence.likeliest(rivals, [found.convention])
    if only_one:
        return None
    consistent = [c for c in conventions if c.zero_to_update == c.zero_to_count]
    pairs = list(filter(_go_together, combinations(suspects, 2)))
    firsts = [mistake for mistake in suspects if "first_best" in mistake.rules]
    triples = ((*pair, first) for pair in pairs for first in firsts)
    # Counting by passes allows far more results, and they take far longer to list.
    lax = [pair for pair in pairs if _by_passes(with_mistakes(Rules(), pair))]
    groups = [pair for pair in pairs if pair not in lax], lax, filter(_go_together, triples)
    return next(filter(None, (evidence.likeliest(each, consistent) for each in groups)), None)


def with_uniform_draws(found: Explanation, seen: Sequence[Observation]) -> Explanation:
    """Uniform draws are a mistake only if they are far likelier than any order that is right."""
    if found.rules.order != "uniform":
        return found
    orders: tuple[Order, ...] = ("uniform", "random", "shuffled once", "reshuffled")
    weighted = [(problem, w) for problem, w in seen if problem.weights and len(problem.y) < 6]
    uniform, drawn, *cycles = (likelihood(weighted, replace(found.rules, order=o)) for o in orders)
    is_uniform = uniform > max(drawn + 2 * PRICE, *cycles)
    return replace(found, mistakes=(*found.mistakes, UNIFORM)) if is_uniform else found


def likelihood(seen: Iterable[Observation], rules: Rules, impossible: float = 1e-9) -> float:
    """The logarithm. A result that the rules cannot give has the chance `impossible`."""
    chances = ((_chance(each, rules), count) for each, count in Counter(seen).items())
    return round(
        sum(n * math.log(UNLISTED if p is None else p or impossible) for p, n in chances), 6
    )


def _chance(observation: Observation, rules: Rules) -> float | None:
    problem, w = observation
    is_shuffled_pass = rules.order == "reshuffled" and rules.budget in ("passes", "after a pass")
    if is_shuffled_pass and len(problem.y) + problem.updates > 7:
        return None
    try:
        return chance_of(w, problem, rules)
    except Inapplicable:
        return None


def _by_passes(rules: Rules) -> bool:
    return rules.budget in ("passes", "after a pass") or rules.keep == "after a pass"


def _go_together(mistakes: Iterable[Mistake]) -> bool:
    changed = [name for mistake in mistakes for name in mistake.rules]
    return len(changed) == len(set(changed))


def _pairs(suspects: Sequence[Mistake], found: Explanation) -> Iterator[tuple[Mistake, ...]]:
    return filter(_go_together, ((*found.mistakes, mistake) for mistake in suspects))


class _Evidence:
    def __init__(
        self, seen: Sequence[Observation], misses: int, is_random: bool, refuted: Counter[Rules]
    ) -> None:
        self.seen = sorted(seen, key=lambda pair: len(pair[0].y) + pair[0].updates)
        self.misses, self.is_random, self.refuted = misses, is_random, refuted
        # What refutes one suspect is likely to refute the next. Shuffled passes cost so much to
        # list that they keep an order of their own, in which the small problems stay in front.
        self._orders = [*self.seen], [*self.seen]

    def likeliest(
        self, suspects: Iterable[tuple[Mistake, ...]], conventions: Sequence[Rules]
    ) -> Explanation | None:
        found = (
            explanation
            for mistakes in suspects
            for convention in conventions
            if (explanation := self._explanation(mistakes, convention))
        )

        def merit(each: Explanation) -> float:
            is_mixed = each.convention.zero_to_update != each.convention.zero_to_count
            return each.likelihood - PRICE * (len(each.mistakes) + is_mixed / 2)

        best = next(filter(self._show_as_expected, sorted(found, key=merit, reverse=True)), None)
        return best if best and self._beats_an_unknown_mistake(best) else None

    def _beats_an_unknown_mistake(self, found: Explanation) -> bool:
        """One that spoils a share of the definition's runs, in no particular way."""
        seen = [each for each in self.seen if _chance(each, found.rules) is not None]

        def unknown(zero: int) -> float:
            plain = Rules(zero, zero, found.rules.order)
            missed = sum(_chance(observation, plain) == 0 for observation in seen)
            share = (missed + 1) / (len(seen) + 2)
            spared = (len(seen) - missed) * math.log(1 - share)
            return likelihood(seen, plain, share / WRONG_RESULTS) + spared

        is_tested = 5 * len(seen) >= len(self.seen)
        return is_tested and likelihood(seen, found.rules) + PRICE > max(map(unknown, (-1, 0, 1)))

    def _explanation(self, mistakes: tuple[Mistake, ...], convention: Rules) -> Explanation | None:
        rules = with_mistakes(convention, mistakes)
        by_passes = _by_passes(rules)
        if not by_passes and not self._allow(replace(rules, order="uniform")):
            return None
        orders: list[Order] = ["cyclic", "first", "random", "uniform"]
        if by_passes:
            orders = ["cyclic", "reshuffled"] if self.is_random else ["cyclic"]
        allowed = (r for order in orders if self._allow(r := replace(rules, order=order)))
        found = (Explanation(mistakes, convention, r, likelihood(self.seen, r)) for r in allowed)
        return max(found, key=lambda each: each.likelihood, default=None)

    def _allow(self, rules: Rules) -> bool:
        if self.refuted[rules] > self.misses:
            return False
        misses, seen = 0, self._orders[rules.order == "reshuffled"]
        for n, observation in enumerate(seen):
            if _chance(observation, rules) == 0:
                seen.insert(0, seen.pop(n))
                if (misses := misses + 1) > self.misses:
                    self.refuted[rules] = misses
                    return False
        return True

    def _show_as_expected(self, found: Explanation) -> bool:
        """Whether each mistake gives results that need it about as often as it should.

        Otherwise a lax one, such as counting visits, would be named for any other.
        """
        for mistake in found.mistakes:
            others = with_mistakes(found.convention, set(found.mistakes) - {mistake})
            others = replace(others, order=found.rules.order if _by_passes(others) else "uniform")
            got = expected = 0.0
            for problem, w in self.seen:
                if None not in (_chance((problem, w), found.rules), _chance((problem, w), others)):
                    chances = outcomes(problem, found.rules).items()
                    expected += sum(p for v, p in chances if not chance_of(v, problem, others))
                    got += not chance_of(w, problem, others)
            # The subject's order may differ from ours, so the chances are only a guide.
            if got < 0.7 * expected - 2 * math.sqrt(expected):
                return False
        return True
