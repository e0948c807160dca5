"""Record the calls that a program makes, in a form that can be made again on other rows."""
