"""`--prove`: run a subject on unknowns, and prove the laws for all real values.

`planning` and `driver` run in the verifier, and send a `task` to a worker process for each
law and number of rows. The other modules run there, and need z3.
"""
