"""Tags, notes and highlights, and the links from a paper to the web and to its PDF."""
