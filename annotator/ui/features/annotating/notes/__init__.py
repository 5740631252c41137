"""Writing notes, and reading them again."""
