"""The cases that the laws are tried on: their types, and the Hypothesis strategies for them."""
