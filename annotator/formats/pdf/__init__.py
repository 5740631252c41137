"""Reads, draws and marks up PDFs. Only the child process of `process.py` loads pdfium."""
