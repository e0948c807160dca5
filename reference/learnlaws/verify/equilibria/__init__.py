"""The laws of any equilibrium solver. Equilibria are not unique, so only regret is judged."""
