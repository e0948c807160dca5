from fractions import Fraction

from learnlaws.definitions.exponential import Exponential
from learnlaws.definitions.growth import vc_dimension
from learnlaws.definitions.naive_bayes import fit
from learnlaws.definitions.pocket import outcome_distribution

WRONG = {
    "bounds.sauer-attained": lambda hypotheses, inputs: vc_dimension(hypotheses, inputs[1:]),
    "bounds.series": lambda factor, decay: Fraction(float(Exponential(factor, decay))),
    "rows.reachable": lambda costs, x, price: costs.reachable(x, price + Fraction(1, 100)),
    "bayes.fit": lambda rows, utilities, smoothing: fit(rows, utilities, 1),
    "pocket.every-draw": lambda sample, updates, weights: outcome_distribution(sample, updates),
}
