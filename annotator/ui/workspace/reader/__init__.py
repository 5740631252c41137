"""The selected paper, set for reading."""
