"""The controls in which values are given."""
