"""The report of a literature review."""
