"""The tables that all reads use. Each is a function of the records and facts, and can be rebuilt."""
