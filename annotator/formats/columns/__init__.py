"""Decides which column holds which field, by its name and by its values."""
