"""The sections that reviewing adds to the panel."""
