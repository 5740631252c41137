"""The window. This is the only package that imports Qt; each screen has a folder."""
