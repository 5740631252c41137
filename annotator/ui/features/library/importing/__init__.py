"""Previewing files, and importing them."""
