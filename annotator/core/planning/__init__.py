"""Who should review which paper."""
