from learnlaws.definitions.distribution import empirical
from learnlaws.definitions.ideal import modes
from learnlaws.definitions.targets import flip_noise, joint


def uniform(distribution):
    return empirical(distribution.masses.keys())


def ignoring_x(pairs):
    return lambda x: pairs.map(lambda pair: pair[1])


WRONG = {
    "targets.factors": lambda inputs, target: joint(uniform(inputs), target),
    "targets.product": ignoring_x,
    "targets.deterministic": lambda f: flip_noise(f, keep=0.99),
    "noise.mean-zero": lambda target, x: target(x).map(lambda y: y - min(modes(target(x)))),
    "noise.flip": lambda f, keep: flip_noise(f, keep=1 - keep),
    "noise.flip-half": lambda f, keep: flip_noise(f, keep=(1 + keep) / 2),
}
