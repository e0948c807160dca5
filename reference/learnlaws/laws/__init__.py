"""The claims as values, with the Hypothesis strategies that feed them."""
