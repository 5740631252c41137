"""Rounds, reviewers, assignments, ratings and decisions."""
