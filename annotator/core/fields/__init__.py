"""Fields: the named, typed values of a paper, whether imported, your own, or questions on a form."""
