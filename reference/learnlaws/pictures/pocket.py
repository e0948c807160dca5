"""The running and pocket errors of a run, and a perceptron's boundary in the plane."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from learnlaws.definitions.arithmetic import Number, exact
from learnlaws.definitions.perceptron import Vector, predict, score
from learnlaws.definitions.risk import Sample
from learnlaws.pictures.figures import BLUE, GREY, ORANGE, figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

LARGEST = 10**150


def training(
    errors: Sequence[Number], sample: Sample, w: Vector, features: Sequence[str]
) -> "Figure":
    """The errors of a run and, if there are two features, the boundary of `w` beside them.

    `errors` is the running E_in at w = 0 and after each update.
    """
    panels = 2 if len(features) == 2 else 1
    picture = figure(panels)
    draw_errors(picture.add_subplot(1, panels, 1), errors)
    if panels == 2:
        draw_boundaries(picture.add_subplot(1, 2, 2), sample, {"pocket": w}, features)
    return picture


def draw_errors(axes: "Axes", errors: Sequence[Number]) -> None:
    """The pocket's error is the least of the running errors so far."""
    running = _floats(errors)
    dot = "o" if len(running) <= 30 else ""
    axes.plot(running, color=GREY, linewidth=0.8, marker=dot, markersize=3, label="running w")
    kept = [least := running[0]] + [least := min(least, e) for e in running[1:]]
    axes.plot(kept, color=BLUE, linewidth=2, drawstyle="steps-post", label="pocket")
    if max(running) > 100 * least > 0:  # Unequal costs would flatten the pocket's line.
        axes.set_yscale("log")
    else:
        axes.set_ylim(bottom=0)
    axes.set(xlabel="updates", ylabel="E_in per example")
    axes.locator_params(axis="x", integer=True)
    _legend(axes)


def draw_boundaries(
    axes: "Axes", sample: Sample, vectors: Mapping[str, Vector], features: Sequence[str]
) -> None:
    """The examples, and for each named vector the shaded half-plane that it accepts."""
    for label, marker, colour in (+1, "o", BLUE), (-1, "x", ORANGE):
        xs, ys = (_floats(x[j] for x, y in sample if y == label) for j in (0, 1))
        many = len(sample) > 5000
        size = 1 if many else 4
        axes.plot(xs, ys, marker, color=colour, ms=size, label=f"y = {label:+}", rasterized=many)
    axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim())
    (left, right), (low, high) = (map(Fraction, lim) for lim in (axes.get_xlim(), axes.get_ylim()))
    window = [(left, low), (right, low), (right, high), (left, high)]
    for n, (name, w) in enumerate(vectors.items()):
        corners = _accepted_part(window, w)
        axes.fill(
            *(_floats(corner[j] for corner in corners) for j in (0, 1)),
            facecolor=(BLUE, 0.1),
            edgecolor="black",
            linestyle=("-", "--", ":")[n % 3],
            label=f"{name} accepts" + ("" if corners else " no one"),
        )
    axes.set_xlabel(features[0], parse_math=False)
    axes.set_ylabel(features[1], parse_math=False)
    _legend(axes)


def _accepted_part(polygon: list[tuple[Fraction, Fraction]], w: Vector) -> list[Sequence[Number]]:
    """The polygon, cut along w · (1, x) = 0."""
    part: list[Sequence[Number]] = []
    for a, b in zip(polygon, polygon[1:] + polygon[:1], strict=True):
        if predict(w, a) == +1:
            part.append(a)
        if predict(w, a) != predict(w, b):
            share = exact(score(w, a) / (score(w, a) - score(w, b)))
            part.append([i + share * (j - i) for i, j in zip(a, b, strict=True)])
    return part


def _legend(axes: "Axes") -> None:
    legend = axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=4, frameon=False)
    for text in legend.get_texts():
        text.set_parse_math(False)


def _floats(values: Iterable[Number]) -> list[float]:
    given = list(values)
    if any(abs(value) > LARGEST for value in given):
        raise ValueError(f"numbers beyond {LARGEST:.0e} cannot be drawn")
    return [float(value) for value in given]
