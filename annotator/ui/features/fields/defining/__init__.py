"""The screens and sheets in which fields and forms are set up."""
