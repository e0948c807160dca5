"""Mutation testing of the definitions: see docs/evidence/mutation.md."""
