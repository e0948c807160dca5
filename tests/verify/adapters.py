"""Real code whose signature needs a line of help."""

from statsmodels.stats.weightstats import DescrStatsW


def statsmodels_median(values, weights=None):
    return DescrStatsW(values, weights).quantile(0.5, return_pandas=False)[0]
