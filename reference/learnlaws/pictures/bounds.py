"""The exact chance that E_in deviates from E_out, under the bound on it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from learnlaws.definitions.bounds import hoeffding
from learnlaws.definitions.deviation import deviation_probability
from learnlaws.definitions.distribution import Distribution
from learnlaws.definitions.errors import PointwiseError, Y, Yhat
from learnlaws.definitions.risk import Example, Hypothesis, X
from learnlaws.exact.numbers import NumberLike, exact, non_negative
from learnlaws.pictures.figures import BLUE, ORANGE, figure, floats, legend_above

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def deviation_under_hoeffding(
    error: PointwiseError[Yhat, Y],
    h: Hypothesis[X, Yhat],
    pairs: Distribution[Example[X, Y]],
    sizes: Iterable[int],
    epsilon: NumberLike,
) -> "Figure":
    """P(|E_in(h) - E_out(h)| > ε) at each N, and Hoeffding's bound, on a logarithmic scale.

    The bound's c is the largest error that h can make. A chance of 0 has no dot.
    """
    ns = sorted(sizes)
    if not ns:
        raise ValueError("there are no sample sizes to draw")
    picture = figure()
    largest = max(non_negative(error(h(x), y), "a pointwise error") for x, y in pairs.masses)
    bounds = [float(hoeffding(n, epsilon, largest or 1)) for n in ns]
    # Largest first, so that a size past the limit is refused before any work is done.
    chances = floats(deviation_probability(error, [h], pairs, n, epsilon) for n in ns[::-1])[::-1]
    axes = picture.subplots()
    axes.plot(ns, bounds, color=ORANGE, linewidth=2, label="Hoeffding's bound")
    axes.plot(ns, chances, "o", color=BLUE, markersize=2.5, label="exact probability")
    axes.set_yscale("log", nonpositive="mask")
    axes.set(xlabel="examples, N", ylabel=f"P(|E_in - E_out| > {exact(epsilon)})")
    axes.locator_params(axis="x", integer=True)
    legend_above(axes)
    return picture
