"""Grouping the papers that report one study."""
