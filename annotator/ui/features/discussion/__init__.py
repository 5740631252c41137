"""The thread of each paper, its lead reviewer and its summary."""
