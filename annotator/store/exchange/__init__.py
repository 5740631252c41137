"""What travels between the copies of a project."""
