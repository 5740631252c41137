"""What the window does with learning: its questions, the topic map, stopping and search by meaning."""
