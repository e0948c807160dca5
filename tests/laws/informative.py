"""What it takes for a case of each law to be able to fail.

A case is empty if both sides are trivial, a bound is at least 1, a premise is not met, a loop does
not run, or there is one candidate only. Each entry is a function of (case, sides). A law of the
form "A iff B" has two, since it needs cases on both sides.
"""

from itertools import islice, pairwise

from learnlaws.definitions import matrix_game
from learnlaws.definitions.camouflage import CamouflageStrategy
from learnlaws.definitions.drift import repeated_play
from learnlaws.definitions.game.construction import next_round
from learnlaws.definitions.growth import dichotomies, vc_dimension
from learnlaws.definitions.pocket import outcome_distribution, trace
from learnlaws.definitions.risk import e_in, e_out
from learnlaws.definitions.surrogates import SignError
from learnlaws.definitions.targets import marginal
from learnlaws.laws.law import Cases
from learnlaws.solvers.game import solve


def several(values):
    return len(set(values)) > 1


def uncertain(distribution):
    return several(distribution.masses)


def not_trivial(case, sides):
    return bool(sides.left or sides.right)


def above_zero(case, sides):
    return sides.left > 0


def a_proper_share(case, sides):
    return sides.right is not None and 0 < sides.right < 1


def some_but_not_all(case, sides):
    return several(sides.right)


def is_true(case, sides):
    return sides.right


def is_false(case, sides):
    return not sides.right


def bound_bites(case, sides):
    return sides.left > 0 and sides.right < 1


def inputs_of(experiment):
    return list(marginal(experiment.pairs).masses)


def movers(attacked):
    attack = CamouflageStrategy(attacked.model, attacked.costs, attacked.delta)
    return [x for x in attacked.instances if attack(x) != x and attacked.model.joint(x, +1)]


def someone_moves(case, sides):
    return bool(movers(case))


def moves_in_equilibrium(game, sides):
    play = solve(game).profile.play
    return any(chance and to != x for x in play for to, chance in play[x].items())


def a_price_lies_between(case, sides):
    """Only a path that displaces mass gives a price other than 0 and Δ."""
    game, flow = case
    return any(0 < price < game.delta for price in next_round(game, flow)[0].price.values())


def is_mixed(case, sides):
    return max(case.row) < 1 or max(case.column) < 1


def choice_matters(player):
    def check(case, sides):
        best = matrix_game.best_responses(case.form.A, case.form.B, case.row, case.column)
        return len(best[player]) < len((case.row, case.column)[player])

    return check


def both_labels(run):
    return several(y for _, y in run.sample)


def two_updates(run, sides):
    return len(list(run.call(trace))) > 1


def the_draws_matter(run, sides):
    return uncertain(run.call(outcome_distribution))


def two_rows_and_weights(run, sides):
    return several(step.row for step in run.call(trace)) and several(run.row_weights)


def risk_is_positive(case, sides):
    costs, h, sample, pairs = case
    return e_in(SignError(costs), h, sample) > 0 or e_out(SignError(costs), h, pairs) > 0


def one_decision(case, sides):
    return len(sides.right) == 1


def labels_vary(labels, sides):
    return uncertain(labels)


def first_varies(case, sides):
    return uncertain(case[0])


def inputs_vary(problem, sides):
    return uncertain(problem.inputs)


def two_points(points, sides):
    return len(points) > 1


def x_is_not_zero(case, sides):
    return any(case[2])


