"""Other copies of a project: sent files, the shared folder, backups and rescue."""
