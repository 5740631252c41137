"""Settling disputes, and deciding many papers at once."""
