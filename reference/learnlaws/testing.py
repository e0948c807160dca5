"""What a test file needs: tests from subjects, and the means to write a law of your own."""

from learnlaws.laws.aims import Pool
from learnlaws.laws.cases import strategies
from learnlaws.laws.law import Law, Sides, law
from learnlaws.laws.layouts import POSITIVE, PROBABILITIES, REALS, THREE, WORDS, ZERO_ONE
from learnlaws.laws.rows import Rows
from learnlaws.laws.tables import tables
from learnlaws.verify.suite import law_tests, subject

__all__ = [
    "POSITIVE",
    "PROBABILITIES",
    "REALS",
    "THREE",
    "WORDS",
    "ZERO_ONE",
    "Law",
    "Pool",
    "Rows",
    "Sides",
    "law",
    "law_tests",
    "strategies",
    "subject",
    "tables",
]
