"""The weight laws on a real subject: what metrics, statistics and estimators have in common."""
