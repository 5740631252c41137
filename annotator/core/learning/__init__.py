"""Learning from texts and ratings: features, the ranking model, neighbours, topics and the stopping test."""
