"""Drafts of mail to authors and reviewers, and the programme."""
