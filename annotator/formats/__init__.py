"""Bytes to records and rows to bytes, one format to a file."""
