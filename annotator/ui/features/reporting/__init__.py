"""The flow diagram and the report of a literature review."""
