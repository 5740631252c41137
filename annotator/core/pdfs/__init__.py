"""The rules about PDFs that need no PDF library: what a first page says, whose it is, and where its letters stand."""
