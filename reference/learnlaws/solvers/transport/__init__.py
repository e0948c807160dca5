"""The transportation problem in integers, by a vectorised primal-dual method."""
