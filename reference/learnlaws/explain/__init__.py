"""The catalogue of definitions and laws, behind `learnlaws explain` and the table in the docs."""
