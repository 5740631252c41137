"""Attaching PDFs to papers, and reading them in the reader's place."""
