"""The transportation problem in whole numbers, by a primal-dual method that works on arrays."""
