"""What runs a shipped definition on unknown numbers and on collections of unknown size."""
