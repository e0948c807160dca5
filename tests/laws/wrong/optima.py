from learnlaws.definitions.ideal import bayes_error
from learnlaws.definitions.matrix_game import regrets

WRONG = {
    "ideal.bayes-candidates": lambda error, pairs, candidates: bayes_error(error, pairs),
    "matrix.support": lambda *play: regrets(*play).row == 0,
}
