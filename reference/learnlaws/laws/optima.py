"""Laws that hold a best choice to a search through every choice."""

from itertools import product
from typing import Any

from hypothesis import strategies as st

from learnlaws.definitions.ideal import bayes_error
from learnlaws.definitions.matrix_game import best_responses, is_equilibrium
from learnlaws.definitions.risk import e_out
from learnlaws.laws import strategies as some
from learnlaws.laws.game_cases import mixtures
from learnlaws.laws.law import Sides, law
from learnlaws.laws.strategies import INPUTS, Lookup, Problem


@law(
    "ideal.bayes-candidates",
    st.tuples(
        some.problems(some.real_errors, some.reals), st.lists(some.reals, min_size=1, max_size=2)
    ),
    about=bayes_error,
)
def best_among_candidates(bayes_error: Any, case: tuple[Problem, list[Any]]) -> Sides:
    """Among given predictions, the Bayes error is the least E_out of any h that keeps to them."""
    problem, candidates = case
    error, pairs = problem.error, problem.pairs
    tables = product(candidates, repeat=len(INPUTS))
    least = min(e_out(error, Lookup(zip(INPUTS, ys, strict=True)), pairs) for ys in tables)
    return Sides(bayes_error(error, pairs, iter(candidates)), least)


_matrices = st.tuples(*[st.tuples(*[st.integers(0, 1)] * 3)] * 2)


@law(
    "matrix.support",
    st.tuples(_matrices, _matrices, mixtures(2), mixtures(3)),
    about=is_equilibrium,
)
def only_best_responses(is_equilibrium: Any, case: tuple[Any, Any, Any, Any]) -> Sides:
    """Two mixed strategies are an equilibrium iff each plays only best responses to the other."""
    sides = zip(case[2:], best_responses(*case), strict=True)
    only_best = all(k in best for mix, best in sides for k, chance in enumerate(mix) if chance)
    return Sides(is_equilibrium(*case), only_best)
