"""The panel beside the abstract: rating, decision, tags, notes and reviewers."""
