"""What the formulas stand on: reading numbers and collections, and interval arithmetic."""
