"""Real code that needs a line of help, or a part chosen for it."""

from sklearn.ensemble import VotingRegressor
from sklearn.linear_model import Lasso, LogisticRegression, Ridge, RidgeCV
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.neighbors import KNeighborsRegressor


def statsmodels_median(values, weights=None):
    from statsmodels.stats.weightstats import DescrStatsW

    return DescrStatsW(values, weights).quantile(0.5, return_pandas=False)[0]


def grid_search():
    return GridSearchCV(Ridge(), {"alpha": [0.1, 1, 10]}, cv=2)


def logistic(**settings):
    return LogisticRegression(**settings)


def shuffled_folds():
    return RidgeCV(cv=KFold(2, shuffle=True, random_state=7))


def voting():
    return VotingRegressor([("nearest", KNeighborsRegressor(1)), ("ridge", Ridge())])


fitted_with_warm_start = Lasso(warm_start=True).fit([[1, 2, 3], [1, 1, 1]], [1, 2])
