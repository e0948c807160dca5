"""Record a program's calls in a form that can be replayed on other rows."""
