"""Diagnose a violation once it is found: its cause, its size, and any second fault."""
