"""Wrong perceptrons and pockets: mostly the right algorithm with one of its rules changed."""

from dataclasses import replace
from unittest.mock import patch

from learnlaws.definitions.perceptron import mistakes, score, update
from learnlaws.definitions.pocket import Step, Training, outcome_distribution, pocket, trace
from learnlaws.exact.finite import size, those
from learnlaws.exact.numbers import ONE


def under(rules, function):
    def changed(*arguments, **options):
        with patch("learnlaws.definitions.pocket.Training", rules):
            result = function(*arguments, **options)
            return list(result) if function is trace else result

    return changed


class UpdatesThePocket(Training):
    def step(self, last, row):
        return super().step(replace(last, w=last.pocket), row)


class KeepsTheLast(Training):
    def step(self, last, row):
        step = super().step(last, row)
        return replace(step, pocket=step.w, pocket_error=step.error)


class ReplacesOnATie(Training):
    def step(self, last, row):
        step = super().step(last, row)
        return replace(step, pocket=step.w) if step.error == step.pocket_error else step


class CountsMistakes(Training):
    def error(self, w):
        return len(self.mistakes(w))


class ScalesTheStep(Training):
    def step(self, last, row):
        x, y = self.sample[row]
        w = update(last.w, x, self.step_size * y * self.weights[row])
        error = self.error(w)
        if error < last.pocket_error:
            return Step(row, w, error, w, error, replaced=True)
        return Step(row, w, error, last.pocket, last.pocket_error, replaced=False)


class DrawsUniformly(Training):
    def chance(self, last, row):
        return ONE / size(self.mistakes(last.w))


class DropsTheSignOfZero(Training):
    def mistakes(self, w):
        return those(lambda n: self.weights[n] != 0, mistakes(w, self.sample))


class DividesByTheStepSize(Training):
    def __init__(self, *given, step_size=1, **options):
        super().__init__(*given, step_size=ONE / step_size, **options)


class StartsAtZero(Training):
    def __init__(self, *given, start=None, **options):
        super().__init__(*given, **options)


class StartsEachSearchAtTheTop(Training):
    def mistakes(self, w):
        return super().mistakes(w)[:1]


def leaving_the_bias(w, x, y):
    return (w[0], *update(w, x, y)[1:])


def drawing_uniformly(sample, updates, weights=None, **options):
    return trace(sample, updates, weights and [weight > 0 for weight in weights], **options)


WRONG = {
    "perceptron.gain": leaving_the_bias,
    "perceptron.alignment": lambda w, x, y: update(w, x, +1),
    "perceptron.growth": lambda w, x, y: update(w, x, -y),
    "perceptron.convergence": leaving_the_bias,
    "perceptron.step-size": lambda w, x, **_: +1 if score(w, x) >= 1 else -1,
    "pocket.updates": under(UpdatesThePocket, trace),
    "pocket.budget": lambda sample, updates, **options: trace(sample, updates + 1, **options),
    "pocket.cyclic": under(StartsEachSearchAtTheTop, trace),
    "pocket.shuffled": lambda *given, **options: trace(*given, **options | {"order": "cyclic"}),
    "pocket.errors": under(CountsMistakes, trace),
    "pocket.never-worse": under(KeepsTheLast, trace),
    "pocket.first-best": under(ReplacesOnATie, pocket),
    "pocket.halts": under(UpdatesThePocket, trace),
    "pocket.virtual-copying": under(ScalesTheStep, outcome_distribution),
    "pocket.copies-draw-alike": drawing_uniformly,
    "pocket.possible": under(KeepsTheLast, outcome_distribution),
    "pocket.every-draw": under(DrawsUniformly, outcome_distribution),
}
