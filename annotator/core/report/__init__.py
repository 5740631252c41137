"""The report of a literature review: its numbers, its flow diagram and its text."""
