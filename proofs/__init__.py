"""Proofs of the laws, made by running the shipped definitions on unknowns."""
