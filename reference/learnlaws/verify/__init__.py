"""Load a subject, run laws on it, judge, shrink and report."""

from learnlaws.verify.replaying import replay
from learnlaws.verify.results import Counterexample, Report, Result
from learnlaws.verify.run import Verification, verify
from learnlaws.verify.target import CannotVerify

__all__ = ["CannotVerify", "Counterexample", "Report", "Result", "Verification", "replay", "verify"]
