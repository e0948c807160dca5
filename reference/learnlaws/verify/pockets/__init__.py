"""Judge someone else's pocket algorithm, and say which known mistake it behaves like."""
