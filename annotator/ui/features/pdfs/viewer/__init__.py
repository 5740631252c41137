"""The viewer of one PDF. It loads when the first is opened."""
