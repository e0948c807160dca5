"""The claims as values, with the Hypothesis strategies that feed them.

To write a law of your own, import from `learnlaws.testing`.
"""
