"""One reader to a format. Each gives rows of named cells, which `mapping` turns into entries."""
