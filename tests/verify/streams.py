"""Running metrics, right and wrong."""

import numpy as np


class Error:
    def __init__(self):
        self.total = self.weight = 0.0

    def update(self, y_true, y_pred, sample_weight=None):
        errors = (np.asarray(y_true, float) - np.asarray(y_pred, float)) ** 2
        weights = np.ones(len(errors)) if sample_weight is None else np.asarray(sample_weight)
        self.total += float(np.sum(weights * errors))
        self.weight += float(np.sum(weights))

    def compute(self):
        return self.total / self.weight

    def merge(self, other):
        self.total, self.weight = self.total + other.total, self.weight + other.weight


class LosesWeightInMerging(Error):
    def merge(self, other):
        self.total += other.total


class LastBatchOnly(Error):
    def update(self, y_true, y_pred, sample_weight=None):
        self.total = self.weight = 0.0
        super().update(y_true, y_pred, sample_weight)


class MeanOfBatchMeans:
    def __init__(self):
        self.means = []

    def update(self, preds, target):
        self.means.append(np.mean(np.asarray(preds) != np.asarray(target)))

    def compute(self):
        return float(np.mean(self.means))


class Recall:
    """It takes the predictions first, and no weights."""

    def __init__(self):
        self.found = self.positives = 0

    def update(self, preds, target):
        self.found += int(np.sum((np.asarray(preds) == 1) & (np.asarray(target) == 1)))
        self.positives += int(np.sum(np.asarray(target) == 1))

    def compute(self):
        return self.found / max(self.positives, 1)


class BatchesByRows:
    """Each batch counts by its rows, and not by its weight."""

    def __init__(self):
        self.total = self.rows = 0

    def update_state(self, values, sample_weight=None):
        self.total += np.average(values, weights=sample_weight) * len(values)
        self.rows += len(values)

    def result(self):
        return self.total / self.rows


class ReducesLastAxis:
    """A row is a vector of outputs, so a flat array is one row."""

    def __init__(self):
        self.total = self.weight = 0.0

    def update_state(self, y_true, y_pred, sample_weight=None):
        errors = np.mean(np.abs(y_true - y_pred), axis=-1)
        weights = np.ones_like(errors) if sample_weight is None else sample_weight
        self.total += np.sum(errors * weights)
        self.weight += np.sum(weights)

    def result(self):
        return self.total / self.weight

    def merge_state(self, others):
        for other in others:
            self.total, self.weight = self.total + other.total, self.weight + other.weight


class RowMean:
    def __init__(self, total=0.0, weight=0.0):
        self.total, self.weight = total, weight

    def update(self, x, w=1.0):
        self.total, self.weight = self.total + w * x, self.weight + w

    def get(self):
        return self.total / self.weight

    def __add__(self, other):
        return type(self)(self.total + other.total, self.weight + other.weight)


class MergesMeans(RowMean):
    def __add__(self, other):
        return MergesMeans(self.get() + other.get(), 2) if self.weight and other.weight else self


class RowsWithoutWeight:
    def __init__(self):
        self.errors = []

    def update(self, y_true, y_pred, w=1.0):
        self.errors.append(abs(y_true - y_pred))

    def get(self):
        return sum(self.errors) / len(self.errors)


class RowCount:
    def __init__(self):
        self.count = 0

    def update(self, x, w=1.0):
        self.count += w

    def get(self):
        return self.count


class VarianceOfBatches:
    """It is NaN after a batch of one row."""

    def __init__(self):
        self.batches = []

    def update(self, values):
        self.batches.append((len(values), np.mean(values), np.var(values, ddof=1)))

    def compute(self):
        sizes, means, variances = np.array(self.batches).T
        spread = sizes @ (means - np.average(means, weights=sizes)) ** 2
        return ((sizes - 1) @ variances + spread) / (sizes.sum() - 1)


class MergesLastOfList(Error):
    def merge(self, others):
        super().merge(others[-1])


class KeepsItsFirstReading(Error):
    reading = None

    def compute(self):
        self.reading = super().compute() if self.reading is None else self.reading
        return self.reading


class ResetsWhenRead(Error):
    def compute(self):
        reading = super().compute()
        self.total = self.weight = 0.0
        return reading


class Meter(RowMean):
    def update(self, val, n=1):
        super().update(val, n)


class Averages:
    """Its answer is an attribute, so it needs an adapter."""

    total = count = 0

    def update(self, val, n):
        self.total, self.count = self.total + val * n, self.count + n

    @property
    def result(self):
        return self.total / self.count
