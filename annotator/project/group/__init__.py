"""A reading group. Its shortlist is a round, and its votes are ratings."""
