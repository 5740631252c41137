"""Notes as Markdown, and the links in them."""
