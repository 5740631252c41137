"""A folder of Markdown pages, one for each paper, as Obsidian reads them."""
