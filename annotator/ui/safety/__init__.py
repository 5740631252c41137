"""Backups, rescue, and edits that the disk has refused."""
