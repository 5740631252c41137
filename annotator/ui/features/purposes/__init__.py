"""What a project is for: starting a reading group, a review or a committee, and the steps of each."""
