"""Exchanging work with other copies."""
