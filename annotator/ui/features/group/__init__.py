"""The reading group: votes, the programme and meetings."""
