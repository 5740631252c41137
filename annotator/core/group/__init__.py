"""The rules of a reading group: the tally, the programme and the schedule."""
