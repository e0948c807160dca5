"""Pictures of the definitions, as matplotlib figures. They need the `plot` extra."""
