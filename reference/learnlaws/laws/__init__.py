"""The claims as values: a module for each family of ids, and what they are tried on in `cases`.

To write a law of your own, import from `learnlaws.testing`.
"""
