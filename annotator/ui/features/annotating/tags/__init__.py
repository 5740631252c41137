"""Giving tags to papers, and editing the tags themselves."""
