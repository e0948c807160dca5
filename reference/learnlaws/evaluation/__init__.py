"""What a scoring system costs, where to cut it, and how far E_out can be from that."""
