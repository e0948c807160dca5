"""The mathematics: one concept a module, exact, standard library only."""
