"""Comparing the copies of a paper."""
