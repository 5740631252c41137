"""Setting up rounds."""
