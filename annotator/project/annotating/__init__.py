"""What a reader adds to papers: tags, notes, highlights and links to PDFs."""
