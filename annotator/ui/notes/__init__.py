"""Notes and highlights: rendering, sheets, the notebook, and their actions."""
