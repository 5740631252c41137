"""Rating and deciding, the queue, rounds, reviewers, and the reports on a review."""
