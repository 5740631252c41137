"""Reviewers and their assignments."""
