"""The laws whose ids start with `pocket.`."""
