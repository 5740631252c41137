"""What mail to authors and reviewers says, and to whom."""
