"""`--prove`: run a metric or a statistic on unknowns, and prove the laws for all real values.

`driver` runs in the verifier, and sends a `task` to a worker process for each law and number of
rows. The other modules run there, and need z3.
"""
