"""Load the target, and manage its process."""
