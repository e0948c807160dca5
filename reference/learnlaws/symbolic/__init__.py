"""Symbolic execution: run Python code on unknown real numbers, and follow every branch with z3.

The modules need the extra `prove`. The package itself imports nothing.
"""
