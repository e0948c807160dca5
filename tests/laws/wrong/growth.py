from learnlaws.definitions.growth import dichotomies, shatters, vc_dimension
from learnlaws.definitions.hypothesis_sets import Perceptron, intervals, perceptrons, rays


def through_the_origin(points):
    return [Perceptron((0, *h.w[1:])) for h in perceptrons(points)]


def upright_lines(points):
    cuts = [h.threshold for h in rays(x for x, _ in points)]
    return [Perceptron((-side * cut, side, 0)) for cut in cuts for side in (+1, -1)]


WRONG = {
    "growth.dichotomies": lambda hypotheses, points: dichotomies(hypotheses, sorted(points)),
    "growth.shatters": lambda hypotheses, points: all(shatters(hypotheses, [x]) for x in points),
    "growth.break-point": vc_dimension,
    "growth.rays": lambda points: rays(points)[1:],
    "growth.intervals": lambda points: intervals(points)[1:],
    "growth.stumps": rays,
    "growth.perceptrons": through_the_origin,
    "growth.collinear": upright_lines,
}
