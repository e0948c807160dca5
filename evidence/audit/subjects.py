"""Everything in the audited libraries that takes sample weights."""

import inspect
from importlib import import_module

import adapters
from imblearn.utils.testing import all_estimators as imbalanced_estimators
from sklearn.utils import all_estimators
from sklearn.utils.validation import has_fit_parameter

ADAPTERS = "evidence/audit/adapters.py"
PARAMS = {"fbeta_score": {"beta": 2}}
BOOSTERS = [
    "lightgbm:LGBMClassifier",
    "lightgbm:LGBMRegressor",
    "xgboost:XGBClassifier",
    "xgboost:XGBRegressor",
    "xgboost:XGBRFClassifier",
    "xgboost:XGBRFRegressor",
]


def subjects():
    """Pairs of the public name of a subject and the target that verifies it."""
    names = []
    for module in ("sklearn.metrics", "imblearn.metrics"):
        for name, function in inspect.getmembers(import_module(module), inspect.isfunction):
            if "sample_weight" in inspect.signature(function).parameters:
                names.append(f"{module}:{name}")
    for name, estimator in (*all_estimators(), *imbalanced_estimators()):
        if has_fit_parameter(estimator, "sample_weight") or hasattr(adapters, name):
            module = estimator.__module__.split("._")[0]
            names.append(f"{module}:{name}")
    for name in (*names, *BOOSTERS):
        attribute = name.partition(":")[2]
        own = getattr(getattr(adapters, attribute, None), "__module__", "") == adapters.__name__
        yield name, f"{ADAPTERS}:{attribute}" if own else name
