"""Replay a recorded call, with some of its rows repeated, dropped or reweighted."""

from learnlaws.verify.adapters.call.adapter import CallAdapter

__all__ = ["ADAPTER", "CallAdapter"]

ADAPTER = CallAdapter
