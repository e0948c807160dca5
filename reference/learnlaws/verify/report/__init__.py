"""What a run finds about each law, and the ways to write it out."""
