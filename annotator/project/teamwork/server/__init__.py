"""Teamwork through PostgreSQL. A module that needs the extra `server` is imported after `require_extra`."""
