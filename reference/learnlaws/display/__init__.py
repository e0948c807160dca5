"""How results are shown. No mathematics is here, and nothing else of learnlaws is imported."""
