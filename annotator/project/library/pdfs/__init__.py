"""PDFs: giving them to papers, keeping their files, reading them, and searching their text."""
