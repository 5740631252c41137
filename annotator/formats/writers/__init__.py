"""One writer to a format."""
