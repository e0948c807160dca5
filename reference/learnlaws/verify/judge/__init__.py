"""Compare two answers, and tell a fault from noise. Everything here takes plain callables."""
