"""The project file: immutable facts, and the tables that are derived from them."""
