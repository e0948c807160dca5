"""Functions as people write them: other keywords, forms, meanings and slips."""

import numpy as np


def _floats(*columns):
    *data, weights = columns
    weights = np.ones(len(data[0])) if weights is None else weights
    return [np.asarray(column, float) for column in (*data, weights)]


def per_example(y_true, y_pred, sample_weight=None):
    y, guess, w = _floats(y_true, y_pred, sample_weight)
    return np.mean(w * (y != guess))


def total_cost(y_true, y_pred, sample_weight=None):
    y, guess, w = _floats(y_true, y_pred, sample_weight)
    return w @ (y != guess)


def rounded_cost(y_true, y_pred, sample_weight=None):
    return round(total_cost(y_true, y_pred, sample_weight))


def mean_weight_times_error(y_true, y_pred, sample_weight=None):
    y, guess, w = _floats(y_true, y_pred, sample_weight)
    return w.mean() * np.mean(y != guess)


class Loss:
    def __init__(self, power=2):
        self.power = power

    def __call__(self, y_true, y_pred, sample_weight=None):
        y, guess, w = _floats(y_true, y_pred, sample_weight)
        return np.mean(w * np.abs(y - guess) ** self.power)


def _slipping(change):
    def mean(values, weights=None):
        x, w = _floats(values, weights)
        return x @ change(w) / change(w).sum()

    return mean


ignores, masks = _slipping(np.ones_like), _slipping(np.sign)
truncates, squares, roots = _slipping(np.floor), _slipping(np.square), _slipping(np.sqrt)
caps = _slipping(lambda w: np.minimum(w, 20))


def slightly_off(values, weights=None):
    x, w = _floats(values, weights)
    return x @ w / w.sum() + 1 / len(x)


def two_faults(values, weights=None):
    """It caps the weights; and it fails on an outlier."""
    x, w = _floats(values, weights)
    if weights is not None and x.max() > 30:
        return x[len(x)]
    return caps(x, w)


def counts_rows(values, weights=None, ddof=1, squared=True):
    x, w = _floats(values, weights)
    spread = w @ (x - x @ w / w.sum()) ** 2 / w.sum() * (len(x) + ddof) / len(x)
    return spread if squared else spread + 1


def by_horizon(y_true, y_pred, horizon_weight=None, **kwargs):
    y, guess, w = _floats(y_true, y_pred, horizon_weight)
    return w @ np.abs(y - guess) / w.sum()


def swallows(y_true, y_pred, **kwargs):
    return np.mean(np.abs(np.subtract(y_true, y_pred)))


def reads_kwargs(y_true, y_pred, **kwargs):
    return by_horizon(y_true, y_pred, kwargs.get("weights"))


def has_switch(y_true, y_pred, weighted=False, class_weight=None):
    return swallows(y_true, y_pred)


def odd(actual, guessed, power, wts=None):
    y, guess, w = _floats(actual, guessed, wts)
    return w @ np.abs(y - guess) ** power / w.sum()


def booleans_add_up_to_true(values, weights):
    weights = np.asarray(weights)
    return np.asarray(values) @ weights / (weights @ np.ones_like(weights))


def shares_in_the_weights_type(values, weights):
    shares = np.empty_like(weights)
    shares[:] = np.divide(weights, np.sum(weights))
    return np.asarray(values) @ shares


def by_label(values, weights):
    values = np.asarray(values)
    return sum(values[n] * weights[n] for n in range(len(values))) / np.sum(weights)


def by_label_on_arrays(values: np.ndarray, weights: np.ndarray):
    return by_label(values, weights)


def for_arrays(y_true, y_pred, sample_weight=None):
    w = np.ones(len(y_true)) if sample_weight is None else np.asarray(sample_weight)
    return np.sum(w * (y_true != y_pred)) / np.sum(w)


def said_to_take_lists(y_true, y_pred, sample_weight=None):
    """The arguments are lists or arrays."""
    return for_arrays(y_true, y_pred, sample_weight)


def one_total_for_all_outputs(y_true, y_pred, sample_weight=None):
    y, guess, w = _floats(y_true, y_pred, sample_weight)
    errors = np.abs(y - guess)
    return errors.mean() if sample_weight is None else np.sum(errors.T * w) / w.sum()


def skips(values, weights=None):
    x, w = _floats(values, weights)
    return np.nansum(x * w) / w[~np.isnan(x)].sum()


def keeps_skipped_weight(values, weights=None):
    x, w = _floats(values, weights)
    return np.nanmean(x) if weights is None else np.nansum(x * w) / w.sum()


def nanaverage(values, weights):
    x, w = _floats(values, weights)
    return np.nansum(x * w) / w.sum()


def keeps_masked_weight(values, weights):
    weights = np.asarray(weights, float)
    return np.ma.sum(np.ma.asarray(values) * weights) / weights.sum()


def quantile(values, weights=None, q=0.3):
    x, w = _floats(values, weights)
    order = np.argsort(x)
    return x[order][np.searchsorted(np.cumsum(w[order]), q * w.sum() * (1 - 1e-14))]


def variance(values, weights=None):
    x, w = _floats(values, weights)
    return w @ (x - x @ w / w.sum()) ** 2 / w.sum()


def recall_for_precision(y_true, y_pred):
    y, guess, _ = _floats(y_true, y_pred, None)
    return np.sum((y == 1) & (guess == 1)) / max(np.sum(y == 1), 1)


def weights_first(weights, values):
    return np.average(values, weights=weights)


def weights_of_the_values_type(values, weights=None):
    values = np.asarray(values)
    weights = np.ones(len(values)) if weights is None else np.asarray(weights, values.dtype)
    return values @ weights / max(weights.sum(), 1e-300)


def through_pandas(values, weights):
    import pandas as pd

    table = pd.DataFrame({"x": np.asarray(values), "w": np.asarray(weights, float)})
    return (table.x * table.w).sum() / table.w.sum()


def fills_with_zero(values, weights):
    x, w = _floats(values, weights)
    return np.nansum(np.nan_to_num(x) * w) / w.sum()


def squared_costs(y_true, y_pred, sample_weight=None):
    return per_example(y_true, y_pred, _floats(y_true, sample_weight)[1] ** 2)


def tie_and_many_rows(values, weights=None):
    """It takes the lower median; and past eight rows it does not sort its weights."""
    if weights is None:
        return np.median(values)
    x, w = _floats(values, weights)
    order = np.argsort(x)
    return x[order][np.searchsorted(np.cumsum(w if len(x) > 8 else w[order]), w.sum() / 2)]


def unbiased_by_rows(values, weights=None):
    x, w = _floats(values, weights)
    return w @ (x - x @ w / w.sum()) ** 2 / (len(x) + 1)
