"""Imported columns, your own fields, and the forms that reviewers fill in."""
