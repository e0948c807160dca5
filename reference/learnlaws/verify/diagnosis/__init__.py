"""What is learnt about a violation after it is found: its cause, its size, and a second fault."""
