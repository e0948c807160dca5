"""The course's pocket homework: run each submission, watch it train, and grade what it did."""

from learnlaws.course.source import load_homework

__all__ = ["load_homework"]
