"""The laws whose ids start with `weights.`."""
