"""A reading group. Each term's shortlist is a round, and its votes are ratings."""
