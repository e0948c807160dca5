"""Any definition as a kind: compare a subject with it, and run its laws on that subject."""
