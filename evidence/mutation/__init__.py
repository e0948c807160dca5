"""Mutation testing of the definitions and the judge: see docs/evidence/mutation.md."""
