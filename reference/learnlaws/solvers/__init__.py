"""Fast versions of a few definitions. Each is still exact, and tested equal to its definition."""
