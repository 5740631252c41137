"""What a project learns from its texts and ratings. None of it is a fact, and all of it can be worked out again."""
