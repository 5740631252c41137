"""The list of papers as a table, with a column for each chosen field."""
