"""Tags, notes and highlights, and the link from a paper to the web."""
