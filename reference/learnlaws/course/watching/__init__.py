"""Run a submission, and record what its variables do. Nothing here judges it."""