COULD_FAIL = {
    "aware.arrivals": someone_moves,
    "aware.best-response": someone_moves,
    "bayes.best-response": lambda case, sides: 0 < len(sides.left) < len(case.instances),
    "bayes.fit": lambda case, sides: several(case[0] + case[1]),
    "bounds.hoeffding": bound_bites,
    "bounds.polynomial": lambda case, sides: case[0] > 1 and case[1] > 0,
    "bounds.sauer": lambda case, sides: 1 < sides.right < 2 ** case[1],
    "bounds.sauer-attained": lambda case, sides: 0 < case[1] < case[0],
    "bounds.union": lambda case, sides: (
        bound_bites(case, sides) and len(dichotomies(case.hypotheses, inputs_of(case))) > 1
    ),
    "bounds.vc": lambda case, sides: (
        bound_bites(case, sides) and vc_dimension(case[0].hypotheses, inputs_of(case[0])) > 0
    ),
    "camouflage.best-response": someone_moves,
    "camouflage.cheapest": lambda case, sides: any(found and found[1] for found in sides.right),
    "confusion.accuracy": a_proper_share,
    "confusion.balanced": a_proper_share,
    "confusion.copies": lambda case, sides: uncertain(sides.right[0]) and several(case.weights),
    "confusion.f1": a_proper_share,
    "confusion.precision": a_proper_share,
    "confusion.recall": a_proper_share,
    "confusion.specificity": a_proper_share,
    "construction.cost-rises": lambda case, sides: sides.right < case[0].delta,
    "construction.slackness": a_price_lies_between,
    "deviation.binomial": lambda case, sides: len(sides.right.masses) > 2,
    "deviation.every-sample": a_proper_share,
    "drift.answered": someone_moves,
    "drift.no-schedule": (is_true, is_false),
    "equilibrium.duality": not_trivial,
    "equilibrium.no-deviation": moves_in_equilibrium,
    "equilibrium.zero-regret": moves_in_equilibrium,
    "equilibrium.zero-sum": lambda case, sides: (
        case[1].flag != case[2].flag and case[1].play != case[2].play
    ),
    "game.best-adversary": choice_matters(1),
    "game.best-classifier": choice_matters(0),
    "game.mixed-adversary": is_mixed,
    "game.mixed-classifier": is_mixed,
    "game.no-adversary": lambda case, sides: any(
        case[0].positive[x] and case[0].negative[x] for x in case[0].instances
    ),
    "game.regret": lambda case, sides: any(sides.right),
    "game.test-set": lambda case, sides: several(case[3]),
    "growth.break-point": lambda case, sides: 1 < len(sides.right) < 4,
    "growth.collinear": lambda xs, sides: sides.right < len(xs) ** 2 - len(xs) + 2,
    "growth.dichotomies": lambda case, sides: 1 < len(sides.right) < 2 ** len(case[1]),
    "growth.intervals": two_points,
    "growth.perceptrons": lambda xs, sides: len(xs) > 3,
    "growth.rays": two_points,
    "growth.shatters": (is_true, is_false),
    "growth.stumps": two_points,
    "ideal.bayes-attained": above_zero,
    "ideal.bayes-bound": above_zero,
    "ideal.bayes-candidates": lambda case, sides: several(case[1]),
    "ideal.ignores-inputs": inputs_vary,
    "ideal.mean": first_varies,
    "ideal.median": labels_vary,
    "ideal.mode": labels_vary,
    "ideal.pinball": lambda case, sides: case[1] != case[2],
    "ideal.quantile": first_varies,
    "ideal.quantile-ends": labels_vary,
    "ideal.threshold": lambda case, sides: case[0].false_accept != case[0].false_reject,
    "matrix.support": (is_true, is_false),
    "noise.flip": lambda case, sides: several(case[1](x) == case[2](x) for x in case[0].masses),
    "noise.flip-half": (is_true, is_false),
    "noise.mean-zero": lambda case, sides: uncertain(case[0](case[1])),
    "perceptron.alignment": x_is_not_zero,
    "perceptron.convergence": lambda case, sides: both_labels(case[1]),
    "perceptron.gain": x_is_not_zero,
    "perceptron.growth": x_is_not_zero,
    "perceptron.step-size": lambda case, sides: several(y for _, y in case[0]),
    "play.rests-at-equilibrium": lambda game, sides: any(
        now == then for now, then in pairwise(islice(repeated_play(game), 4))
    ),
    **dict.fromkeys(
        [
            f"confidence.{name}"
            for name in ("clopper-pearson", "costs", "betting", "dkw", "uniform")
        ],
        above_zero,
    ),
    "pocket.budget": two_updates,
    "pocket.copies-draw-alike": two_rows_and_weights,
    "pocket.cyclic": lambda run, sides: several(sides.right),
    "pocket.errors": two_updates,
    "pocket.every-draw": the_draws_matter,
    "pocket.first-best": two_updates,
    "pocket.halts": lambda case, sides: two_updates(case[1]._replace(updates=2), sides),
    "pocket.never-worse": two_updates,
    "pocket.possible": lambda run, sides: any(any(w) for w in sides.left),
    "pocket.shuffled": lambda run, sides: several(sides.right),
    "pocket.updates": two_updates,
    "pocket.virtual-copying": lambda run, sides: uncertain(sides.left) and several(run.row_weights),
    "risk.empirical": lambda case, sides: several(case.sample) and sides.left > 0,
    "risk.squared-split": lambda case, sides: any(
        uncertain(case.target(x)) for x in case.inputs.masses
    ),
    "risk.unbiased": lambda case, sides: uncertain(case[0].pairs) and case[1] > 1,
    "rows.dear-changes": lambda case, sides: any((x, +1) in case[1] for x in movers(case[0])),
    "rows.reachable": lambda case, sides: any(count for _, count in sides.right),
    "stump.e-out": lambda case, sides: case[0].threshold != 0 and 2 * case[1] != 1,
    "stump.least-e-in": lambda sample, sides: all(map(several, zip(*sample, strict=True))),
    "surrogate.flip-likelihood": a_proper_share,
    "surrogate.hinge-bound": above_zero,
    "surrogate.hinge-sign": one_decision,
    "surrogate.likeliest": some_but_not_all,
    "surrogate.risk-bound": risk_is_positive,
    "surrogate.squared-bound": above_zero,
    "surrogate.squared-sign": one_decision,
    "targets.deterministic": first_varies,
    "targets.factors": inputs_vary,
    "targets.product": lambda pairs, sides: uncertain(marginal(pairs)),
    "weights.minimisers": lambda case, sides: len(sides.right) < len(case[1]),
}


def could_fail(law, case, sides):
    """One answer for each kind of case that the law needs."""
    if law.id in COULD_FAIL:
        checks = COULD_FAIL[law.id]
        return [bool(c(case, sides)) for c in (checks if isinstance(checks, tuple) else [checks])]
    if law.control:
        try:
            return [law.control(law.about, case) != sides.right]
        except ValueError:  # The control kept only rows without weight.
            return [False]
    if isinstance(law.cases, Cases):
        return [law.cases.rows(case) > 1]
    return [not_trivial(case, sides)]
