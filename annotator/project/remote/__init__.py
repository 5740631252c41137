"""Logging in to a project's server. What needs the extra `server` is imported after `require_extra`."""
