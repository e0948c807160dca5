"""Find the target, and keep its process."""
